"""The public message of a table or a tournament.

It is edited through the token of the latest press on it, which is outside Discord's limit for the
whole bot. Without a live one it is edited through its channel, or else posted again.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from bot.delivery.channels import NO_ACCESS, NOT_EDITABLE, Channel
from bot.delivery.hands import Hands
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply, Token
from bot.delivery.requests import FAILURES, cause
from bot.screens.kit.layout import Screen
from bot.tables.loaded import Loaded
from db.connection import Unavailable

log = logging.getLogger(__name__)

Game = TypeVar("Game", bound=Loaded[Any, Any])

_REPOST_AFTER_SECONDS = 3600  # from then on Discord rations a message's edits


class Drawing(NamedTuple):
    screen: Screen
    on_shown: Callable[[], None] = lambda: None


class Board(ABC, Generic[Game]):
    """Its message's id is forgotten once it shows the end. Until then a restart redraws it."""

    def __init__(self, loaded: Game, channel: Channel, hands: Hands) -> None:
        self.redraws = Redraws(f"the board of {loaded}", self._redraw, hands.tasks)
        self.mentions = Redraws(f"the mentions of {loaded}", self._mention, hands.tasks)
        self.posted = asyncio.Event()
        self._deletions = Redraws(f"the old messages of {loaded}", self._delete_old, hands.tasks)
        self._loaded = loaded
        self._channel = channel
        self._hands = hands
        self._token: Token | None = None
        self._drawn: int | None = None  # the fingerprint of what the board is known to show
        self._move_down = loaded.posts.board_is_moving
        self._editable = True
        self._may_post = True
        if loaded.posts.to_delete:
            self._deletions.request()

    @abstractmethod
    def _draw(self) -> Drawing:
        """How it stands now."""

    @abstractmethod
    async def _mention(self) -> None:
        """Sends and deletes the messages that call players to it."""

    @abstractmethod
    async def _call_off(self) -> None:
        """The channel is lost."""

    def pressed(self, reply: Reply) -> None:
        """Call it for each press in the game, before answering."""
        if reply.pressed_id and reply.pressed_id == self._loaded.posts.board_id:
            self._token = reply.hold_pressed() or self._token

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._drawn = None
        self._move_down |= at_bottom
        self.redraws.request()

    def release(self) -> bool:
        """Draws no more, unless it is busy."""
        jobs = (self.redraws, self.mentions, self._deletions)
        if not all(job.idle for job in jobs):
            return False
        for job in jobs:
            job.close()
        return True

    async def _discard(self, *message_ids: int | None, **changes: Any) -> None:
        """Notes that these are to be deleted, together with other `changes` to the posts."""
        to_delete = (*self._loaded.posts.to_delete, *filter(None, message_ids))
        await self._loaded.remember(to_delete=to_delete, **changes)
        if to_delete:
            self._deletions.request()

    async def _delete_old(self) -> None:
        loaded = self._loaded
        for message_id in loaded.posts.to_delete:
            await self._channel.pacer.turn()
            with self._channel.giving_up_if_refused():
                await self._channel.delete(message_id)
            left = tuple(other for other in loaded.posts.to_delete if other != message_id)
            await loaded.remember(to_delete=left)

    async def _redraw(self) -> None:
        loaded = self._loaded
        if loaded.over and loaded.posts.board_id is None:
            return
        is_final, drawing = loaded.over, self._draw()
        if drawing.screen.fingerprint != self._drawn:
            token = self._live_token()
            if token is None and await self._channel.pacer.turn():
                is_final, drawing = loaded.over, self._draw()
            self._drawn = None
            try:
                if not await (self._edit_by(token, drawing) if token else self._send(drawing)):
                    self.redraws.request()
                    return
            except discord.HTTPException as error:
                if error.code not in NO_ACCESS:
                    raise
                await self._on_no_access()
                return
            self._drawn = None if self._should_move() else drawing.screen.fingerprint
        drawing.on_shown()
        if is_final:
            await loaded.remember(board_id=None)

    def _live_token(self) -> Token | None:
        token = self._token
        is_for_this = token and token.message_id == self._loaded.posts.board_id
        return (
            token if token and is_for_this and token.is_live and not self._should_move() else None
        )

    def _should_move(self) -> bool:
        board_id = self._loaded.posts.board_id
        if not (board_id and self._may_post):
            return False
        age = discord.utils.utcnow() - discord.utils.snowflake_time(board_id)
        too_old = age.total_seconds() > _REPOST_AFTER_SECONDS and not self._loaded.over
        return self._move_down or too_old

    # Each of these returns False if the board has to be tried once more, in the next way.

    async def _edit_by(self, token: Token, drawing: Drawing) -> bool:
        try:
            await token.show(drawing.screen)
        except FAILURES as error:
            log.debug("The token of the board of %s failed: %s", self._loaded, cause(error))
            if self._token is token:
                self._token = None
            return False
        return True

    async def _send(self, drawing: Drawing) -> bool:
        board_id = self._loaded.posts.board_id
        can_edit = board_id is not None and self._editable
        try:
            if board_id and can_edit and not self._should_move():
                return await self._edit(drawing, board_id)
            return await self._post(drawing, board_id)
        except discord.HTTPException as error:
            if not (can_edit and error.code in NO_ACCESS and self._may_post):
                raise
            self._may_post = False  # editing needs fewer permissions, so it may still work
            return False

    async def _edit(self, drawing: Drawing, board_id: int) -> bool:
        try:
            await self._channel.edit(board_id, drawing.screen)
        except discord.HTTPException as error:
            if error.code not in NOT_EDITABLE:
                raise
            self._editable = False
            return False
        return True

    async def _post(self, drawing: Drawing, old_id: int | None) -> bool:
        if old_id:
            # After a kill the send is then repeated, which tells us the id of the new board.
            await self._loaded.remember(board_is_moving=True)
        message = await self._channel.send(drawing.screen, f"board after {old_id}")
        self._move_down, self._editable, self._may_post = False, True, True
        self.posted.set()
        await self._discard(old_id, board_id=message.id, board_is_moving=False)
        # Discord answers a repeated send with its earlier message.
        return _texts(discord.ui.LayoutView.from_message(message)) == _texts(drawing.screen.view)

    async def _on_no_access(self) -> None:
        """During an outage the refusal may be part of it, and ends nothing."""
        if self._loaded.over:
            await self._loaded.remember(board_id=None)
        elif self._loaded.can_play:
            try:
                await self._call_off()
            except Unavailable as error:  # the next redraw tries again
                log.warning("Could not call %s off: %s", self._loaded, error)


def _texts(view: discord.ui.LayoutView | discord.ui.View) -> list[str]:
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]
