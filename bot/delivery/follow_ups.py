"""A DM, or a channel of a server that the bot is not in. It is reached only through tokens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import discord

from bot.delivery.channels import Channel, OutOfReach
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen

_POSTS_A_PRESS = 3  # Discord allows five follow-ups, and the answer itself can need two.


class NotPosted(OutOfReach):
    """Discord refused a follow-up, or showed it only to the person whose press it answered."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class FollowUps(Channel):
    """Posts in answer to the latest press, and edits a message with the token that posted it."""

    recognises_repeats = False

    def __init__(self, language: Callable[[], Language], subject: str) -> None:
        super().__init__(language, subject)
        self._reply: Reply | None = None
        self._posts_left = 0
        self._tokens: dict[int, Token] = {}  # By message id.

    def pressed(self, reply: Reply) -> bool:
        """Returns False if it has heard of this press before."""
        if reply is self._reply:
            return False
        self._reply, self._posts_left = reply, _POSTS_A_PRESS
        return True

    async def wait_for_rate_limit(self) -> bool:
        return False  # Tokens are outside Discord's limit for the whole bot.

    async def send(self, screen: Screen, purpose: str) -> int:
        reply = self._reply
        if not (
            reply and self._posts_left and reply.expires_at > discord.utils.utcnow().timestamp()
        ):
            raise OutOfReach
        self._posts_left -= 1
        try:
            with _unless_refused(NotPosted(reply)):
                token = await reply.post(screen)
        except FAILURES:
            self._posts_left += 1  # Discord is failing, and the post will be tried again.
            raise
        if token is None:
            raise NotPosted(reply)
        self._tokens = {n: old for n, old in self._tokens.items() if old.is_live}
        self._tokens[token.message_id] = token
        return token.message_id

    async def edit(self, message_id: int, screen: Screen) -> None:
        token = self._take_token(message_id)
        with _unless_refused(OutOfReach()):
            await token.show(screen)
        self._tokens[message_id] = token

    async def delete(self, message_id: int) -> None:
        with _unless_refused(OutOfReach()):
            await self._take_token(message_id).delete()

    def _take_token(self, message_id: int) -> Token:
        """A token that has failed is not used again, since Discord counts that against the bot."""
        token = self._tokens.pop(message_id, None)
        if token is None or not token.is_live:
            raise OutOfReach
        return token


@contextmanager
def _unless_refused(instead: OutOfReach) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if worth_retrying(error):
            raise
        raise instead from None
