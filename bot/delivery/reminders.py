"""Mentions the person whose turn it is, once, and takes the mention away when the turn is over."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import discord

from bot.delivery.channels import TableChannel
from bot.delivery.hands import Hands
from bot.delivery.redraws import Redraws
from bot.delivery.requests import cause, worth_retrying
from bot.screens import board as screens
from bot.tables.loaded import LoadedTable
from bot.tasks import Tasks
from db import preferences

log = logging.getLogger(__name__)


class Reminder:
    """A reminder that Discord refuses is given up. That never affects the game."""

    def __init__(
        self,
        loaded: LoadedTable,
        channel: TableChannel,
        hands: Hands,
        tasks: Tasks,
        on_idle: Callable[[], None],
    ) -> None:
        name = f"the reminder of game {loaded.table.id}"
        self.redraws = Redraws(name, self._update, on_idle, tasks)
        self._loaded = loaded
        self._channel = channel
        self._hands = hands

    async def _update(self) -> None:
        loaded, channel = self._loaded, self._channel
        if loaded.posts.reminder_id and loaded.posts.reminder_turn != loaded.clock.wait.timed_turn:
            await channel.pacer.turn()
            with self._giving_up_if_refused():
                await channel.delete(loaded.posts.reminder_id)
            await channel.remember(reminder_id=None)
        if user_id := self._whom():
            turn, message_id = loaded.clock.wait.timed_turn, None
            if (await preferences.load(channel.db.lookups, user_id)).reminders:
                await channel.pacer.turn()
                if turn != loaded.clock.wait.timed_turn:
                    return  # the turn has passed meanwhile
                message_id = await self._send(user_id, f"reminder {turn}")
            await channel.remember(reminder_id=message_id, reminder_turn=turn)

    async def _send(self, user_id: int, purpose: str) -> int | None:
        picture = screens.reminder(self._channel.lang, self._loaded.table.id, user_id)
        ping = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)])
        with self._giving_up_if_refused():
            return (await self._channel.send(picture, purpose, ping)).id
        return None

    def _whom(self) -> int | None:
        """Someone whose hand cannot be redrawn is reminded at once."""
        loaded = self._loaded
        user_id = loaded.table.in_turn
        if user_id is None or loaded.clock.wait.timed_turn in (None, loaded.posts.reminder_turn):
            return None
        if loaded.posts.reminder_id:
            return None  # the last turn's is deleted first
        return user_id if loaded.clock.reminded or not self._hands.of(loaded, user_id) else None

    @contextmanager
    def _giving_up_if_refused(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if worth_retrying(error):
                raise
            log.info("A reminder of game %d was refused: %s", self._loaded.table.id, cause(error))
