"""/daily, and sharing its result."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.screens.kit.language import language_of, phrase
from bot.screens.records import controls
from bot.screens.records.daily import SHARES_SHOWN, day_is_over, shared
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.permissions import require_may_write
from cogs.common.router import Router, on_press
from db import servers
from db.connection import Unavailable
from db.play import find
from db.record import dailies, shares
from db.record.shares import Share
from engine.table import daily, presence
from engine.table.actions import Look
from engine.table.daily import DailyDeal
from engine.table.kinds import DAILY
from engine.table.model import Table
from engine.table.refusal import Refused


def let_presses_run() -> None:
    """Called often by a thread, which would otherwise keep the GIL for 5 ms at a time."""
    time.sleep(0.0001)


class DailyCog(Cog):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._searching = asyncio.Lock()  # one search at a time, however many servers ask
        self._sharing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By channel.

    @app_commands.command(
        name="daily", description=phrase("Today's deal: the same cards for everyone")
    )
    async def daily_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.play(reply, controls.PlayDaily())

    @on_press
    async def play(self, reply: Reply, control: controls.PlayDaily) -> None:
        """An unfinished try comes first, even if it is yesterday's. Then today's, in any state."""
        person = reply.person
        calendar = await self.db.look_up(servers.calendar, person.guild_id)
        today = calendar.day_of(self.now())
        game_id = await self.db.look_up(find.own_game, person.guild_id, person.user_id, DAILY)
        if game_id:
            unfinished = await self.game(reply, game_id)
            await unfinished.catch_up()
            game_id = None if unfinished.over else game_id  # Its time may have run out.
        while game_id is None:  # creating fails if a second press has made a try since the look
            game_id = await self.db.look_up(dailies.game_of, person.guild_id, person.user_id, today)
            if game_id is None:
                deal = await self._deal_of(person.guild_id, today)
                await self.tables.create(
                    daily.begin(person, today, calendar.closes_at(today), deal, self.luck)
                )
                game_id = await self.db.look_up(
                    find.own_game, person.guild_id, person.user_id, DAILY
                )
        reply.keep_pressed_message()
        await self.act_in_hand(reply, game_id, Look(person))

    @on_press
    async def play_posted(self, reply: Reply, control: controls.PlayPostedDaily) -> None:
        """The one try is not begun for someone who may think that it is another day's."""
        today = await self.today(reply.person.guild_id)
        if control.day > today:
            raise Refused(Problem.MALFORMED)
        if control.day == today:
            await self.play(reply, controls.PlayDaily())
        else:
            await reply.send(day_is_over(reply.lang, control.day, today))

    @on_press
    async def share(self, reply: Reply, control: controls.ShareDaily) -> None:
        table, person = (await self.game(reply, control.game)).table, reply.person
        presence.seat_of(table, person)
        if table.daily_award is None or (score := daily.score(table)) is None:
            raise Refused(Problem.MALFORMED)
        share = Share(person.name, score, table.daily_award.streak, daily.squares(table))
        async with self._sharing.setdefault(person.channel_id, asyncio.Lock()):
            if await self.db.look_up(shares.is_shared, table.id):
                raise Refused(Problem.ALREADY_SHARED)
            require_may_write(reply.interaction)
            await (self._add_share if person.has_bot else self._post_share)(reply, table, share)

    async def _add_share(self, reply: Reply, table: Table, share: Share) -> None:
        """The channel's message of the day's shares is posted anew, and the old one deleted."""
        assert table.daily
        place = table.guild_id, reply.person.channel_id, table.daily.day
        latest, total, old_id = await self.db.look_up(shares.in_channel, *place, SHARES_SHOWN - 1)
        channel = self.delivery.channel(reply.person, f"game {table.id}")
        screen = shared(channel.lang, table.daily, [*latest, share], total - len(latest))
        await channel.wait_for_rate_limit()
        try:
            message_id = await channel.send(screen, "share")
        except FAILURES:
            raise Refused(Problem.SHARING_FAILED) from None
        with suppress(Unavailable, *FAILURES):  # It is posted, which is what the person asked for.
            await self.db.write(shares.add, table.id, share, reply.person.channel_id, message_id)
            if old_id:
                await channel.wait_for_rate_limit()
                await channel.delete(old_id)
        await reply.acknowledge()

    async def _post_share(self, reply: Reply, table: Table, share: Share) -> None:
        """Without the bot, a share is the public answer to its own press."""
        assert table.daily
        posted = await reply.post(
            shared(language_of(reply.person.language), table.daily, [share], 0)
        )
        if posted is None:
            raise Refused(Problem.SHARING_FAILED)
        with suppress(Unavailable):
            await self.db.write(shares.add, table.id, share, None, posted.message_id)

    async def _deal_of(self, guild_id: int, day: int) -> DailyDeal:
        if known := await self.db.look_up(dailies.deal_of, guild_id, day):
            return known
        async with self._searching:
            if known := await self.db.look_up(dailies.deal_of, guild_id, day):
                return known
            new_seed = self.luck.new_seed
            found = await asyncio.to_thread(daily.find_deal, day, new_seed, let_presses_run)
            return await self.db.write(dailies.keep_deal, guild_id, day, found)
