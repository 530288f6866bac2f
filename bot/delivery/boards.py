"""Keeps a public message up to date, and posts it again when it cannot be edited."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

import discord

from bot.delivery.channels import NO_ACCESS, NOT_EDITABLE, Channel
from bot.delivery.redraws import Redraws
from bot.screens.kit.layout import Screen
from bot.tasks import Tasks

_REPOST_AFTER_SECONDS = 3600  # from then on Discord rations a message's edits


class Subject(Protocol):
    """The table or the tournament that a board shows."""

    @property
    def board_id(self) -> int | None: ...
    @property
    def board_is_moving(self) -> bool: ...
    @property
    def over(self) -> bool: ...
    def picture(self) -> tuple[Screen, Callable[[], None]]:
        """How it stands now, and what to call once that is on the board."""

    def remember_board(
        self, message_id: int | None, *, moving: bool = False
    ) -> Awaitable[None]: ...
    def channel_lost(self) -> Awaitable[None]: ...


class Board:
    """Its message's id is forgotten once it shows the end. Until then a restart redraws it."""

    def __init__(
        self, subject: Subject, channel: Channel, tasks: Tasks, on_idle: Callable[[], None]
    ) -> None:
        self.redraws = Redraws(f"the board of {channel.subject}", self._redraw, on_idle, tasks)
        self.posted = asyncio.Event()
        self._subject = subject
        self._channel = channel
        self._tasks = tasks
        self._drawn: int | None = None  # the fingerprint of what the board is known to show
        self._move_down = subject.board_is_moving
        self._editable = True
        self._may_post = True

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._drawn = None
        self._move_down |= at_bottom
        self.redraws.request()

    async def _redraw(self) -> None:
        subject = self._subject
        if subject.over and subject.board_id is None:
            return
        is_final, (picture, on_shown) = subject.over, subject.picture()
        if picture.fingerprint != self._drawn:
            if await self._channel.pacer.turn():
                is_final, (picture, on_shown) = subject.over, subject.picture()
            try:
                if not await self._send(picture):
                    self.redraws.request()
                    return
            except discord.HTTPException as error:
                if error.code not in NO_ACCESS:
                    raise
                await (subject.remember_board(None) if subject.over else subject.channel_lost())
                return
        on_shown()
        if is_final:
            await subject.remember_board(None)

    async def _send(self, picture: Screen) -> bool:
        """Edits the board or posts a new one. False means that it has to be tried once more."""
        board_id, self._drawn = self._subject.board_id, None
        can_edit = board_id is not None and self._editable
        try:
            if board_id and can_edit and not self._should_move(board_id):
                return await self._edit(picture, board_id)
            return await self._post(picture, board_id)
        except discord.HTTPException as error:
            if not (can_edit and error.code in NO_ACCESS and self._may_post):
                raise
            self._may_post = False  # editing needs fewer permissions, so it may still work
            return False

    def _should_move(self, board_id: int) -> bool:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(board_id)
        too_old = age.total_seconds() > _REPOST_AFTER_SECONDS and not self._subject.over
        return self._may_post and (self._move_down or too_old)

    async def _edit(self, picture: Screen, board_id: int) -> bool:
        try:
            await self._channel.edit(board_id, picture)
        except discord.HTTPException as error:
            if error.code not in NOT_EDITABLE:
                raise
            self._editable = False
            return False
        self._drawn = None if self._should_move(board_id) else picture.fingerprint
        return True

    async def _post(self, picture: Screen, old_id: int | None) -> bool:
        if old_id:
            # After a kill the send is then repeated, which tells us the id of the new board.
            await self._subject.remember_board(old_id, moving=True)
        message = await self._channel.send(picture, f"board after {old_id}")
        self._move_down, self._editable, self._may_post = False, True, True
        self.posted.set()
        await self._subject.remember_board(message.id)
        if old_id:
            self._tasks.start(self._channel.discard(old_id), "removing an old board")
        if _texts(discord.ui.LayoutView.from_message(message)) != _texts(picture.view):
            return False  # Discord answered a repeated send with its earlier message
        self._drawn = None if self._move_down else picture.fingerprint
        return True


def _texts(view: discord.ui.LayoutView | discord.ui.View) -> list[str]:
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]
