"""Lets discord.py read the channels that Discord describes only in part.

Of a channel that the bot cannot see, Discord promises only the id, type, position and parent.
An interaction's channel may be as sparse. discord.py requires more, and an event that it cannot
read ends the process. It has no public hook that runs before that, so this wraps its parsers.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import discord

Payload = dict[str, Any]

_REQUIRED = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0, "permission_overwrites": ()}
_THREAD_TYPES = (10, 11, 12)
_REQUIRED_OF_A_THREAD = _REQUIRED | {
    **dict.fromkeys(("parent_id", "owner_id", "message_count", "member_count"), 0),
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
}
_CHANNELS_IN: dict[str, Callable[[Payload], Iterable[Payload]]] = {
    "GUILD_CREATE": lambda guild: guild.get("channels", ()),
    "CHANNEL_CREATE": lambda channel: [channel],
    "CHANNEL_UPDATE": lambda channel: [channel],
    "INTERACTION_CREATE": lambda interaction: [interaction.get("channel", {})],
}


def accept_hidden_channels(client: discord.Client) -> None:
    parsers = client._connection.parsers
    for event in _CHANNELS_IN:
        parsers[event] = partial(_fill_in_and_parse, event, parsers[event])


def _fill_in_and_parse(event: str, parse: Callable[[Payload], None], payload: Payload) -> None:
    for channel in _CHANNELS_IN[event](payload):
        required = _REQUIRED_OF_A_THREAD if channel.get("type") in _THREAD_TYPES else _REQUIRED
        for field, blank in required.items():
            if channel.get(field) is None:
                channel[field] = blank
    parse(payload)
