"""The one public message of a table or a tournament, and the ways to reach it.

It is edited through the token of the latest press on it, which is outside Discord's limit for the
whole bot. Without a live token it is edited through its channel.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from bot.delivery.channels import NOT_EDITABLE, Channel, OutOfReach
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, cause, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.kit.layout import Screen
from bot.tables.loaded import Loaded
from bot.tasks import Tasks
from db.play.posts import Posting
from engine.table.announcements import Announcement, Told

log = logging.getLogger(__name__)


class Drawing(NamedTuple):
    screen: Screen
    announcement: Announcement
    is_owed: bool  # Discord has not accepted the announcement yet.
    on_shown: Callable[[], None] = lambda: None


class PublicMessage:
    """A request that has to wait draws again afterwards, so each returns the drawing it sent."""

    def __init__(
        self,
        loaded: Loaded[Any, Any],
        channel: Callable[[], Channel],
        draw: Callable[[], Drawing],
        tasks: Tasks,
    ) -> None:
        self.loaded = loaded
        self.draw = draw
        self.deletions = Redraws(f"the old messages of {loaded}", self._delete_old, tasks)
        self._channel = channel
        self._token: Token | None = None
        if loaded.posts.to_delete:
            self.deletions.request()

    def close(self) -> None:
        """Draws no more. Dropping `draw` breaks a reference cycle with the board."""
        self.deletions.close()
        del self.draw

    def pressed(self, reply: Reply) -> None:
        if reply.pressed_id and reply.pressed_id == self.loaded.posts.board_id:
            self._token = reply.hold_pressed() or self._token

    def needs_posting(self, drawing: Drawing) -> bool:
        """Whether an edit cannot do, even for a message that is where it should be."""
        posts = self.loaded.posts
        return drawing.is_owed or posts.board_id is None or posts.posting is not None

    async def edit(self, drawing: Drawing) -> Drawing | None:
        """Returns None if the message cannot be edited, and so has to be posted again."""
        message_id = self.loaded.posts.board_id
        if message_id is None:
            return None
        if token := self._token_for(message_id):
            try:
                await token.show(drawing.screen)
                return drawing
            except FAILURES as error:
                log.debug("The token of the board of %s failed: %s", self.loaded, cause(error))
                self._token = None if self._token is token else self._token
        latest = await self._after_waiting(drawing)
        if latest.announcement != drawing.announcement:
            return None
        try:
            await self._channel().edit(message_id, latest.screen)
        except OutOfReach:
            return None
        except discord.HTTPException as error:
            if error.code not in NOT_EDITABLE:
                raise
            return None
        return latest

    async def post(self, drawing: Drawing) -> Drawing:
        """Sends a new message and deletes the old one. Only an owed announcement notifies."""
        if unanswered := self.loaded.posts.posting:
            # Discord may have posted that message. Repeating the request gives its id if so, and
            # posts this drawing if not. Nothing says which happened, so the message is redrawn.
            with suppress(discord.NotFound):  # Someone has deleted it since.
                await self._send(await self._after_waiting(drawing), unanswered)
                drawing = self.draw()
                if not drawing.is_owed and (shown := await self.edit(drawing)):
                    return shown
        drawing = await self._after_waiting(drawing)
        posting = Posting(drawing.announcement, self.loaded.now().wall)
        if self._channel().recognises_repeats:
            await self.loaded.remember(posting=posting)
        await self._send(drawing, posting)
        return drawing

    async def discard(self, *message_ids: int | None, **changes: Any) -> None:
        """Stores that these messages are to be deleted, together with other `changes` to posts."""
        to_delete = (*self.loaded.posts.to_delete, *filter(None, message_ids))
        await self.loaded.remember(to_delete=to_delete, **changes)
        if to_delete:
            self.deletions.request()

    async def _after_waiting(self, drawing: Drawing) -> Drawing:
        return self.draw() if await self._channel().wait_for_rate_limit() else drawing

    async def _send(self, drawing: Drawing, posting: Posting) -> None:
        loaded, old_id = self.loaded, self.loaded.posts.board_id
        announces = drawing.is_owed and drawing.announcement == posting.announcement
        screen = drawing.screen if announces else drawing.screen.silent
        try:
            new_id = await self._channel().send(screen, f"board {old_id} {posting.since}")
        except (OutOfReach, discord.HTTPException) as error:
            if isinstance(error, OutOfReach) or not worth_retrying(error):
                await loaded.remember(posting=None)  # It was certainly not posted.
            raise
        told = Told(drawing.announcement, loaded.now().wall) if announces else loaded.posts.told
        await self.discard(old_id, board_id=new_id, told=told, posting=None, shows=None)

    def _token_for(self, message_id: int) -> Token | None:
        token = self._token
        return token if token and token.is_live and token.message_id == message_id else None

    async def _delete_old(self) -> None:
        loaded = self.loaded
        for message_id in loaded.posts.to_delete:
            with self._channel().giving_up_if_refused():
                await self._delete(message_id)
            left = tuple(other for other in loaded.posts.to_delete if other != message_id)
            await loaded.remember(to_delete=left)

    async def _delete(self, message_id: int) -> None:
        if token := self._token_for(message_id):
            self._token = None  # If the token fails, no later attempt uses it.
            with suppress(*FAILURES):
                await token.delete()
                return
        await self._channel().wait_for_rate_limit()
        await self._channel().delete(message_id)
