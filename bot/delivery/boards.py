"""Keeps the public message of a table or a tournament true, and decides what a failure means."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, TypeVar

import discord

from bot.delivery.board_kinds import EditedBoard, PostedBoard, age
from bot.delivery.channels import CHANNEL_DELETED, NO_ACCESS, Channel, OutOfReach
from bot.delivery.chat import Chat
from bot.delivery.follow_ups import NotPosted
from bot.delivery.hands import Hands, live_turn
from bot.delivery.public_message import Drawing, PublicMessage
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, cause
from bot.screens.game.board import not_posted
from bot.tables.loaded import Loaded
from bot.tables.tables import LoadedTable
from db.connection import Unavailable

log = logging.getLogger(__name__)

Game = TypeVar("Game", bound=Loaded[Any, Any])

_BETWEEN_MOVES_SECONDS = 60  # A board that chat has buried moves down no more often than this.
_AFTER_REFUSAL_SECONDS = 30


class Board(ABC, Generic[Game]):
    """The message's id is forgotten once it shows the end. Until then a restart redraws it."""

    def __init__(
        self, loaded: Game, channel: Callable[[], Channel], hands: Hands, chat: Chat
    ) -> None:
        self.redraws = Redraws(f"the board of {loaded}", self._redraw, hands.tasks)
        self.mentions = Redraws(f"the mentions of {loaded}", self._mention, hands.tasks)
        self.first_try = asyncio.Event()  # It is set when the first redraw has succeeded or failed.
        self.is_out_of_reach = False
        self.loaded = loaded
        self._channel = channel
        self._hands = hands
        self._chat = chat
        self._message = PublicMessage(loaded, channel, self._draw, hands.tasks)
        self._edited = EditedBoard(self._message)
        self._turn: object = None  # The latest turn for which the board was kept in view.
        self._warned_of: int | None = None  # The latest interaction to hear that a post failed.

    @abstractmethod
    def _draw(self) -> Drawing:
        """Draws the game as it stands now."""

    @abstractmethod
    async def _mention(self) -> None:
        """Sends and deletes the messages that call players to the game."""

    @abstractmethod
    async def _call_off(self) -> None:
        """Closes the game, because its channel is lost."""

    @property
    def channel(self) -> Channel:
        return self._channel()

    @property
    def _kind(self) -> EditedBoard | PostedBoard:
        return self._edited

    def pressed(self, reply: Reply) -> None:
        """Call it for each press or command in the game, before answering."""
        self._message.pressed(reply)

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._kind.refresh(at_bottom=at_bottom)
        self.redraws.request()

    def keep_in_view(self, shown: LoadedTable) -> None:
        """Moves below any chat when a live turn begins at that table. The hands go below it."""
        turn, board_id = live_turn(shown.table), self.loaded.posts.board_id
        is_new, self._turn = turn != self._turn, turn
        if not (turn and is_new and board_id and self._chat.has_buried(board_id)):
            return
        if age(board_id) >= _BETWEEN_MOVES_SECONDS:
            self.refresh(at_bottom=True)
            self.redraws.then(self._hands.hold([shown]))

    async def note_quiet_request(self, message_id: int) -> None:
        """A request that mentioned nobody is deleted if the game closes before its first deal."""
        await self.loaded.remember(quiet_requests=(*self.loaded.posts.quiet_requests, message_id))
        self.redraws.request()

    def release(self) -> bool:
        """Stops drawing. Returns False instead if a request is under way or waiting."""
        jobs = (self.redraws, self.mentions, self._message.deletions)
        if not all(job.idle for job in jobs):
            return False
        for part in (self.redraws, self.mentions, self._message):
            part.close()
        return True

    async def _redraw(self) -> None:
        loaded = self.loaded
        is_final = loaded.over
        if loaded.was_withdrawn:
            await self._message.discard(*loaded.posts.quiet_requests, quiet_requests=())
        if is_final and not (loaded.posts.board_id or loaded.posts.told.failures):
            return
        try:
            await self._kind.redraw()
        except OutOfReach as error:
            self.is_out_of_reach = True
            await self._stop_retrying()  # Only a press can help, and each one asks for a redraw.
            if isinstance(error, NotPosted) and loaded.posts.board_id:
                await self._warn(error.reply)
        except FAILURES as error:
            await self._after_failure(error)
        else:
            self.is_out_of_reach = False
            await (self._finish() if is_final else self._stop_retrying())
        finally:
            self.first_try.set()

    async def _after_failure(self, error: Exception) -> None:
        """A game that can wait on disk is woken to try again. A live one retries in memory."""
        loaded = self.loaded
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == CHANNEL_DELETED or (code in NO_ACCESS and not loaded.can_rest):
            if loaded.over:
                await self._finish()
                return
            if loaded.can_play:  # During an outage, the refusal may be part of the outage.
                with suppress(Unavailable):  # The database's return asks for another redraw.
                    await self._call_off()
                return
        if not loaded.can_rest:
            self.redraws.request_in(_AFTER_REFUSAL_SECONDS)  # `Redraws` retries only faults.
            raise error
        if not loaded.posts.told.failures:
            log.warning("Could not show %s, and will try again: %s", loaded, cause(error))
        told = loaded.posts.told.after_failure(loaded.now().wall)
        await loaded.remember(told=told)
        if loaded.over and told.failures and told.failures.are_final:
            await self._finish()

    async def _stop_retrying(self) -> None:
        await self.loaded.remember(told=replace(self.loaded.posts.told, failures=None))

    async def _finish(self) -> None:
        told = replace(self.loaded.posts.told, failures=None)
        await self.loaded.remember(board_id=None, told=told)

    async def _warn(self, reply: Reply) -> None:
        """Tells the person who pressed, once, that nobody else has seen what they did."""
        if self._warned_of != reply.interaction.id:
            self._warned_of = reply.interaction.id
            with suppress(*FAILURES):
                await reply.send(not_posted(reply.lang))
