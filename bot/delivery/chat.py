"""Whether people have written below a message of ours, found out with no intent.

Each interaction names the last message of its channel, though not its author. So the bot's own
messages are noted as they are sent, and any other is taken for somebody's.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

_OWN_REMEMBERED = 200  # more than a full tournament sends between two presses


class Chat:
    """One channel's, from now on. Of an earlier message nothing is assumed."""

    def __init__(self) -> None:
        self._own: deque[int] = deque(maxlen=_OWN_REMEMBERED)
        self._last = discord.utils.time_snowflake(discord.utils.utcnow(), high=True)
        self._own.append(self._last)
        self._written_before = 0  # the latest by somebody else, apart from `_last`

    def note_own(self, message_id: int) -> None:
        self._own.append(message_id)

    def note_last(self, message_id: int) -> None:
        if message_id > self._last:
            self._written_before, self._last = self._written, message_id

    def has_buried(self, message_id: int) -> bool:
        return self._written > message_id

    @property
    def _written(self) -> int:
        """It is worked out late, since a press can name our message before we learn its id."""
        return self._written_before if self._last in self._own else self._last


class Chats:
    """Follows a channel for as long as a board holds its `Chat`."""

    def __init__(self, client: discord.Client) -> None:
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

    def _read(self, parse: Callable[[Any], None], interaction: Any) -> None:
        channel = interaction.get("channel", {})
        if (last := channel.get("last_message_id")) and (
            chat := self._followed.get(int(channel["id"]))
        ):
            chat.note_last(int(last))
        parse(interaction)
