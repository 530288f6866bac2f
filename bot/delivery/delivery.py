"""Listens to the tables, and turns each change into redraws of hands, boards and reminders."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.delivery.boards import Board
from bot.delivery.channels import TableChannel
from bot.delivery.hands import Hands
from bot.delivery.reminders import Reminder
from bot.delivery.requests import FAILURES, Pacer, cause, request_timeout
from bot.screens import notes
from bot.screens.faces import Faces
from bot.screens.language import Language
from bot.tables.loaded import LoadedTable
from bot.tables.tables import Tables
from bot.tasks import Tasks
from engine.table.model import Table
from engine.table.scoring import Milestone

log = logging.getLogger(__name__)

_BOARD_SECONDS = 1  # less than it takes for an answer to be deferred
_FINISH_SECONDS = 1  # for the redraws under way when the bot stops


class _PublicMessages(NamedTuple):
    loaded: LoadedTable
    board: Board
    reminder: Reminder


class Delivery:
    def __init__(self, client: discord.Client, tables: Tables, lang: Language) -> None:
        """`lang` is that of public messages."""
        self._lang = lang
        self.faces = Faces()
        self.tasks = Tasks()
        self.pacer = Pacer()
        self.hands = Hands(tables, self.faces, self.tasks, self._on_hand_dropped)
        self._client = client
        self._tables = tables
        self._public: dict[int, _PublicMessages] = {}

    def changed(self, loaded: LoadedTable) -> None:
        self.hands.redraw(loaded)
        if loaded.table.kind.has_board:
            public = self._public_messages(loaded)
            public.board.redraws.request()
            public.reminder.redraws.request()

    def clock_restarted(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self.changed(loaded)

    def reminder_due(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self._public_messages(loaded).reminder.redraws.request()

    def milestone_reached(self, table: Table, milestone: Milestone) -> None:
        self.tasks.start(self._announce(table, milestone), f"announcing game {table.id}")

    def refresh_board(self, loaded: LoadedTable, *, at_bottom: bool = False) -> None:
        """Brings the board back if it has been deleted."""
        if loaded.table.kind.has_board:
            self._public_messages(loaded).board.refresh(at_bottom=at_bottom)

    async def wait_for_board(self, loaded: LoadedTable) -> None:
        """Gives a new table's board a moment to appear, so that the next message is below it."""
        if loaded.posts.board_id is None and not loaded.table.ending:
            with suppress(TimeoutError):
                async with asyncio.timeout(_BOARD_SECONDS):
                    await self._public_messages(loaded).board.posted.wait()

    async def close(self) -> None:
        await self.tasks.close(grace_seconds=_FINISH_SECONDS)

    def _public_messages(self, loaded: LoadedTable) -> _PublicMessages:
        game_id = loaded.table.id
        if game_id not in self._public:
            channel = TableChannel(self._client, self._tables.db, self.pacer, loaded, self._lang)
            on_idle = partial(self._drop_if_finished, game_id)
            self._public[game_id] = _PublicMessages(
                loaded,
                Board(loaded, channel, self._tables, self.faces, self.tasks, on_idle),
                Reminder(loaded, channel, self.hands, self.tasks, on_idle),
            )
        return self._public[game_id]

    def _drop_if_finished(self, game_id: int) -> None:
        loaded, board, reminder = self._public[game_id]
        if loaded.table.ending and board.redraws.idle and reminder.redraws.idle:
            del self._public[game_id]
            board.redraws.close()
            reminder.redraws.close()

    def _on_hand_dropped(self, loaded: LoadedTable) -> None:
        if public := self._public.get(loaded.table.id):
            public.reminder.redraws.request()

    async def _announce(self, table: Table, milestone: Milestone) -> None:
        await self.pacer.turn()
        try:
            async with request_timeout():
                channel = self._client.get_partial_messageable(table.channel_id)
                await channel.send(view=notes.milestone(self._lang, milestone))
        except FAILURES as error:
            log.info("The milestone of game %d was not announced: %s", table.id, cause(error))
