"""/leaderboard, /stats and /forget-me: a person's record."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens import controls, notes
from bot.screens import rankings as screens
from bot.screens.layout import Screen
from bot.tables.problems import Problem
from cogs.base import Cog, servers_only
from cogs.router import on_press
from db import find, purge, rankings, servers, tournaments
from db.database import Unavailable
from db.rankings import Board
from db.totals import Period
from engine.table.actions import Forget
from engine.table.model import DIRECT_MESSAGES
from engine.table.refusal import Refused
from engine.tournament import step


class RankingsCog(Cog):
    @app_commands.command(description="This server's ranking")
    @app_commands.describe(board="What to rank by (default: points)", period="Default: all time")
    @app_commands.choices(
        board=[Choice(name=name, value=board.value) for board, name in screens.BOARDS.items()],
        period=[Choice(name=name, value=period.value) for period, name in screens.PERIODS.items()],
    )
    @servers_only
    async def leaderboard(
        self, interaction: discord.Interaction, board: str = "points", period: str = "all"
    ) -> None:
        async with self.answering(interaction, public=True) as reply:
            await reply.send(await self._page(reply, Board(board), Period(period), 0, 0))

    @on_press
    async def turn_page(self, reply: Reply, control: controls.Ranking) -> None:
        message = reply.interaction.message
        command = message.interaction_metadata if message else None
        theirs = reply.on_private_message or (command and command.user.id == reply.person.user_id)
        screen = await self._page(
            reply, control.board, control.period, control.season, control.page
        )
        await (reply.update(screen) if theirs else reply.send(screen))

    async def _page(
        self, reply: Reply, board: Board, period: Period, season: int, number: int
    ) -> Screen:
        person = reply.person
        if person.guild_id == DIRECT_MESSAGES:
            raise Refused(Problem.SERVERS_ONLY)
        await self._note_name(person.guild_id, reply.interaction.user)
        page = await rankings.page(
            self.db.reports,
            person.guild_id,
            person.user_id,
            board=board,
            period=period,
            season=season,
            number=number,
            now=self.now(),
        )
        return screens.leaderboard(reply.lang, page, person.name)

    @app_commands.command(description="A player's record")
    @app_commands.describe(player="Whose record (default: yours)")
    async def stats(
        self, interaction: discord.Interaction, player: discord.Member | discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            player, guild_id = player or interaction.user, reply.person.guild_id
            if player.bot:
                await reply.send(screens.no_stats_for_bots(reply.lang))
                return
            record = None
            if interaction.guild_id or player.id == interaction.user.id:  # DM games are private
                await self._note_name(guild_id, player)
                record = await rankings.record(self.db.reports, guild_id, player.id)
            await reply.send(screens.stats(reply.lang, player.display_name, record))

    async def _note_name(self, guild_id: int, user: discord.Member | discord.User) -> None:
        with suppress(Unavailable):  # reading goes on while nothing can be written
            await servers.rename(self.db, guild_id, user.id, user.display_name)

    @app_commands.command(name="forget-me", description="Delete what the bot stores about you")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.send(notes.ask_to_forget(reply.lang, self.now()))

    @on_press
    async def forget(self, reply: Reply, control: controls.ConfirmForget) -> None:
        self.require_fresh(control.asked_at)
        person = reply.person
        for game_id in await find.open_games_of(self.db.lookups, person.user_id):
            await self.tables.act(await self.tables.get(game_id), Forget(person))
        for tournament_id in await tournaments.mentioning(self.db.lookups, person.user_id):
            await self.tournaments.act(
                await self.tournaments.get(tournament_id), step.Forget(person)
            )
        await purge.forget(self.db, person.user_id)
        await reply.show(notes.forgotten(reply.lang))

    @on_press
    async def cancel(self, reply: Reply, control: controls.Cancel) -> None:
        await reply.show(notes.cancelled(reply.lang))
