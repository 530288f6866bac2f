"""/games, /hand, /leave and /end: the commands that first have to find the game."""

from math import inf

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.game import board, questions
from bot.screens.game.game_list import Entry, game_list
from bot.screens.kit import controls
from bot.screens.kit.controls import ListFor
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Screen
from bot.tables.problems import Problem
from cogs.common.base import Cog, servers_only
from cogs.common.cancelling import cancel_tournament
from cogs.common.grants import MANAGE_MESSAGES
from cogs.common.router import on_press
from db import preferences
from db.play import find, tournaments
from engine.table import actions
from engine.table.costs import Cost, Terms
from engine.table.model import Person, Phase, Presence
from engine.table.refusal import Refused
from engine.table.step import Question
from engine.table.view import TableView, table_view
from engine.tournament.model import Stage, Tournament

# /end says this much by its name. A moderator is asked only if it would cost them more.
_ENDING_A_TABLE = Terms(Cost.TABLE_CLOSES | Cost.MATCH_ENDS)
_MOST_TO_END = 200  # the newest; each has to be read from the database


class GamesCog(Cog):
    @app_commands.command(description=phrase("Your open games"))
    async def games(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.show_list(reply, controls.Games())

    @app_commands.command(description=phrase("Bring your cards back to the bottom of the chat"))
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.show_current(reply, controls.CurrentGame())

    @app_commands.command(description=phrase("Leave your game"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            match await self._only_game(reply, ListFor.LEAVING):
                case TableView(id=game_id):
                    await self.act_in_hand(reply, game_id, actions.Leave(reply.person, agreed=None))
                case Tournament(id=tournament_id):
                    loaded = await self.attend(reply, tournament_id)
                    await self.ask_to_leave_tournament(reply, loaded)

    @app_commands.command(
        description=phrase("Close this channel's table, or cancel its tournament")
    )
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def end(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            # Command permissions apply only to a server's install, so check Manage Messages here.
            if not interaction.is_guild_integration():
                self._require_moderator(reply)
            match await self._in_channel(reply.person):
                case []:
                    raise Refused(Problem.NO_TABLE)
                case [Entry(game)] if game.channel_id == reply.person.channel_id and not (
                    isinstance(game, TableView) and game.is_slow
                ):
                    await self._end(reply, controls.End(game.id, not isinstance(game, TableView)))
                case entries:
                    here = controls.Games(ListFor.ENDING)
                    await self._ask(reply, game_list(reply.lang, entries, here, challenges=True))

    @on_press
    async def show_list(self, reply: Reply, control: controls.Games) -> None:
        if control.purpose is ListFor.ENDING:
            self._require_moderator(reply)
            entries = await self._in_channel(reply.person)
        else:
            entries = await self._own(reply.person, control.purpose)
        await self._show(reply, entries, control)

    @on_press
    async def show_current(self, reply: Reply, control: controls.CurrentGame) -> None:
        match await self._only_game(reply, ListFor.OPENING):
            case TableView(id=game_id):
                self.delivery.refresh_board(await self.game(reply, game_id))
                await self.show_hand(reply, game_id)
            case Tournament(id=tournament_id):
                await self.show_entry(reply, await self.attend(reply, tournament_id))

    @on_press
    async def end_chosen(self, reply: Reply, control: controls.End) -> None:
        self._require_moderator(reply)
        await self._end(reply, control)

    @on_press
    async def confirm_end(self, reply: Reply, control: controls.ConfirmEnd) -> None:
        self._require_moderator(reply)
        self.require_fresh(control.asked_at)
        await self._end_table(reply, control.game, control.terms)

    async def _only_game(self, reply: Reply, purpose: ListFor) -> TableView | Tournament | None:
        """The one game that the person can mean. Otherwise it answers with the list to choose from.

        A seat that they have left counts only if they have no other. Nor has a tournament that is
        still only scheduled any cards to bring back.
        """
        entries = await self._own(reply.person, purpose)
        likely = [entry for entry in entries if not _has_left(entry, reply.person)]
        if purpose is ListFor.OPENING:
            likely = [e for e in likely if not (_is_scheduled(e) or e.is_rematch)]
        match likely or entries:
            case []:
                raise Refused(Problem.NO_GAME)
            case [Entry(game, is_rematch=False)]:
                return game
        await self._show(reply, entries, controls.Games(purpose))
        return None

    async def _own(self, person: Person, purpose: ListFor) -> list[Entry]:
        """Those that await the person come first, the most urgent of them at the top."""
        tables = [table for table in await self.own_tables(person) if not table.ending]
        tables.sort(key=lambda t: (t.awaited != person.user_id, not t.is_live, t.deadline or inf))
        entries = []
        for table in tables:
            view = table_view(table, person.user_id, table.deadline)
            if table.has_hand_for(person.user_id):
                entries.append(Entry(view, table.awaited == person.user_id))
            elif table.phase is Phase.LOBBY and purpose is ListFor.OPENING:
                entries.append(Entry(view, awaits_reader=True, is_rematch=True))
        entries.sort(key=lambda entry: not entry.awaits_reader)
        dealt_in = {table.tournament.id for table in tables if table.tournament}
        for tournament_id in await self.db.look_up(
            tournaments.entered_by, person.guild_id, person.user_id
        ):
            if tournament_id not in dealt_in:
                entries.append(Entry((await self.tournaments.get(tournament_id)).tournament))
        return [e for e in entries if not (purpose is ListFor.LEAVING and _has_left(e, person))]

    async def _in_channel(self, person: Person) -> list[Entry]:
        game_ids = await self.db.look_up(find.tables_in_channel, person.channel_id)
        entries = [
            Entry(table_view(await self.tables.peek(n), None)) for n in game_ids[:_MOST_TO_END]
        ]
        for tournament_id in reversed(
            await self.db.look_up(tournaments.open_in, person.channel_id)
        ):
            entries.insert(0, Entry((await self.tournaments.get(tournament_id)).tournament))
        return entries

    async def _show(self, reply: Reply, entries: list[Entry], here: controls.Games) -> None:
        challenges = (await self.db.look_up(preferences.load, reply.person.user_id)).challenges
        await reply.show(game_list(reply.lang, entries, here, challenges=challenges))

    async def _end(self, reply: Reply, control: controls.End) -> None:
        if not control.is_tournament:
            await self._end_table(reply, control.subject_id, _ENDING_A_TABLE)
            return
        loaded = await self.attend(reply, control.subject_id)
        await self._ask(reply, await cancel_tournament(loaded, reply, None, is_moderator=True))

    async def _end_table(self, reply: Reply, game_id: int, agreed: Terms) -> None:
        answer = await self.act(reply, game_id, actions.EndTable(reply.person, agreed))
        if isinstance(answer, Question):
            view = table_view((await self.game(reply, game_id)).table, None)
            await self._ask(reply, questions.question(reply.lang, view, answer, self.now()))
        else:
            await reply.show(board.table_ended(reply.lang))

    async def _ask(self, reply: Reply, question: Screen) -> None:
        self.grants.note((await reply.show(question)).message_id, MANAGE_MESSAGES, self.now())

    def _require_moderator(self, reply: Reply) -> None:
        if not self.grants.allows(reply, MANAGE_MESSAGES, self.now()):
            raise Refused(Problem.NEEDS_MANAGE_MESSAGES)


def _is_scheduled(entry: Entry) -> bool:
    return isinstance(entry.game, Tournament) and entry.game.stage is Stage.SCHEDULED


def _has_left(entry: Entry, person: Person) -> bool:
    table = entry.game
    if isinstance(table, Tournament):
        return all(entrant.user_id != person.user_id for entrant in table.remaining)
    return table.me is not None and table.seats[table.me].presence is Presence.LEFT
