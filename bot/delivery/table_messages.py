"""A shared table's messages in its channel: its board, the reminder of a turn, and invitations."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.delivery.boards import Board
from bot.delivery.channels import Channel, pinging
from bot.delivery.hands import Hands
from bot.delivery.redraws import Redraws
from bot.screens.game import board as screens
from bot.screens.kit.layout import Screen
from bot.screens.kit.markup import role_mention, user_mentions
from bot.tables.loaded import LoadedTable
from db import preferences
from db.connection import Unavailable
from db.play import games
from engine.table.actions import CallOff
from engine.table.model import Ending
from engine.table.view import table_view

log = logging.getLogger(__name__)


class TableMessages:
    def __init__(
        self, loaded: LoadedTable, channel: Channel, hands: Hands, on_finished: Callable[[], None]
    ) -> None:
        """`on_finished` is called when the table is closed and its messages show it."""
        self._loaded = loaded
        self._channel = channel
        self._hands = hands
        self._tables = hands.tables
        self._on_finished = on_finished
        self._nonce = 0
        self._invited: set[int] = set()
        self.board = Board(self, channel, hands.tasks, self._on_idle)
        name = f"the reminder of {channel.subject}"
        self.reminder = Redraws(name, self._update_reminder, self._on_idle, hands.tasks)

    def renew_menus(self, nonce: int) -> None:
        """Call it whenever one of the lobby's menus is used, even if the choice is refused."""
        self._nonce = nonce
        self.board.redraws.request()

    async def invite(self, host: str, target_id: int, *, is_role: bool) -> bool:
        """False if that member or role has been invited to this table already."""
        if target_id in self._invited:
            return False
        mention = role_mention(target_id) if is_role else user_mentions(target_id)
        picture = screens.invitation(self._channel.lang, self._loaded.table.id, host, mention)
        ping = pinging(role_ids=[target_id]) if is_role else pinging([target_id])
        await self._channel.pacer.turn()
        await self._channel.send(picture, f"invitation {target_id}", ping)
        self._invited.add(target_id)
        return True

    # What the board needs to know.

    @property
    def board_id(self) -> int | None:
        return self._loaded.posts.board_id

    @property
    def board_is_moving(self) -> bool:
        return self._loaded.posts.board_is_moving

    @property
    def over(self) -> bool:
        return self._loaded.table.ending is not None

    def picture(self) -> tuple[Screen, Callable[[], None]]:
        loaded, clock = self._loaded, self._loaded.clock
        view = table_view(loaded.table, None, clock.deadline(self._tables.now()))
        picture = screens.board(self._channel.lang, view, self._hands.emojis.faces, self._nonce)
        return picture, lambda: self._tables.shown(loaded, clock)

    async def remember_board(self, message_id: int | None, *, moving: bool = False) -> None:
        await self._remember(board_id=message_id, board_is_moving=moving)

    async def channel_lost(self) -> None:
        """While the clock is stopped the refusal may be part of an outage, and ends nothing."""
        if self._loaded.clock.running:
            try:
                await self._tables.act(self._loaded, CallOff(Ending.CHANNEL_LOST))
            except Unavailable as error:
                log.warning("Game %d waits for the database: %s", self._loaded.table.id, error)

    # The reminder mentions the person in turn once, and is deleted when their turn is over.

    async def _update_reminder(self) -> None:
        loaded, channel = self._loaded, self._channel
        if loaded.posts.reminder_id and loaded.posts.reminder_turn != loaded.clock.wait.timed_turn:
            await channel.pacer.turn()
            with channel.giving_up_if_refused():
                await channel.delete(loaded.posts.reminder_id)
            await self._remember(reminder_id=None)
        if user_id := self._to_remind():
            turn, message_id = loaded.clock.wait.timed_turn, None
            if (await self._tables.db.look_up(preferences.load, user_id)).reminders:
                await channel.pacer.turn()
                if turn != loaded.clock.wait.timed_turn:
                    return  # the turn has passed meanwhile
                with channel.giving_up_if_refused():
                    picture = screens.reminder(channel.lang, loaded.table.id, user_id)
                    sent = await channel.send(picture, f"reminder {turn}", pinging([user_id]))
                    message_id = sent.id
            await self._remember(reminder_id=message_id, reminder_turn=turn)

    def _to_remind(self) -> int | None:
        """Someone whose hand cannot be redrawn is reminded at once."""
        loaded = self._loaded
        user_id = loaded.table.in_turn
        if user_id is None or loaded.clock.wait.timed_turn in (None, loaded.posts.reminder_turn):
            return None
        if loaded.posts.reminder_id:
            return None  # the last turn's is deleted first
        is_due = loaded.clock.reminded or not self._hands.can_reach(loaded, user_id)
        return user_id if is_due else None

    async def _remember(self, **changes: Any) -> None:
        loaded = self._loaded
        loaded.posts = replace(loaded.posts, **changes)
        with self._channel.even_if_not_stored():
            await self._tables.db.write(games.save_posts, loaded.table.id, loaded.posts)

    def _on_idle(self) -> None:
        if self.over and self.board.redraws.idle and self.reminder.idle:
            self.board.redraws.close()
            self.reminder.close()
            del self.board  # it refers back to this, and the cycle would keep the table in memory
            self._on_finished()
