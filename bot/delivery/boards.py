"""A shared table's messages in its channel: the board, and the reminder of a turn."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING

import discord

from bot.delivery.redraws import Redraws
from bot.delivery.reply import NO_PINGS
from bot.delivery.requests import FAILURES, patience
from bot.screens import board as screens
from bot.screens.layout import Screen, fingerprint
from bot.tables.live import Live
from bot.tables.view import table_view
from db import games
from db.database import Unavailable
from db.table import Ending, Posts

if TYPE_CHECKING:
    from bot.delivery.courier import Courier

log = logging.getLogger(__name__)

_REPOST_AFTER_SECONDS = 3600  # from then on Discord rations a message's edits

# Discord's error codes.
_NEEDS_REPOSTING = {10008, 30046, 50083}  # message deleted, too old to edit, thread archived
_CHANNEL_LOST = {10003, 10004, 50001, 50013, 160005}  # deleted, no access, thread locked


class Board:
    def __init__(self, courier: "Courier", live: Live, rest: Callable[[], None]) -> None:
        self._courier = courier
        self.live = live
        self._channel = courier.client.get_partial_messageable(live.table.channel_id)
        name = f"game {live.table.id}"
        self.redraws = Redraws(
            f"the board of {name}", lambda: self._in_channel(self._draw), rest, courier.tasks
        )
        self.reminders = Redraws(
            f"the reminder of {name}", lambda: self._in_channel(self._remind), rest, courier.tasks
        )
        self._drawn: int | None = None
        self._repost = False

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._drawn = None
        self._repost |= at_bottom
        self.redraws.request()

    async def _in_channel(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except discord.HTTPException as error:
            if error.code not in _CHANNEL_LOST:
                raise
            await self._courier.room.call_off(self.live.table.id, Ending.CHANNEL_LOST)

    async def _draw(self) -> None:
        live, room = self.live, self._courier.room
        board_id = live.posts.board_id
        if board_id is None and live.table.ending:
            return
        wait, picture = live.wait, self._picture()
        if fingerprint(picture) != self._drawn:
            if await self._courier.pacer.turn():
                wait, picture = live.wait, self._picture()
            self._drawn = drawn = None
            if board_id and live.table.ending is Ending.CHANNEL_LOST:
                await self._edit(picture, board_id)  # editing needs fewer permissions than posting
            elif board_id is None or self._repost or self._too_old(board_id):
                drawn = await self._post(picture, board_id)
            elif await self._edit(picture, board_id):
                drawn = fingerprint(picture)
            else:
                self.refresh(at_bottom=True)
                return
            self._drawn = None if self._repost else drawn
        room.shown(live, wait)

    def _picture(self) -> Screen:
        view = table_view(self.live.table, None, self.live.deadline(self._courier.room.now()))
        return screens.board(view, self._courier.faces)

    def _too_old(self, board_id: int) -> bool:
        age = self._courier.room.now() - discord.utils.snowflake_time(board_id).timestamp()
        return age > _REPOST_AFTER_SECONDS and not self.live.table.ending

    async def _edit(self, picture: Screen, board_id: int) -> bool:
        try:
            async with patience():
                message = self._channel.get_partial_message(board_id)
                await message.edit(view=picture, allowed_mentions=NO_PINGS)
        except discord.HTTPException as error:
            if error.code not in _NEEDS_REPOSTING:
                raise
            return False
        return True

    async def _post(self, picture: Screen, old_id: int | None) -> int | None:
        """Returns the fingerprint of what the new board is known to show."""
        message = await self._send(picture, f"board after {old_id}", NO_PINGS)
        self._repost = False
        await self._remember(replace(self.live.posts, board_id=message.id))
        if old_id:
            self._courier.tasks.start(self._discard(old_id), "removing an old board")
        sent = Screen.from_message(message, timeout=None)
        if _texts(sent) == _texts(picture):
            return fingerprint(picture)
        self.redraws.request()  # Discord answered a repeated send with its earlier message
        return None

    async def _remind(self) -> None:
        posts = self.live.posts
        if posts.reminder_id and posts.reminder_turn != self.live.wait.timed_turn:
            await self._delete(posts.reminder_id)
            await self._remember(replace(self.live.posts, reminder_id=None))
        if self._to_remind():
            await self._courier.pacer.turn()
        if user_id := self._to_remind():  # asked again, since the turn may have passed meanwhile
            turn = self.live.wait.timed_turn
            ping = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(user_id)]
            )
            picture = screens.reminder(self.live.table.id, user_id)
            message = await self._send(picture, f"reminder {turn}", ping)
            await self._remember(
                replace(self.live.posts, reminder_id=message.id, reminder_turn=turn)
            )

    def _to_remind(self) -> int | None:
        live = self.live
        user_id = live.table.in_turn
        if user_id is None or live.wait.timed_turn in (None, live.posts.reminder_turn):
            return None
        if live.posts.reminder_id:
            return None  # the last turn's goes first
        return user_id if live.wait.overdue or not self._courier.hands.of(live, user_id) else None

    async def _send(
        self, picture: Screen, purpose: str, pings: discord.AllowedMentions
    ) -> discord.Message:
        """The nonce makes Discord ignore a repeat, after a retry or a restart."""
        nonce = sha256(f"{self._channel.id} {self.live.table.id} {purpose}".encode()).hexdigest()
        async with patience():
            return await self._channel.send(view=picture, nonce=nonce[:25], allowed_mentions=pings)

    async def _delete(self, message_id: int) -> None:
        await self._courier.pacer.turn()
        try:
            async with patience():
                await self._channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if error.code not in _NEEDS_REPOSTING:
                raise

    async def _discard(self, message_id: int) -> None:
        with suppress(*FAILURES):
            await self._delete(message_id)

    async def _remember(self, posts: Posts) -> None:
        self.live.posts = posts
        try:
            await games.save_posts(self._courier.room.db, self.live.table.id, posts)
        except Unavailable as error:
            log.warning("The messages of game %d are not saved: %s", self.live.table.id, error)


def _texts(view: discord.ui.LayoutView | discord.ui.View) -> list[str]:
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]
