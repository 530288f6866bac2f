"""Keeps the card pictures uploaded as application emojis. Text takes the place of missing ones."""

import asyncio
import logging
import time

import discord

from bot.art import emojis
from bot.delivery.redraws import Redraws
from bot.delivery.requests import request_timeout
from bot.screens.kit.faces import Faces
from bot.tasks import Tasks

log = logging.getLogger(__name__)

_BETWEEN_REPAIRS_SECONDS = 10 * 60  # Discord may refuse the new upload too.
_BETWEEN_CHECKS_SECONDS = 60 * 60  # No event says that an application's emoji was deleted.


class Emojis:
    def __init__(self, client: discord.Client, tasks: Tasks) -> None:
        self.faces = Faces()
        self._client = client
        self._uploads = Redraws("the card pictures", self._upload, tasks)
        self._refused: set[int] = set()
        self._next_repair_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def upload_missing(self) -> None:
        """Works in the background. After a failure it asks again what is there, and goes on."""
        self._uploads.request()

    def replace(self, refused: set[int]) -> None:
        """Discord refused a message with these emojis. Screens use text until they are replaced."""
        if refused.isdisjoint(emoji.id for emoji in self.faces.emojis.values()):
            return  # The message was drawn before an earlier refusal was noticed.
        log.warning("Discord refused a card picture. Cards are text until it is uploaded again")
        self._refused |= refused
        self.faces.emojis.clear()
        delay = max(0, self._next_repair_at - time.monotonic())
        self._next_repair_at = time.monotonic() + delay + _BETWEEN_REPAIRS_SECONDS
        self._upload_in(delay)

    def _upload_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.upload_missing)

    async def _upload(self) -> None:
        self._upload_in(_BETWEEN_CHECKS_SECONDS)
        async with request_timeout():
            found = await self._client.fetch_application_emojis()
        self.faces.emojis.clear()
        for emoji in found:
            if emoji.id not in self._refused:
                self._use(emoji)
        for emoji in found:
            if emoji.id in self._refused:
                async with request_timeout():
                    await emoji.delete()
        missing = [name for name in emojis.PICTURED if name not in self.faces.emojis]
        for name in missing:
            image = await asyncio.to_thread(emojis.png, name)
            async with request_timeout():
                self._use(await self._client.create_application_emoji(name=name, image=image))
        if missing:
            log.info("Uploaded %d card pictures", len(missing))

    def _use(self, emoji: discord.Emoji) -> None:
        self.faces.emojis[emoji.name] = discord.PartialEmoji(name=emoji.name, id=emoji.id)
