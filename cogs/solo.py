"""/solo, and the presses that start another solo game."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens.game import questions
from bot.screens.kit import controls
from bot.screens.kit.language import ENGLISH, phrase
from bot.screens.kit.names import level_name
from bot.screens.rules.editor import CUSTOM, MINE
from bot.tables import store
from bot.tables.loaded import act_together
from bot.tables.problems import Problem
from bot.tables.tables import played_on
from cogs.common.router import on_press
from cogs.common.rule_choices import SERVER, rules_named, rules_option
from cogs.editor import CogWithEditor
from db import preferences
from db.play import find, games
from db.play.drafts import Draft, Purpose
from engine.ai import Level
from engine.rules import STANDARD
from engine.table import actions, lobby
from engine.table.kinds import SOLO
from engine.table.lobby import SoloGame
from engine.table.model import DIRECT_MESSAGES
from engine.table.refusal import Reason, Refused
from engine.table.step import Question
from engine.table.view import table_view


class SoloCog(CogWithEditor):
    @app_commands.command(description=phrase("Play against the computer, right now"))
    @app_commands.rename(level=phrase("level"), opponents=phrase("opponents"))
    @app_commands.describe(
        level=phrase("How well the computer plays (default: as last time, at first Normal)"),
        opponents=phrase("How many computers, 1 to 3 (default: as last time, at first 1)"),
    )
    @app_commands.choices(
        level=[Choice(name=level_name(ENGLISH, level), value=level.value) for level in Level]
    )
    @rules_option(custom=True)
    async def solo(
        self,
        interaction: discord.Interaction,
        level: str | None = None,
        opponents: app_commands.Range[int, 1, 3] | None = None,
        rules: str | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            last = await self.db.look_up(preferences.load, reply.person.user_id)
            start = MINE if last.rules else SERVER
            chosen = await rules_named(self.db, reply.person, start if rules == CUSTOM else rules)
            game = SoloGame(Level(level or last.level), opponents or last.opponents, chosen)
            if rules == CUSTOM:
                await self.editor.open(reply, _draft_of(game))
            else:
                await self._open(reply, game, particular=bool(level or opponents or rules))

    @on_press
    async def play(self, reply: Reply, control: controls.PlaySolo) -> None:
        last = await self.db.look_up(preferences.load, reply.person.user_id)
        await self._open(reply, SoloGame(last.level, last.opponents, STANDARD), particular=False)

    @on_press
    async def use_custom_rules(self, reply: Reply, control: controls.UseSoloRules) -> None:
        if draft := await self.editor.finish(reply, control.draft):
            await self._open(reply, _game_of(draft), is_edited=True)

    @on_press
    async def play_again(self, reply: Reply, control: controls.PlayAgain) -> None:
        await self._open(reply, await self._own_game(reply, control.game))

    @on_press
    async def try_next_level(self, reply: Reply, control: controls.NextLevel) -> None:
        game = await self._own_game(reply, control.game)
        await self._open(reply, replace(game, level=lobby.next_level(game.level) or game.level))

    @on_press
    async def resign_and_deal(self, reply: Reply, control: controls.ResignAndDeal) -> None:
        wanted = _game_of(await self.editor.load(reply, control.draft))
        successor = played_on(lobby.solo(reply.person, wanted, self.luck), self.services)
        resigning = (
            await self.game(reply, control.game),
            actions.Resign(reply.person, control.moment),
        )
        try:
            await act_together(self.services, [resigning], partial(store.create, table=successor))
        except Refused as refused:
            if refused.refusal.reason is not Reason.GAME_OVER:
                raise
        await self._open(reply, wanted, is_edited=control.is_edited)

    async def _own_game(self, reply: Reply, game_id: int) -> SoloGame:
        guild_id, user_id, game = await self.db.look_up(games.solo_game, game_id) or (0, 0, None)
        if game is None or guild_id not in (reply.person.guild_id, DIRECT_MESSAGES):
            raise Refused(Problem.NO_SUCH_GAME)
        if user_id != reply.person.user_id:
            raise Refused(Reason.NOT_SEATED)
        return game

    async def _open(
        self, reply: Reply, wanted: SoloGame, *, particular: bool = True, is_edited: bool = False
    ) -> None:
        """Deals, or reopens an unfinished game. If that is not the `particular` one, it asks."""
        person, luck = reply.person, self.luck
        while not (
            game_id := await self.db.look_up(find.own_game, person.guild_id, person.user_id, SOLO)
        ):
            # Creating fails if a second press has made a game since the look.
            if created := await self.tables.create(lobby.solo(person, wanted, luck)):
                game_id = created.id
                break
        table = (await self.game(reply, game_id)).table
        current = SoloGame.of(table)
        if particular and current != wanted:
            leaving = await self.act(reply, game_id, actions.Leave(person, agreed=None))
            if isinstance(leaving, Question):
                view, cost = table_view(table, person.user_id), leaving.terms.cost
                draft_id = await self.editor.store(reply, _draft_of(wanted))
                resign = controls.ResignAndDeal(game_id, *view.moment, draft_id, is_edited)
                await reply.send(
                    questions.resume_or_resign(reply.lang, view, current, wanted, cost, resign)
                )
                return
        if is_edited and current == wanted:
            await self.editor.keep(reply, wanted.rules)
        await self.show_hand(reply, game_id)


def _draft_of(game: SoloGame) -> Draft:
    return Draft(Purpose.SOLO, game.rules, level=game.level, opponents=game.opponents)


def _game_of(draft: Draft) -> SoloGame:
    return SoloGame(draft.level, draft.opponents, draft.rules)
