"""/solo, and the presses that start another solo game."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens import controls, notes, words
from cogs.forms import FormCog
from cogs.router import on_press
from db import find, servers
from db.drafts import Draft
from engine.ai import Level
from engine.rules import STANDARD
from engine.table import actions, lobby, presence
from engine.table.lobby import SoloGame
from engine.table.refusal import Reason, Refusal, Refused
from engine.table.step import Question, step
from engine.table.view import table_view


class SoloCog(FormCog):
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
            chosen = STANDARD
            if rules in ("server", "choose"):
                chosen = (await servers.load(self.db.lookups, reply.person.guild_id)).rules
            game = SoloGame(Level(level or Level.NORMAL), opponents or 1, chosen)
            if rules == "choose":
                draft_id = await self.store_draft(reply, _draft_of(game))
                await self.choose_rules(reply, controls.SoloRules(draft_id))
            else:
                await self._open(reply, game, particular=bool(level or opponents or rules))

    @on_press
    async def choose_rules(self, reply: Reply, control: controls.SoloRules) -> None:
        if draft := await self.filled_form(reply, controls.SoloRules, control.draft):
            await self._open(reply, _game_of(draft))

    @on_press
    async def play_again(self, reply: Reply, control: controls.PlayAgain) -> None:
        table = (await self.game(reply, control.game)).table
        presence.seat_of(table, reply.person)
        await self._open(reply, SoloGame.of(table))

    @on_press
    async def resign_and_deal(self, reply: Reply, control: controls.ResignAndDeal) -> None:
        wanted = _game_of(await self.load_draft(reply, control.draft))
        answer = await self.tables.act(
            await self.game(reply, control.game),
            actions.Resign(reply.person, control.moment),
            successor=lobby.solo(reply.person, wanted, self.tables.luck),
        )
        if isinstance(answer, Refusal) and answer.reason is not Reason.GAME_OVER:
            raise Refused(answer.reason)
        await self._open(reply, wanted)

    async def _open(self, reply: Reply, wanted: SoloGame, *, particular: bool = True) -> None:
        """Deals, or reopens an unfinished game. If that is not the `particular` one, it asks."""
        person = reply.person
        while not (
            game_id := await find.solo_game(self.db.lookups, person.guild_id, person.user_id)
        ):
            # Creating fails if a second press has made a game since the look.
            if game_id := await self.tables.create(lobby.solo(person, wanted, self.tables.luck)):
                break
        table = (await self.game(reply, game_id)).table
        leaving = step(table, actions.Leave(person, agreed=None), self.tables.luck).answer
        if particular and SoloGame.of(table) != wanted and isinstance(leaving, Question):
            view, current = table_view(table, person.user_id), SoloGame.of(table)
            draft_id = await self.store_draft(reply, _draft_of(wanted))
            await reply.show(
                notes.resume_or_resign(view, current, wanted, leaving.terms.cost, draft_id)
            )
        else:
            await self.show_hand(reply, game_id)


def _draft_of(game: SoloGame) -> Draft:
    return Draft(game.rules, level=game.level, opponents=game.opponents)


def _game_of(draft: Draft) -> SoloGame:
    return SoloGame(draft.level, draft.opponents, draft.rules)
