"""Whether people have written below a message of ours, found out with no intent.

Each interaction names the last message of its channel, though not its author. So the bot's own
messages are noted as they are sent, and any other is taken for somebody's. When there has been no
interaction for a while, the channel itself is fetched.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery.requests import FAILURES, Pacer, request_timeout
from bot.tasks import Tasks

_OWN_REMEMBERED = 200  # A full tournament sends fewer between two presses.
_FRESH_SECONDS = 5  # For so long after learning a channel's last message, it is not fetched.
_LOOK_SECONDS = 1  # The longest that anything waits for a channel to be fetched.


class Chat:
    """What is known of one channel. Nothing is assumed about messages older than this object."""

    def __init__(self) -> None:
        self._own: deque[int] = deque(maxlen=_OWN_REMEMBERED)
        self._last = discord.utils.time_snowflake(discord.utils.utcnow(), high=True)
        self._own.append(self._last)
        self._written_before = 0  # The latest message by somebody else, apart from `_last`.
        self.looked_at = time.monotonic()

    def note_own(self, message_id: int) -> None:
        self._own.append(message_id)

    def note_last(self, message_id: int) -> None:
        if message_id > self._last:
            self._written_before, self._last = self._written, message_id

    def has_buried(self, message_id: int) -> bool:
        return self._written > message_id

    @property
    def _written(self) -> int:
        """The latest message by somebody else. A press can name ours before we learn its id."""
        return self._written_before if self._last in self._own else self._last


class Chats:
    """Follows a channel for as long as a board holds its `Chat`."""

    def __init__(self, client: discord.Client, pacer: Pacer, tasks: Tasks) -> None:
        self._client = client
        self._pacer = pacer
        self._tasks = tasks
        self._followed: WeakValueDictionary[int, Chat] = WeakValueDictionary()
        # discord.py drops an interaction's channel for its cached one, whose last message is stale.
        parsers = client._connection.parsers
        parsers["INTERACTION_CREATE"] = partial(self._read, parsers["INTERACTION_CREATE"])

    def follow(self, channel_id: int) -> Chat:
        return self._followed.setdefault(channel_id, Chat())

    def note_own(self, channel_id: int, message_id: int) -> None:
        if chat := self._followed.get(channel_id):
            chat.note_own(message_id)

    def has_buried(self, channel_id: int, message_id: int) -> bool:
        chat = self._followed.get(channel_id)
        return chat is not None and chat.has_buried(message_id)

    async def look(self, channel_id: int) -> None:
        """Fetches a followed channel's last message. It gives up if Discord is busy or failing."""
        chat = self._followed.get(channel_id)
        if chat is None or time.monotonic() - chat.looked_at < _FRESH_SECONDS:
            return
        if self._pacer.delay() == 0:
            chat.looked_at = time.monotonic()
            # Cancelling a request can upset discord.py's rate limits, so a slow one runs on.
            if fetching := self._tasks.start(self._fetch(channel_id, chat), "looking for chat"):
                await asyncio.wait([fetching], timeout=_LOOK_SECONDS)

    async def _fetch(self, channel_id: int, chat: Chat) -> None:
        await self._pacer.wait_for_rate_limit()
        with suppress(*FAILURES):
            async with request_timeout():
                channel = await self._client.http.get_channel(channel_id)
            chat.note_last(_last_message_in(channel))

    def _read(self, parse: Callable[[Any], None], interaction: Any) -> None:
        channel = interaction.get("channel", {})
        if chat := self._followed.get(int(channel.get("id", 0))):
            chat.note_last(_last_message_in(channel))
            chat.looked_at = time.monotonic()
        parse(interaction)


def _last_message_in(channel: Any) -> int:
    return int(channel.get("last_message_id") or 0)
