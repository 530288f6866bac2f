"""Requests to one channel, on behalf of one game or tournament."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Protocol

import discord

from bot.delivery.reply import NO_PINGS
from bot.delivery.requests import Pacer, cause, request_timeout, worth_retrying
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen

log = logging.getLogger(__name__)

# Discord's error codes.
NOT_EDITABLE = {10008, 30046, 50083}  # message deleted, too old to edit, thread archived
# Channel deleted, not allowed, thread locked, or a thread that even a new message does not reopen.
NO_ACCESS = {10003, 10004, 50001, 50013, 160005, 50083}


class Place(Protocol):
    """Where to post, and the language of whoever brings that about."""

    @property
    def guild_id(self) -> int: ...
    @property
    def channel_id(self) -> int: ...
    @property
    def language(self) -> str: ...


class Channel:
    """Callers wait for `pacer` before each request, and then draw from the latest state."""

    def __init__(
        self,
        client: discord.Client,
        pacer: Pacer,
        language: Callable[[], Language],
        channel_id: int,
        subject: str,
    ) -> None:
        """`subject` is like "game 7"."""
        self.pacer = pacer
        self.subject = subject
        self._language = language
        self._channel = client.get_partial_messageable(channel_id)

    @property
    def lang(self) -> Language:
        """It can change during a game, with the server's settings."""
        return self._language()

    async def send(
        self, screen: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> discord.Message:
        """Discord answers a repeat of the same `purpose` with the message that it already has."""
        nonce = sha256(f"{self._channel.id} {self.subject} {purpose}".encode()).hexdigest()
        async with request_timeout():
            return await self._channel.send(
                **screen.fields, nonce=nonce[:25], allowed_mentions=pings
            )

    async def edit(self, message_id: int, screen: Screen) -> None:
        async with request_timeout():
            message = self._channel.get_partial_message(message_id)
            await message.edit(**screen.fields, allowed_mentions=NO_PINGS)

    async def delete(self, message_id: int) -> None:
        async with request_timeout():
            await self._channel.get_partial_message(message_id).delete()

    @contextmanager
    def giving_up_if_refused(self) -> Iterator[None]:
        """For a mention or a deletion, which no game depends on. Temporary failures still raise."""
        try:
            yield
        except discord.HTTPException as error:
            if worth_retrying(error):
                raise
            log.info("A request for %s was refused: %s", self.subject, cause(error))


def pinging(user_ids: Iterable[int] = (), role_ids: Iterable[int] = ()) -> discord.AllowedMentions:
    users, roles = ([discord.Object(n) for n in ids] for ids in (user_ids, role_ids))
    return discord.AllowedMentions(everyone=False, users=users, roles=roles)
