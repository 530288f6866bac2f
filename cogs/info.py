"""/rules, /help and /review: the commands that teach."""

import asyncio
from io import BytesIO

import discord
from discord import app_commands

from bot.art import chart
from bot.delivery.reply import Reply
from bot.screens import guide, review, words
from bot.screens.ids import Action
from bot.tables import presence
from bot.tables.refusal import Reason, Refused
from bot.tables.view import table_view
from cogs.base import Cog
from cogs.router import Handler
from db import games, servers
from db.table import Log, Phase
from engine.ai import coach
from engine.shuffle import seed_hash


class InfoCog(Cog):
    def presses(self) -> dict[Action, Handler]:
        return {Action.REVIEW: self.review_deal}

    @app_commands.command(description="How to play, and the rules at your table")
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            person, faces = reply.person, self.courier.faces
            game_id = await self.own_game(reply) or await games.shared_table(
                self.db.lookups, person.channel_id
            )
            if game_id is None:
                server = await servers.load(self.db.lookups, person.guild_id)
                await reply.send(guide.how_to_play(faces, server.rules, None, None))
                return
            async with self.game(reply, game_id) as live:
                table = live.table
            name = words.game_name(table_view(table, None))
            commitment = seed_hash(table.log.deal.seed) if table.log else None
            await reply.send(guide.how_to_play(faces, table.rules, name, commitment))

    @app_commands.command(description="The commands, in a screenful")
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.send(guide.commands())

    @app_commands.command(
        name="review", description="Your last finished deal, with Master's advice"
    )
    async def review_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            person = reply.person
            last = await games.last_finished_deal(self.db.lookups, person.guild_id, person.user_id)
            if last is None:
                raise Refused(Reason.NOTHING_TO_REVIEW)
            await self.review_deal(reply, *last)

    async def review_deal(self, reply: Reply, game_id: int, number: int) -> None:
        reply.game_id = game_id
        try:
            stored = await games.load(self.db.lookups, game_id, number)
        except games.Damaged:
            raise Refused(Reason.DAMAGED) from None
        if stored is None or (log := stored[0].log) is None:
            raise Refused(Reason.NO_SUCH_GAME)
        table = stored[0]
        seat = presence.seat_of(table, reply.person)
        if table.phase is Phase.PLAYING:
            raise Refused(Reason.DEAL_NOT_OVER)

        found = await asyncio.to_thread(_reviewed, log, seat)
        files = []
        interaction = reply.interaction
        if found.chances and (interaction.app_permissions.attach_files or not interaction.guild_id):
            won = None if log.deal.winner is None else log.deal.winner == seat
            picture = await asyncio.to_thread(chart.png, found, won)
            files.append(discord.File(BytesIO(picture), review.CHART))
        view = table_view(table, reply.person.user_id)
        screen = review.review(view, found, log.deal.seed, self.courier.faces, chart=bool(files))
        await reply.send(screen, files)


def _reviewed(log: Log, seat: int) -> coach.Review:
    return coach.review(
        (deal.view(seat), move, place not in log.covered)
        for place, (deal, move) in enumerate(log.replay())
        if deal.turn == seat
    )
