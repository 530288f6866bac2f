"""The public message of a table or a tournament.

It is edited through the token of the latest press on it, which is outside Discord's limit for the
whole bot. Without a live one it is edited through its channel, or else posted again.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from bot.delivery.channels import NO_ACCESS, NOT_EDITABLE, Channel, OutOfReach
from bot.delivery.chat import Chat
from bot.delivery.hands import Hands, live_turn
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, NO_PINGS, cause
from bot.delivery.tokens import Token
from bot.screens.kit.layout import Screen
from bot.tables.loaded import Loaded
from bot.tables.tables import LoadedTable
from db.connection import Unavailable

log = logging.getLogger(__name__)

Game = TypeVar("Game", bound=Loaded[Any, Any])

_REPOST_AFTER_SECONDS = 3600  # from then on Discord rations a message's edits
_BETWEEN_MOVES_SECONDS = 60  # of a board that chat has buried


class Drawing(NamedTuple):
    screen: Screen
    on_shown: Callable[[], None] = lambda: None
    # When what it announces changes, it is posted anew, with the pings.
    announces: str | None = None
    pings: discord.AllowedMentions = NO_PINGS


class Board(ABC, Generic[Game]):
    """Its message's id is forgotten once it shows the end. Until then a restart redraws it."""

    def __init__(self, loaded: Game, channel: Channel, hands: Hands, chat: Chat) -> None:
        self.redraws = Redraws(f"the board of {loaded}", self._redraw, hands.tasks)
        self.mentions = Redraws(f"the mentions of {loaded}", self._mention, hands.tasks)
        self.first_try = asyncio.Event()  # is set once it has been posted, or was out of reach
        self.is_out_of_reach = False
        self._deletions = Redraws(f"the old messages of {loaded}", self._delete_old, hands.tasks)
        self._loaded = loaded
        self.channel = channel
        self._hands = hands
        self._chat = chat
        self._turn: object = None  # the latest for which it has been kept in view
        self._token: Token | None = None
        self._drawn: int | None = None  # the fingerprint of what the board is known to show
        self._move_down = loaded.posts.board_is_moving
        self._editable = True
        self._may_post = True
        if loaded.posts.to_delete:
            self._deletions.request()

    @abstractmethod
    async def _draw(self) -> Drawing:
        """How it stands now."""

    @abstractmethod
    async def _mention(self) -> None:
        """Sends and deletes the messages that call players to it."""

    @abstractmethod
    async def _call_off(self) -> None:
        """The channel is lost."""

    def pressed(self, reply: Reply) -> None:
        """Call it for each press or command in the game, before answering."""
        if reply.pressed_id and reply.pressed_id == self._loaded.posts.board_id:
            self._token = reply.hold_pressed() or self._token
        if self.channel.pressed(reply):
            self.redraws.request()

    def refresh(self, *, at_bottom: bool = False) -> None:
        """Redraws even an unchanged board, which finds out whether it is still there."""
        self._drawn = None
        self._move_down |= at_bottom
        self.redraws.request()

    def keep_in_view(self, shown: LoadedTable) -> None:
        """Moves below the chat when a live turn begins at its table. The hands go below it."""
        turn, board_id = live_turn(shown.table), self._loaded.posts.board_id
        is_new, self._turn = turn != self._turn, turn
        if not (turn and is_new and board_id and self._chat.has_buried(board_id)):
            return
        if _age(board_id) >= _BETWEEN_MOVES_SECONDS:
            self.refresh(at_bottom=True)
            self.redraws.then(self._hands.hold([shown]))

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
            with self.channel.giving_up_if_refused():
                await self._delete(message_id)
            left = tuple(other for other in loaded.posts.to_delete if other != message_id)
            await loaded.remember(to_delete=left)

    async def _delete(self, message_id: int) -> None:
        token = self._token
        if token and token.is_live and token.message_id == message_id:
            self._token = None  # so that a second try goes through the channel
            with suppress(*FAILURES):
                await token.delete()
                return
        await self.channel.turn()
        await self.channel.delete(message_id)

    async def _redraw(self) -> None:
        loaded = self._loaded
        if loaded.over and loaded.posts.board_id is None:
            return
        is_final, drawing = loaded.over, await self._draw()
        if drawing.screen.fingerprint != self._drawn or self._is_news(drawing):
            token = self._live_token(drawing)
            if token is None and await self.channel.turn():
                is_final, drawing = loaded.over, await self._draw()
            self._drawn = None
            try:
                if not await (self._edit_by(token, drawing) if token else self._send(drawing)):
                    self.redraws.request()
                    return
            except OutOfReach:
                self.is_out_of_reach = True
                self.first_try.set()
                if is_final:
                    await loaded.remember(board_id=None)
                return
            except discord.HTTPException as error:
                if error.code not in NO_ACCESS:
                    raise
                await self._on_no_access()
                return
            self._drawn = None if self._should_move(drawing) else drawing.screen.fingerprint
        drawing.on_shown()
        if is_final:
            await loaded.remember(board_id=None)

    def _live_token(self, drawing: Drawing) -> Token | None:
        token = self._token
        is_usable = token and token.is_live and token.message_id == self._loaded.posts.board_id
        return token if is_usable and not self._should_move(drawing) else None

    def _is_news(self, drawing: Drawing) -> bool:
        return drawing.announces != self._loaded.posts.announced

    def _should_move(self, drawing: Drawing) -> bool:
        board_id = self._loaded.posts.board_id
        if self._is_news(drawing):
            return True
        if drawing.screen.content or not (board_id and self._may_post):
            return False  # a plain message has too few edits to be rationed
        too_old = _age(board_id) > _REPOST_AFTER_SECONDS and not self._loaded.over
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
        can_edit = board_id is not None and self._editable and not self._is_news(drawing)
        try:
            if board_id and can_edit and not self._should_move(drawing):
                return await self._edit(drawing, board_id)
            return await self._post(drawing, board_id)
        except OutOfReach:
            if not (can_edit and self._move_down):
                raise
            self._move_down = False  # a token may still edit it where it is
            return False
        except discord.HTTPException as error:
            if not (can_edit and error.code in NO_ACCESS and self._may_post):
                raise
            self._may_post = False  # editing needs fewer permissions, so it may still work
            return False

    async def _edit(self, drawing: Drawing, board_id: int) -> bool:
        try:
            await self.channel.edit(board_id, drawing.screen)
        except (discord.HTTPException, OutOfReach) as error:
            if isinstance(error, discord.HTTPException) and error.code not in NOT_EDITABLE:
                raise
            self._editable = False
            return False
        return True

    async def _post(self, drawing: Drawing, old_id: int | None) -> bool:
        if old_id and not self._loaded.posts.board_is_moving:
            # After a kill the send is then repeated, which tells us the id of the new board.
            await self._loaded.remember(board_is_moving=True)
        pings = drawing.pings if self._is_news(drawing) else NO_PINGS
        sent = await self.channel.send(drawing.screen, f"board after {old_id}", pings)
        self._move_down, self._editable, self._may_post = False, True, True
        self.is_out_of_reach = False
        self.first_try.set()
        # An earlier message that Discord gave back announced something else.
        announced = drawing.announces if sent.is_as_drawn else drawing.announces and "earlier"
        await self._discard(
            old_id, board_id=sent.message_id, board_is_moving=False, announced=announced
        )
        return sent.is_as_drawn

    async def _on_no_access(self) -> None:
        """During an outage the refusal may be part of it, and ends nothing."""
        if self._loaded.over:
            await self._loaded.remember(board_id=None)
        elif self._loaded.can_play:
            try:
                await self._call_off()
            except Unavailable as error:  # the next redraw tries again
                log.warning("Could not call %s off: %s", self._loaded, error)


def _age(message_id: int) -> float:
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message_id)).total_seconds()
