"""Posting, editing and deleting a table's messages in its channel."""

import logging
from dataclasses import replace
from hashlib import sha256
from typing import Any, cast

import discord

from bot.delivery.reply import NO_PINGS
from bot.delivery.requests import Pacer, request_timeout
from bot.screens.language import Language
from bot.screens.layout import Screen
from bot.tables.loaded import LoadedTable
from db import games
from db.database import Database, Unavailable

log = logging.getLogger(__name__)

# Discord's error codes.
NOT_EDITABLE = {10008, 30046, 50083}  # message deleted, too old to edit, thread archived
NO_ACCESS = {10003, 10004, 50001, 50013, 160005}  # channel deleted, not allowed, thread locked


class TableChannel:
    """Callers wait for `pacer` before each request, and then draw from the latest state."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        pacer: Pacer,
        loaded: LoadedTable,
        lang: Language,
    ) -> None:
        self.pacer = pacer
        self.lang = lang
        self.db = db
        self._loaded = loaded
        self._channel = client.get_partial_messageable(loaded.table.channel_id)

    async def send(
        self, picture: Screen, purpose: str, pings: discord.AllowedMentions = NO_PINGS
    ) -> discord.Message:
        """Discord answers a repeat of the same `purpose` with the message that it already has."""
        nonce = sha256(f"{self._channel.id} {self._loaded.table.id} {purpose}".encode()).hexdigest()
        view = cast(discord.ui.View, picture)  # its types allow content only beside this class
        async with request_timeout():
            return await self._channel.send(
                picture.content, view=view, nonce=nonce[:25], allowed_mentions=pings
            )

    async def edit(self, message_id: int, picture: Screen) -> None:
        async with request_timeout():
            message = self._channel.get_partial_message(message_id)
            await message.edit(view=picture, allowed_mentions=NO_PINGS)

    async def delete(self, message_id: int) -> None:
        async with request_timeout():
            await self._channel.get_partial_message(message_id).delete()

    async def remember(self, **changes: Any) -> None:
        """Changes the table's `Posts`, in memory even if the database refuses."""
        loaded = self._loaded
        loaded.posts = replace(loaded.posts, **changes)
        try:
            await games.save_posts(self.db, loaded.table.id, loaded.posts)
        except Unavailable as error:
            log.warning("The messages of game %d are not saved: %s", loaded.table.id, error)
