"""The one answer that an interaction gets, within Discord's three seconds whatever happens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import discord

from bot.delivery.chat import Chats
from bot.delivery.pictures import Pictures, Sent
from bot.delivery.requests import request_timeout
from bot.delivery.tokens import TOKEN_SECONDS, Token
from bot.screens.kit import ids
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen
from bot.tables.problems import Problem
from engine.table.model import DIRECT_MESSAGES, Person
from engine.table.refusal import Refused

_TOO_LATE = (10062, 40060)  # Discord's codes for an expired and for an answered interaction.
_DEFER_AFTER_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class _Webhook:
    """The part of a reply that its tokens keep in memory."""

    interaction: discord.Interaction
    chats: Chats
    pictures: Pictures
    expires_at: float

    def note_own(self, message_id: int) -> None:
        self.chats.note_own(self.interaction.channel_id or 0, message_id)

    def token_of(self, follow_up: discord.WebhookMessage) -> Token:
        self.note_own(follow_up.id)
        edit = partial(self.edit, follow_up.edit)
        return Token(follow_up.id, edit, follow_up.delete, self.send, self.expires_at)

    async def send(self, screen: Screen) -> Token:
        """Sends a private follow-up."""
        return self.token_of(await self.follow_up(screen, ephemeral=True))

    async def follow_up(self, screen: Screen, *, ephemeral: bool) -> discord.WebhookMessage:
        send = partial(self.interaction.followup.send, ephemeral=ephemeral, wait=True)
        return await self.request(screen, lambda shown: send(**shown.to_send))

    async def edit(self, method: Callable[..., Awaitable[Sent]], screen: Screen) -> Sent:
        return await self.request(screen, lambda shown: method(**shown.to_edit))

    async def request(
        self, screen: Screen, make: Callable[[Screen], Awaitable[Sent]], *, is_answer: bool = False
    ) -> Sent:
        channel_id = self.interaction.channel_id or 0
        return await self.pictures.send(screen, channel_id, make, is_answer=is_answer)


class Reply:
    """Defers by itself when the answer takes long. After that, answers go out as edits."""

    def __init__(
        self,
        interaction: discord.Interaction,
        lang: Language,
        chats: Chats,
        pictures: Pictures,
        now: float,
        *,
        public: bool,
    ) -> None:
        """`public` applies to a command's answer. A press is never answered in public."""
        self.interaction = interaction
        self.lang = lang
        # `interaction.response` would make a reference cycle, and tokens keep interactions for
        # long enough that only a full garbage collection could free them.
        self.response = discord.InteractionResponse(interaction)
        # An interaction can come from a server that the bot is not in: through a user's own
        # install, or through a server's install that lacks the bot scope.
        guild = interaction.client.get_guild(interaction.guild_id or 0)
        self.person = Person(
            interaction.user.id,
            interaction.user.display_name,
            guild.id if guild else DIRECT_MESSAGES,
            interaction.channel_id or 0,
            lang.code,
        )
        message = interaction.message
        self.pressed_id = message.id if message else None
        self.on_private_message = bool(message and message.flags.ephemeral)
        self.on_plain_message = bool(message and message.content)
        self.data = cast(dict[str, Any], interaction.data)
        self.control: ids.Control | None = None  # What was pressed, once it has been decoded.
        self.game_id: int | None = None  # For the log.
        self.answered = False
        self.was_not_stored = False  # For the metrics: the answer says that the database failed.
        self._private = not public
        self.expires_at = now + TOKEN_SECONDS
        self._webhook = _Webhook(interaction, chats, pictures, self.expires_at)
        self._deferred_publicly = False
        self._has_placeholder = False  # "Thinking" is shown, and the next message replaces it.
        self._deferral: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()  # A board can be posted while the answer is sent.
        self._defer_timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    @property
    def sends_publicly(self) -> bool:
        return not self._private

    @property
    def typed(self) -> str | None:
        """What was entered in a form's one field. None unless a form was submitted."""
        if self.interaction.type is not discord.InteractionType.modal_submit:
            return None
        return str(self.data["components"][0]["component"]["value"]).strip()

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(self.data.get("values", ()))

    @property
    def nonce(self) -> int:
        """For the menus of the answer."""
        return ids.nonce(self.interaction.id)

    @property
    def subject(self) -> str:
        """What is being answered, for the log. An id's arguments could tell of a hand."""
        what = self.data.get("custom_id", "").partition(":")[0] or f"/{self.data.get('name')}"
        game = f" of game {self.game_id}" if self.game_id else ""
        return f"{what!r}{game} in server {self.person.guild_id}"

    def make_private(self) -> None:
        """For a public command that turns out to have an answer for its user alone."""
        self._private = True

    def keep_pressed_message(self) -> None:
        """Makes `show` send a new message, as it does for a press on a public one."""
        self.on_private_message = False

    async def acknowledge(self) -> None:
        """Shows nothing yet. A press needs no more than this."""
        async with self._one_at_a_time:
            if not self.answered:
                self._defer()
            await self._claim()

    async def send(self, screen: Screen) -> Token:
        """Sends a new message."""
        async with self._answering() as first:
            if first:
                return self._token(
                    (await self._respond(screen, ephemeral=self._private)).message_id
                )
            if self._deferred_publicly and self._private:
                await self._drop_placeholder()
            if self._has_placeholder:
                original = await self._webhook.edit(self.interaction.edit_original_response, screen)
                self._has_placeholder = False
                return self._token(original.id)
            return await self._webhook.send(screen)

    async def post(self, screen: Screen) -> Token | None:
        """Sends a public message. If Discord makes it private, deletes it and returns None."""
        if self.pressed_id:
            await self.acknowledge()
        async with self._answering() as first:
            if first:
                sent = await self._respond(screen, ephemeral=False)
                token, is_private = self._token(sent.message_id), sent.is_ephemeral()
            else:
                await self._drop_placeholder()
                message = await self._webhook.follow_up(screen, ephemeral=False)
                token, is_private = self._webhook.token_of(message), message.flags.ephemeral
            if is_private:
                await token.delete()
        return None if is_private else token

    async def update(self, screen: Screen) -> Token:
        """Redraws the message that was pressed."""
        async with self._answering() as first:
            edit = self.response.edit_message if first else self.interaction.edit_original_response
            await self._webhook.request(screen, lambda s: edit(**s.to_edit), is_answer=first)
        return self.token_of_pressed()

    async def show(self, screen: Screen) -> Token:
        """In place of a private message that was pressed, and otherwise as a new one."""
        return await (self.update(screen) if self.on_private_message else self.send(screen))

    async def ask(self, form: discord.ui.Modal) -> None:
        """Opens a form. Raises `Refused` after a deferral, as a form must be the first answer."""
        async with self._answering() as first:
            if not first:
                raise Refused(Problem.TOO_SLOW)
            await self.response.send_modal(form)

    def token_of_pressed(self) -> Token:
        """Valid once the press has been acknowledged or its message updated."""
        return self._token(self.pressed_id)

    def hold_pressed(self) -> Token | None:
        """Starts to acknowledge the press, so that its token goes on editing the pressed message.

        Returns None if the interaction was already answered; its token then belongs to that answer.
        """
        if not self.answered:
            self._defer_timer.cancel()
            self._defer()
        return self.token_of_pressed() if self.deferred else None

    def close(self) -> None:
        self._defer_timer.cancel()

    async def _respond(
        self, screen: Screen, *, ephemeral: bool
    ) -> discord.InteractionCallbackResponse:
        send = partial(self.response.send_message, ephemeral=ephemeral)
        return await self._webhook.request(screen, lambda s: send(**s.to_send), is_answer=True)

    def _token(self, message_id: int | None) -> Token:
        assert message_id
        interaction = self.interaction
        if message_id != self.pressed_id:
            self._webhook.note_own(message_id)
        interaction.message = (
            None  # A token lives for minutes, and the message is most of its size.
        )
        return Token(
            message_id,
            partial(self._webhook.edit, interaction.edit_original_response),
            interaction.delete_original_response,
            self._webhook.send,
            self.expires_at,
            self._deferral,
        )

    async def _drop_placeholder(self) -> None:
        """Discord gives the first follow-up the placeholder's visibility.

        So the placeholder is filled and deleted first, and the follow-up can choose its own.
        """
        if self._has_placeholder:
            await self.interaction.edit_original_response(content="…")
            await self.interaction.delete_original_response()
            self._has_placeholder = False

    def _defer(self) -> None:
        async def defer() -> None:
            async with request_timeout():
                await self.response.defer(
                    ephemeral=not self._deferred_publicly, thinking=self.pressed_id is None
                )

        self.answered, self._deferred_publicly = True, not self._private
        self._has_placeholder = self.pressed_id is None
        self._deferral = asyncio.create_task(defer())

    @asynccontextmanager
    async def _answering(self) -> AsyncIterator[bool]:
        """Yields whether this is the first answer. A rejected answer does not count."""
        async with self._one_at_a_time:
            first = await self._claim()
            try:
                async with request_timeout():
                    yield first
            except discord.HTTPException as error:
                if first and error.status < 500 and error.code not in _TOO_LATE:
                    self.answered = False
                raise

    async def _claim(self) -> bool:
        """Returns True if the caller is to give the first answer, and otherwise waits for it."""
        self._defer_timer.cancel()
        first, self.answered = not self.answered, True
        if self._deferral:
            await self._deferral
        return first
