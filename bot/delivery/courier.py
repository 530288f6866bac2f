"""The card room's audience: it turns each change of a table into redraws."""

import logging

import discord

from bot.delivery.boards import Board
from bot.delivery.hands import Hands
from bot.delivery.requests import FAILURES, Pacer, cause, patience
from bot.screens import notes
from bot.screens.faces import Faces
from bot.tables.live import Live
from bot.tables.room import Room
from bot.tasks import Tasks
from db.results import Milestone
from db.table import Table

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, room: Room) -> None:
        self.client = client
        self.room = room
        self.faces = Faces()
        self.tasks = Tasks()
        self.pacer = Pacer()
        self.hands = Hands(room, self.faces, self.tasks, self._hand_lost)
        self._boards: dict[int, Board] = {}

    def changed(self, live: Live) -> None:
        self.hands.changed(live)
        if not live.table.solo:
            board = self.board(live)
            board.redraws.request()
            board.reminders.request()

    def overdue(self, live: Live) -> None:
        board = self.board(live)
        board.refresh()
        board.reminders.request()

    def reached(self, table: Table, milestone: Milestone) -> None:
        self.tasks.start(self._announce(table, milestone), f"announcing game {table.id}")

    def unloaded(self, game_id: int) -> None:
        self.hands.unloaded(game_id)

    def board(self, live: Live) -> Board:
        """Ask the board for something at once: one with nothing to do for a closed table goes."""
        game_id = live.table.id

        def rest() -> None:
            board = self._boards.get(game_id)
            if board and board.live.table.ending and board.redraws.idle and board.reminders.idle:
                del self._boards[game_id]
                board.redraws.close()
                board.reminders.close()

        if game_id not in self._boards:
            self._boards[game_id] = Board(self, live, rest)
        return self._boards[game_id]

    def _hand_lost(self, live: Live) -> None:
        if board := self._boards.get(live.table.id):
            board.reminders.request()

    async def _announce(self, table: Table, milestone: Milestone) -> None:
        await self.pacer.turn()
        try:
            async with patience():
                channel = self.client.get_partial_messageable(table.channel_id)
                await channel.send(view=notes.milestone(milestone))
        except FAILURES as error:
            log.info("The milestone of game %d was not announced: %s", table.id, cause(error))
