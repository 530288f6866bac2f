"""Editing a message through the interaction that made it or pressed on it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.delivery.requests import request_timeout
from bot.screens.kit.layout import Screen

TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes.


@dataclass(frozen=True, slots=True)
class Token:
    """Edits or deletes one message. An ephemeral message can be reached in no other way."""

    message_id: int
    edit: Callable[[Screen], Awaitable[object]]
    delete_message: Callable[[], Awaitable[None]]
    follow_up: Callable[[Screen], Awaitable["Token"]]
    expires_at: float
    deferral: asyncio.Task[None] | None = None  # The token works only once this has been sent.

    @property
    def is_live(self) -> bool:
        return self.expires_at > discord.utils.utcnow().timestamp()

    async def show(self, screen: Screen) -> None:
        await self._until_usable()
        async with request_timeout():
            await self.edit(screen)

    async def show_below(self, screen: Screen) -> "Token":
        """Sends a new private message. The token that is returned expires when this one does."""
        await self._until_usable()
        async with request_timeout():
            return await self.follow_up(screen)

    async def delete(self) -> None:
        await self._until_usable()
        async with request_timeout():
            await self.delete_message()

    async def _until_usable(self) -> None:
        if self.deferral:
            await asyncio.shield(self.deferral)
