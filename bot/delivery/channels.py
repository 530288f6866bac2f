"""Requests to one channel, on behalf of one game or tournament."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import ClassVar, NamedTuple, Protocol

import discord

from bot.delivery.chat import Chats
from bot.delivery.pictures import Pictures
from bot.delivery.requests import Pacer, cause, request_timeout, worth_retrying
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen

log = logging.getLogger(__name__)

# Discord's error codes.
CHANNEL_DELETED = 10003
# The message is deleted, too old, or another author's, or its thread is archived.
NOT_EDITABLE = {10008, 30046, 50005, 50083}
# The bot has left the server or lacks a permission, or the thread is locked or stays archived.
NO_ACCESS = {CHANNEL_DELETED, 10004, 50001, 50013, 160005, 50083}


class Place(Protocol):
    """Where to post, and the language of whoever brings the post about."""

    @property
    def guild_id(self) -> int: ...
    @property
    def channel_id(self) -> int: ...
    @property
    def language(self) -> str: ...


class Spot(NamedTuple):
    """A `Place` for a message that belongs to no game."""

    guild_id: int
    channel_id: int
    language: str


class OutOfReach(Exception):
    """The bot is not a member there, and cannot make that request until somebody presses."""


class Channel(ABC):
    """Call `wait_for_rate_limit` before each request, and then draw from the latest state."""

    recognises_repeats: ClassVar[bool]  # Discord answers a repeated `send` with the first message.

    def __init__(self, language: Callable[[], Language], subject: str) -> None:
        """`subject` is like "game 7"."""
        self.subject = subject
        self._language = language

    @property
    def lang(self) -> Language:
        """The language can change during a game, with the server's settings."""
        return self._language()

    @abstractmethod
    async def wait_for_rate_limit(self) -> bool:
        """Returns whether it had to wait."""

    @abstractmethod
    async def send(self, screen: Screen, purpose: str) -> int:
        """Returns the message's id. A send with the same `purpose` as another is a repeat of it."""

    @abstractmethod
    async def edit(self, message_id: int, screen: Screen) -> None: ...

    @abstractmethod
    async def delete(self, message_id: int) -> None: ...

    @contextmanager
    def giving_up_if_refused(self) -> Iterator[None]:
        """For a mention or a deletion, which no game depends on. Temporary failures still raise."""
        try:
            with suppress(OutOfReach):
                yield
        except discord.HTTPException as error:
            if worth_retrying(error):
                raise
            log.info("A request for %s was refused: %s", self.subject, cause(error))


class MemberChannel(Channel):
    """A channel of a server that the bot is in."""

    recognises_repeats = True

    def __init__(
        self,
        language: Callable[[], Language],
        subject: str,
        channel: discord.PartialMessageable,
        pacer: Pacer,
        chats: Chats,
        pictures: Pictures,
    ) -> None:
        super().__init__(language, subject)
        self._channel = channel
        self._pacer = pacer
        self._chats = chats
        self._pictures = pictures

    async def wait_for_rate_limit(self) -> bool:
        return await self._pacer.wait_for_rate_limit()

    async def send(self, screen: Screen, purpose: str) -> int:
        await self._chats.look(self._channel.id)  # Our message would hide any chat above it.
        nonce = sha256(f"{self._channel.id} {self.subject} {purpose}".encode()).hexdigest()
        async with request_timeout():
            message = await self._pictures.send(
                screen,
                self._channel.id,
                lambda s: self._channel.send(**s.to_send, nonce=nonce[:25]),
            )
        self._chats.note_own(self._channel.id, message.id)
        return message.id

    async def edit(self, message_id: int, screen: Screen) -> None:
        message = self._channel.get_partial_message(message_id)
        async with request_timeout():
            await self._pictures.send(screen, self._channel.id, lambda s: message.edit(**s.to_edit))

    async def delete(self, message_id: int) -> None:
        async with request_timeout():
            await self._channel.get_partial_message(message_id).delete()
