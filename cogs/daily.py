"""/daily, and sharing its result."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.screens.kit.language import phrase
from bot.screens.records import controls
from bot.screens.records.daily import shared
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.permissions import require_may_write
from cogs.common.router import on_press
from db.connection import Unavailable
from db.play import find
from db.record import dailies
from engine.table import daily, presence
from engine.table.actions import Look
from engine.table.daily import DailyDeal
from engine.table.kinds import DAILY
from engine.table.model import DIRECT_MESSAGES
from engine.table.refusal import Refused


class DailyCog(Cog):
    @app_commands.command(
        name="daily", description=phrase("Today's deal: the same cards for everyone")
    )
    async def daily_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.play(reply, controls.PlayDaily())

    @on_press
    async def play(self, reply: Reply, control: controls.PlayDaily) -> None:
        """An unfinished try comes first, even if it is yesterday's. Then today's, in any state."""
        person, today = reply.person, daily.day_of(self.now())
        game_id = await self.db.look_up(find.own_game, person.guild_id, person.user_id, DAILY)
        if game_id and (await self.game(reply, game_id)).table.ending:
            game_id = None  # its time had run out
        while game_id is None:  # creating fails if a second press has made a try since the look
            game_id = await self.db.look_up(dailies.game_of, person.guild_id, person.user_id, today)
            if game_id is None:
                deal = await self._deal_of(person.guild_id, today)
                await self.tables.create(daily.begin(person, today, deal, self.luck))
                game_id = await self.db.look_up(
                    find.own_game, person.guild_id, person.user_id, DAILY
                )
        reply.keep_pressed_message()
        await self.act_in_hand(reply, game_id, Look(person))

    @on_press
    async def share(self, reply: Reply, control: controls.ShareDaily) -> None:
        table = (await self.game(reply, control.game)).table
        presence.seat_of(table, reply.person)
        score = daily.score(table) if table.daily else None
        if table.daily is None or score is None or table.guild_id == DIRECT_MESSAGES:
            raise Refused(Problem.MALFORMED)
        if await self.db.look_up(dailies.is_shared, table.id):
            raise Refused(Problem.ALREADY_SHARED)
        require_may_write(reply.interaction)
        channel = self.delivery.channel(reply.person, f"game {table.id}")
        screen = shared(channel.lang, reply.person.name, table.daily, score, daily.squares(table))
        await channel.turn()
        try:
            await channel.send(screen, "share")
        except FAILURES:
            raise Refused(Problem.SHARING_FAILED) from None
        with suppress(Unavailable):  # it is posted, which is what the person asked for
            await self.db.write(dailies.mark_shared, table.id)
        await reply.acknowledge()

    async def _deal_of(self, guild_id: int, day: int) -> DailyDeal:
        if known := await self.db.look_up(dailies.deal_of, guild_id, day):
            return known
        found = await asyncio.to_thread(daily.find_deal, self.luck.new_seed)
        return await self.db.write(dailies.keep_deal, guild_id, day, found)
