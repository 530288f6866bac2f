"""A DM, or a channel of a server that the bot is not in. It is reached only through tokens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import discord

from bot.delivery.channels import Channel, OutOfReach, Sent
from bot.delivery.reply import Reply
from bot.delivery.requests import NO_PINGS, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen

_POSTS_A_PRESS = 3  # Discord allows five follow-ups, and the answer itself can need two


class FollowUps(Channel):
    """It posts in answer to the latest press, and edits with the token that posted."""

    def __init__(self, language: Callable[[], Language], subject: str) -> None:
        super().__init__(language, subject)
        self._reply: Reply | None = None
        self._posts_left = 0
        self._tokens: dict[int, Token] = {}  # by message id

    def pressed(self, reply: Reply) -> bool:
        if reply is self._reply:
            return False
        self._reply, self._posts_left = reply, _POSTS_A_PRESS
        return True

    async def turn(self) -> bool:
        return False  # tokens are outside Discord's limit for the whole bot

    async def send(
        self, screen: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> Sent:
        reply = self._reply
        if not (
            reply and self._posts_left and reply.expires_at > discord.utils.utcnow().timestamp()
        ):
            raise OutOfReach
        self._posts_left -= 1
        with _unless_refused():
            token = await reply.post(screen, pings)
        if token is None:
            raise OutOfReach
        self._tokens = {n: old for n, old in self._tokens.items() if old.is_live}
        self._tokens[token.message_id] = token
        return Sent(token.message_id)

    async def edit(self, message_id: int, screen: Screen) -> None:
        token = self._take_token(message_id)
        with _unless_refused():
            await token.show(screen)
        self._tokens[message_id] = token

    async def delete(self, message_id: int) -> None:
        with _unless_refused():
            await self._take_token(message_id).delete()

    def _take_token(self, message_id: int) -> Token:
        """A token that has failed is not used again, since Discord counts that against the bot."""
        token = self._tokens.pop(message_id, None)
        if token is None or not token.is_live:
            raise OutOfReach
        return token


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if worth_retrying(error):
            raise
        raise OutOfReach from None
