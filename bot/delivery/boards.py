"""Keeps a shared table's board up to date, and closes the table if there can be no board."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.channels import NO_ACCESS, NOT_EDITABLE, TableChannel
from bot.delivery.redraws import Redraws
from bot.delivery.requests import FAILURES
from bot.screens import board as screens
from bot.screens.faces import Faces
from bot.screens.layout import Screen
from bot.tables.loaded import LoadedTable
from bot.tables.tables import Tables
from bot.tasks import Tasks
from db.database import Unavailable
from engine.table.actions import CallOff
from engine.table.model import Ending
from engine.table.view import table_view

log = logging.getLogger(__name__)

_REPOST_AFTER_SECONDS = 3600  # from then on Discord rations a message's edits


class Board:
    def __init__(
        self,
        loaded: LoadedTable,
        channel: TableChannel,
        tables: Tables,
        faces: Faces,
        tasks: Tasks,
        on_idle: Callable[[], None],
    ) -> None:
        self.redraws = Redraws(f"the board of game {loaded.table.id}", self._redraw, on_idle, tasks)
        self.posted = asyncio.Event()
        self._loaded = loaded
        self._channel = channel
        self._tables = tables
        self._faces = faces
        self._tasks = tasks
        self._drawn: int | None = None  # the fingerprint of what the board is known to show
        self._move_down = False
        self._editable = True
        self._may_post = True

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._drawn = None
        self._move_down |= at_bottom
        self.redraws.request()

    async def _redraw(self) -> None:
        loaded = self._loaded
        if loaded.table.ending and loaded.posts.board_id is None:
            return
        table, clock, picture = loaded.table, loaded.clock, self._picture()
        if picture.fingerprint != self._drawn:
            if await self._channel.pacer.turn():
                table, clock, picture = loaded.table, loaded.clock, self._picture()
            try:
                if not await self._send(picture):
                    self.redraws.request()
                    return
            except discord.HTTPException as error:
                if error.code not in NO_ACCESS:
                    raise
                await self._on_channel_lost()
                return
        self._tables.shown(loaded, clock)
        if table.ending:
            await self._channel.remember(board_id=None)

    def _picture(self) -> Screen:
        deadline = self._loaded.clock.deadline(self._tables.now())
        return screens.board(
            self._channel.lang, table_view(self._loaded.table, None, deadline), self._faces
        )

    async def _send(self, picture: Screen) -> bool:
        """Edits the board or posts a new one. False means that it has to be tried once more."""
        board_id, self._drawn = self._loaded.posts.board_id, None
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
        age = self._tables.now().wall - discord.utils.snowflake_time(board_id).timestamp()
        too_old = age > _REPOST_AFTER_SECONDS and not self._loaded.table.ending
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
        message = await self._channel.send(picture, f"board after {old_id}")
        self._move_down, self._editable, self._may_post = False, True, True
        self.posted.set()
        await self._channel.remember(board_id=message.id)
        if old_id:
            self._tasks.start(self._discard(old_id), "removing an old board")
        if _texts(message) != picture.texts:
            return False  # Discord answered a repeated send with its earlier message
        self._drawn = None if self._move_down else picture.fingerprint
        return True

    async def _discard(self, message_id: int) -> None:
        await self._channel.pacer.turn()
        with suppress(*FAILURES):
            await self._channel.delete(message_id)

    async def _on_channel_lost(self) -> None:
        """While the clock is stopped the refusal may be part of an outage, and ends nothing."""
        loaded = self._loaded
        if loaded.table.ending:
            await self._channel.remember(board_id=None)
        elif loaded.clock.running:
            try:
                await self._tables.act(loaded, CallOff(Ending.CHANNEL_LOST))
            except Unavailable as error:
                log.warning("Game %d waits for the database: %s", loaded.table.id, error)


def _texts(message: discord.Message) -> list[str]:
    view = discord.ui.LayoutView.from_message(message, timeout=None)
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]
