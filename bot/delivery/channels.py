"""Requests to one channel, on behalf of one game or tournament."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Protocol

import discord

from bot.delivery.reply import NO_PINGS
from bot.delivery.requests import FAILURES, Pacer, cause, request_timeout, worth_retrying
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen
from db.connection import Unavailable

log = logging.getLogger(__name__)

# Discord's error codes.
NOT_EDITABLE = {10008, 30046, 50083}  # message deleted, too old to edit, thread archived
NO_ACCESS = {10003, 10004, 50001, 50013, 160005}  # channel deleted, not allowed, thread locked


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
        self, picture: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> discord.Message:
        """Discord answers a repeat of the same `purpose` with the message that it already has."""
        nonce = sha256(f"{self._channel.id} {self.subject} {purpose}".encode()).hexdigest()
        async with request_timeout():
            return await self._channel.send(
                **picture.fields, nonce=nonce[:25], allowed_mentions=pings
            )

    async def edit(self, message_id: int, picture: Screen) -> None:
        async with request_timeout():
            message = self._channel.get_partial_message(message_id)
            await message.edit(**picture.fields, allowed_mentions=NO_PINGS)

    async def delete(self, message_id: int) -> None:
        async with request_timeout():
            await self._channel.get_partial_message(message_id).delete()

    async def discard(self, message_id: int) -> None:
        """Deletes a message that does no harm if it stays."""
        await self.pacer.turn()
        with suppress(*FAILURES):
            await self.delete(message_id)

    @contextmanager
    def giving_up_if_refused(self) -> Iterator[None]:
        """For a mention, which the game does not depend on. Temporary failures still raise."""
        try:
            yield
        except discord.HTTPException as error:
            if worth_retrying(error):
                raise
            log.info("A mention for %s was refused: %s", self.subject, cause(error))

    @contextmanager
    def even_if_not_stored(self) -> Iterator[None]:
        """For noting the messages' ids. Memory has them, which serves until a restart."""
        try:
            yield
        except Unavailable as error:
            log.warning("The messages of %s are not saved: %s", self.subject, error)


def pinging(user_ids: Iterable[int] = (), role_ids: Iterable[int] = ()) -> discord.AllowedMentions:
    users, roles = ([discord.Object(n) for n in ids] for ids in (user_ids, role_ids))
    return discord.AllowedMentions(everyone=False, users=users, roles=roles)
