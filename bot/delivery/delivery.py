"""Listens to the tables and the tournaments, and turns each change into redraws."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.boards import Board
from bot.delivery.channels import Channel, Place
from bot.delivery.emojis import Emojis
from bot.delivery.hands import Hand, Hands
from bot.delivery.languages import PublicLanguages
from bot.delivery.requests import FAILURES, Pacer, cause
from bot.delivery.table_messages import TableMessages
from bot.delivery.tournament_messages import TournamentMessages
from bot.screens.game import board
from bot.tables.loaded import LoadedTable
from bot.tables.tables import Tables
from bot.tables.tournaments import LoadedTournament, Tournaments
from bot.tasks import Tasks
from engine.table.model import Table
from engine.table.scoring import Milestone

log = logging.getLogger(__name__)

_BOARD_SECONDS = 1  # less than it takes for an answer to be deferred
_FINISH_SECONDS = 1  # for the redraws under way when the bot stops


class Delivery:
    def __init__(self, client: discord.Client, tables: Tables, tournaments: Tournaments) -> None:
        self.tasks = Tasks()
        self.emojis = Emojis(client, self.tasks)
        self.faces = self.emojis.faces
        self.languages = PublicLanguages(tables.db)
        self.pacer = Pacer()
        self.hands = Hands(tables, self.emojis, self.tasks, self._on_hand_unreachable)
        self._client = client
        self._tournaments = tournaments
        self._of_table: dict[int, TableMessages] = {}
        self._of_tournament: dict[int, TournamentMessages] = {}

    def changed(self, loaded: LoadedTable) -> None:
        self.hands.redraw(loaded)
        if loaded.table.kind.has_board:
            self.of_table(loaded).board.redraws.request()
        self._request_mentions(loaded.table)

    def clock_restarted(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self.changed(loaded)

    def reminder_due(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self._request_mentions(loaded.table)

    def milestone_reached(self, table: Table, milestone: Milestone) -> None:
        self.tasks.start(self._announce(table, milestone), f"announcing game {table.id}")

    def tournament_changed(self, loaded: LoadedTournament) -> None:
        self.of_tournament(loaded).changed()

    def refresh_board(self, loaded: LoadedTable, *, at_bottom: bool = False) -> None:
        """Brings the board back if it has been deleted."""
        if loaded.table.kind.has_board:
            self.of_table(loaded).board.refresh(at_bottom=at_bottom)

    async def wait_for(self, board: Board) -> None:
        """Gives a new board a moment to appear, so that the next message is below it."""
        queued = self.pacer.delay()
        if queued < _BOARD_SECONDS:
            await asyncio.sleep(queued)  # SimCord's clock moves on only while every task sleeps
            with suppress(TimeoutError):
                async with asyncio.timeout(_BOARD_SECONDS - queued):
                    await board.posted.wait()

    def of_table(self, loaded: LoadedTable) -> TableMessages:
        table = loaded.table
        if table.id not in self._of_table:
            channel = self.channel(table, f"game {table.id}")
            forget = partial(self._of_table.__delitem__, table.id)
            self._of_table[table.id] = TableMessages(loaded, channel, self.hands, forget)
        return self._of_table[table.id]

    def of_tournament(self, loaded: LoadedTournament) -> TournamentMessages:
        tournament = loaded.tournament
        if tournament.id not in self._of_tournament:
            channel = self.channel(tournament, f"tournament {tournament.id}")
            forget = partial(self._of_tournament.__delitem__, tournament.id)
            self._of_tournament[tournament.id] = TournamentMessages(
                loaded, channel, self.hands, self._tournaments, forget
            )
        return self._of_tournament[tournament.id]

    async def close(self) -> None:
        await self.tasks.close(grace_seconds=_FINISH_SECONDS)

    def channel(self, place: Place, subject: str) -> Channel:
        language = partial(self.languages.of, place.guild_id, place.language)
        return Channel(self._client, self.pacer, language, place.channel_id, subject)

    def _request_mentions(self, table: Table) -> None:
        if of_table := self._of_table.get(table.id):
            of_table.reminder.request()
        if table.tournament and (of_tournament := self._of_tournament.get(table.tournament.id)):
            of_tournament.mentions.request()

    def _on_hand_unreachable(self, hand: Hand) -> None:
        table = hand.loaded.table
        self._request_mentions(table)
        messages = self._of_tournament.get(table.tournament.id) if table.tournament else None
        if messages and table.ending and hand.editor:
            messages.keep_for_next_deal(hand.user_id, hand.editor, hand.lang)

    async def _announce(self, table: Table, milestone: Milestone) -> None:
        channel = self.channel(table, f"game {table.id}")
        await channel.pacer.turn()
        try:
            await channel.send(
                board.milestone(channel.lang, milestone), f"deal {table.deal_number}"
            )
        except FAILURES as error:
            log.info("The milestone of game %d was not announced: %s", table.id, cause(error))
