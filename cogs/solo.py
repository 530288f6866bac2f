"""/solo, and the presses that start another solo game."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens import notes, words
from bot.screens.ids import Action, encode
from bot.tables import lobby, presence
from bot.tables.lobby import SoloGame
from bot.tables.play import Moment
from bot.tables.refusal import Reason, Refused
from bot.tables.view import table_view
from cogs.base import Cog
from cogs.router import Handler
from db import games, servers
from db.table import Table
from engine import Rules
from engine.ai import Level
from engine.rules import STANDARD


class SoloCog(Cog):
    def presses(self) -> dict[Action, Handler]:
        return {Action.AGAIN: self.play_again, Action.SWAP: self.swap, Action.SOLO_FORM: self.form}

    @app_commands.command(description="Play against the computer, right now")
    @app_commands.describe(
        level="How well the computer plays (default: Normal)",
        opponents="How many computers, 1 to 3 (default: 1)",
        rules="Which rules to play by (default: standard)",
    )
    @app_commands.choices(
        level=[Choice(name=words.level_name(level), value=level.value) for level in Level],
        rules=[
            Choice(name="Standard", value="standard"),
            Choice(name="The server's house rules", value="server"),
            Choice(name="Choose…", value="choose"),
        ],
    )
    async def solo(
        self,
        interaction: discord.Interaction,
        level: str | None = None,
        opponents: app_commands.Range[int, 1, 3] | None = None,
        rules: str | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            game = SoloGame(Level(level or Level.NORMAL), opponents or 1, STANDARD)
            if rules in ("server", "choose"):
                server = await servers.load(self.db.lookups, reply.person.guild_id)
                game = replace(game, rules=server.rules)
            if rules == "choose":
                await self.form(reply, game.level, game.opponents, game.rules)
            else:
                await self._open(reply, game, particular=bool(level or opponents or rules))

    async def form(self, reply: Reply, level: Level, opponents: int, rules: Rules) -> None:
        def id_for(rules: Rules, _: int) -> str:
            return encode(Action.SOLO_FORM, level, opponents, rules)

        if filled := await self.filled_form(reply, id_for, rules, None):
            await self._open(reply, SoloGame(level, opponents, filled.rules))

    async def play_again(self, reply: Reply, game_id: int) -> None:
        await self._open(reply, await self._own(reply, game_id))

    async def swap(
        self,
        reply: Reply,
        game_id: int,
        deal: int,
        step: int,
        level: Level,
        opponents: int,
        rules: Rules,
    ) -> None:
        def resign(table: Table) -> Table:
            if table.ending:
                return table
            if table_view(table, reply.person.user_id).moment != Moment(deal, step):
                raise Refused(Reason.CONFIRMATION_EXPIRED)  # they have played on since
            return presence.leave(table, reply.person)

        await self._own(reply, game_id)
        async with self.game(reply, game_id) as live:
            await self.room.change(live, resign)
        await self._open(reply, SoloGame(level, opponents, rules))

    async def _own(self, reply: Reply, game_id: int) -> SoloGame:
        async with self.game(reply, game_id) as live:
            presence.seat_of(live.table, reply.person)
            if not live.table.solo:
                raise Refused(Reason.SOLO_ONLY)
            return SoloGame.of(live.table)

    async def _open(self, reply: Reply, wanted: SoloGame, *, particular: bool = True) -> None:
        """Deals, or reopens an unfinished game. If that is not the `particular` one, it asks."""
        person = reply.person
        game_id = None
        while game_id is None:  # a second press may create one between the look and the deal
            if existing := await games.solo_game(self.db.lookups, person.guild_id, person.user_id):
                async with self.game(reply, existing) as live:
                    table = live.table
                if particular and SoloGame.of(table) != wanted:
                    view = table_view(table, person.user_id)
                    await reply.show(notes.resume_or_resign(view, SoloGame.of(table), wanted))
                    return
            game_id = existing or await self.room.create(lobby.solo(person, wanted))
        await self.show_hand(reply, game_id)
