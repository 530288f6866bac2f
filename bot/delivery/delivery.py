"""Listens to the tables and the tournaments, and turns each change into redraws."""

import asyncio
import logging
import weakref
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.avatars import Avatars
from bot.delivery.boards import Board
from bot.delivery.channels import Channel, MemberChannel, Place
from bot.delivery.chat import Chats
from bot.delivery.emojis import Emojis
from bot.delivery.follow_ups import FollowUps
from bot.delivery.hands import Hand, Hands
from bot.delivery.invitations import tell_subscribers
from bot.delivery.languages import PublicLanguages
from bot.delivery.pictures import Pictures
from bot.delivery.requests import FAILURES, Pacer, cause
from bot.delivery.table_board import TableBoard
from bot.delivery.tournament_board import TournamentBoard
from bot.screens.kit.controls import WayIn
from bot.screens.records import feats
from bot.tables.tables import LoadedTable
from bot.tables.tournaments import LoadedTournament
from bot.tasks import Tasks
from engine.feats import Feat
from engine.table.model import Table
from engine.tournament.model import Tournament

log = logging.getLogger(__name__)

_BOARD_SECONDS = 1  # An answer is deferred only after longer than this.
_OPEN_FOR_SECONDS = 60
_FINISH_SECONDS = 1  # The redraws under way get this long when the bot stops.


class Delivery:
    def __init__(
        self, client: discord.Client, languages: PublicLanguages, *, pictures: bool
    ) -> None:
        self.tasks = Tasks()
        self.emojis = Emojis(client, self.tasks)
        self.faces = self.emojis.faces
        self.pictures = Pictures(Avatars(self.tasks), are_on=pictures)
        self.languages = languages
        self.pacer = Pacer()
        self.chats = Chats(client, self.pacer, self.tasks)
        self.hands = Hands(
            self.emojis, self.tasks, self.chats, self._tournament, self._on_hand_unreachable
        )
        self._client = client
        self._of_table: dict[int, TableBoard] = {}
        self._of_tournament: dict[int, TournamentBoard] = {}

    def table_changed(self, loaded: LoadedTable) -> None:
        self.hands.redraw(loaded)
        if loaded.table.kind.has_board:
            self.of_table(loaded).keep_in_view(loaded)
            self.of_table(loaded).redraws.request()
        elif board := self._tournament_board(loaded.table):
            board.table_changed(loaded)
        self._request_mentions(loaded.table)

    def clock_restarted(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self.table_changed(loaded)

    async def look_for_chat(self, loaded: LoadedTable) -> None:
        if not loaded.table.is_without_bot:
            await self.chats.look(loaded.table.channel_id)

    def reminder_due(self, loaded: LoadedTable) -> None:
        self.refresh_board(loaded)
        self._request_mentions(loaded.table)

    def rare_feat_earned(self, table: Table, name: str, feat: Feat) -> None:
        self.tasks.start(self._announce(table, name, feat), f"announcing game {table.id}")

    def tournament_changed(self, loaded: LoadedTournament) -> None:
        self.of_tournament(loaded).changed()

    def release_table(self, loaded: LoadedTable) -> bool:
        """The board goes first, because dropping a hand would ask the board for a mention."""
        return _release(self._of_table, loaded.id) and self.hands.release(loaded)

    def release_tournament(self, loaded: LoadedTournament) -> bool:
        return _release(self._of_tournament, loaded.id)

    def refresh_board(self, loaded: LoadedTable, *, at_bottom: bool = False) -> None:
        """Brings the board back if it has been deleted."""
        if loaded.table.kind.has_board:
            self.of_table(loaded).refresh(at_bottom=at_bottom)

    def tell_subscribers_soon(self, board: Board[Any], way_in: WayIn, channels: list[int]) -> None:
        """Waits, so that a table which is left at once calls nobody."""
        waiting = weakref.ref(board)

        def tell() -> None:
            if board := waiting():
                self.tasks.start(tell_subscribers(board, way_in, channels), f"telling of {way_in}")

        asyncio.get_running_loop().call_later(_OPEN_FOR_SECONDS, tell)

    async def wait_for(self, posted: asyncio.Event) -> None:
        """Gives a public message a moment to appear, so that the next message is below it."""
        queued = self.pacer.delay()
        if queued < _BOARD_SECONDS:
            await asyncio.sleep(queued)  # SimCord's clock moves on only while every task sleeps.
            with suppress(TimeoutError):
                async with asyncio.timeout(_BOARD_SECONDS - queued):
                    await posted.wait()

    def of_table(self, loaded: LoadedTable) -> TableBoard:
        if loaded.id not in self._of_table:
            table, subject = loaded.table, str(loaded)
            channel = self.channel(table, subject)
            follow_ups = FollowUps(lambda: channel.lang, subject)
            chat = self.chats.follow(table.channel_id)
            self._of_table[loaded.id] = TableBoard(loaded, channel, follow_ups, self.hands, chat)
        return self._of_table[loaded.id]

    def of_tournament(self, loaded: LoadedTournament) -> TournamentBoard:
        if loaded.id not in self._of_tournament:
            channel = self.channel(loaded.tournament, str(loaded))
            chat = self.chats.follow(loaded.tournament.channel_id)
            self._of_tournament[loaded.id] = TournamentBoard(loaded, channel, self.hands, chat)
        return self._of_tournament[loaded.id]

    async def close(self) -> None:
        await self.tasks.close(grace_seconds=_FINISH_SECONDS)

    def channel(self, place: Place, subject: str) -> Channel:
        """It works only where the bot is a member."""
        language = partial(self.languages.of, place.guild_id, place.language)
        channel = self._client.get_partial_messageable(place.channel_id)
        return MemberChannel(language, subject, channel, self.pacer, self.chats, self.pictures)

    def _request_mentions(self, table: Table) -> None:
        if board := self._of_table.get(table.id) or self._tournament_board(table):
            board.mentions.request()

    def _tournament_board(self, table: Table) -> TournamentBoard | None:
        return self._of_tournament.get(table.tournament.id) if table.tournament else None

    def _tournament(self, tournament_id: int) -> Tournament | None:
        board = self._of_tournament.get(tournament_id)
        return board.tournament if board else None

    def _on_hand_unreachable(self, hand: Hand) -> None:
        self._request_mentions(hand.loaded.table)

    async def _announce(self, table: Table, name: str, feat: Feat) -> None:
        channel = self.channel(table, f"game {table.id}")
        await channel.wait_for_rate_limit()
        try:
            await channel.send(feats.announcement(channel.lang, name, feat), feat.value)
        except FAILURES as error:
            log.info("A feat of game %d was not announced: %s", table.id, cause(error))


def _release(boards: dict[int, Any], key: int) -> bool:
    if key in boards and not boards[key].release():
        return False
    boards.pop(key, None)
    return True
