"""Uploads the card pictures as application emojis. The game is playable in text until then."""

import asyncio
import logging

import discord

from bot.art import cards
from bot.delivery.redraws import Redraws
from bot.delivery.requests import request_timeout
from bot.screens.faces import Faces
from bot.tasks import Tasks

log = logging.getLogger(__name__)


def upload_missing(client: discord.Client, faces: Faces, tasks: Tasks) -> None:
    """Works in the background. After a failure it asks again what is there, and goes on."""

    def use(emoji: discord.Emoji) -> None:
        faces.emojis[emoji.name] = discord.PartialEmoji(name=emoji.name, id=emoji.id)

    async def upload() -> None:
        async with request_timeout():
            for emoji in await client.fetch_application_emojis():
                use(emoji)
        missing = [name for name in cards.PICTURED if name not in faces.emojis]
        for name in missing:
            image = await asyncio.to_thread(cards.png, name)
            async with request_timeout():
                use(await client.create_application_emoji(name=name, image=image))
        if missing:
            log.info("Uploaded %d card pictures", len(missing))

    Redraws("the card pictures", upload, lambda: None, tasks).request()
