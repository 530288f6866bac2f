"""Requests to one channel, on behalf of one game or tournament."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple, Protocol

import discord

from bot.delivery.chat import Chats
from bot.delivery.reply import Reply
from bot.delivery.requests import NO_PINGS, Pacer, cause, request_timeout, worth_retrying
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


class Spot(NamedTuple):
    """A `Place` that no game has."""

    guild_id: int
    channel_id: int
    language: str


class OutOfReach(Exception):
    """Where the bot is not a member, there is no way to do that until somebody presses."""


class Sent(NamedTuple):
    message_id: int
    is_as_drawn: bool = True  # not if Discord answered a repeated send with an earlier message


class Channel(ABC):
    """Callers wait for their `turn` before each request, and then draw from the latest state."""

    def __init__(self, language: Callable[[], Language], subject: str) -> None:
        """`subject` is like "game 7"."""
        self.subject = subject
        self._language = language

    @property
    def lang(self) -> Language:
        """It can change during a game, with the server's settings."""
        return self._language()

    @abstractmethod
    async def turn(self) -> bool:
        """Returns whether it had to wait."""

    @abstractmethod
    async def send(
        self, screen: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> Sent:
        """`purpose` lets Discord tell a repeated send from a new one."""

    @abstractmethod
    async def edit(self, message_id: int, screen: Screen) -> None: ...

    @abstractmethod
    async def delete(self, message_id: int) -> None: ...

    def pressed(self, reply: Reply) -> bool:
        """Call it for each press or command in the game. True if that is a new way to post."""
        return False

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

    def __init__(
        self,
        language: Callable[[], Language],
        subject: str,
        channel: discord.PartialMessageable,
        pacer: Pacer,
        chats: Chats,
    ) -> None:
        super().__init__(language, subject)
        self._channel = channel
        self._pacer = pacer
        self._chats = chats

    async def turn(self) -> bool:
        return await self._pacer.turn()

    async def send(
        self, screen: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> Sent:
        nonce = sha256(f"{self._channel.id} {self.subject} {purpose}".encode()).hexdigest()
        async with request_timeout():
            message = await self._channel.send(
                **screen.fields, nonce=nonce[:25], allowed_mentions=pings
            )
        self._chats.note_own(self._channel.id, message.id)
        if screen.content:
            return Sent(message.id, message.content == screen.content)
        shown = discord.ui.LayoutView.from_message(message)
        return Sent(message.id, _texts(shown) == _texts(screen.view))

    async def edit(self, message_id: int, screen: Screen) -> None:
        async with request_timeout():
            message = self._channel.get_partial_message(message_id)
            await message.edit(**screen.fields, allowed_mentions=NO_PINGS)

    async def delete(self, message_id: int) -> None:
        async with request_timeout():
            await self._channel.get_partial_message(message_id).delete()


def _texts(view: discord.ui.LayoutView | discord.ui.View) -> list[str]:
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]


def pinging(user_ids: Iterable[int] = (), role_ids: Iterable[int] = ()) -> discord.AllowedMentions:
    users, roles = ([discord.Object(n) for n in ids] for ids in (user_ids, role_ids))
    return discord.AllowedMentions(everyone=False, users=users, roles=roles)
