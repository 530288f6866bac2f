"""Keeps the commands that Discord has equal to ours, in every language."""

import asyncio
import logging
from hashlib import sha256
from typing import Any

import discord
import orjson
from discord import app_commands
from discord.app_commands import TranslationContextLocation
from discord.ext import tasks
from discord.http import Route

from bot.delivery.requests import FAILURES, cause, request_timeout
from bot.screens.kit.language import ENGLISH, language_of
from db import commands
from db.connection import Unavailable
from db.database import Database

log = logging.getLogger(__name__)

Payload = dict[str, Any]

_RETRY_MINUTES = 10

# Discord's types of command. It makes an Entry Point itself when Activities are turned on.
_SLASH = 1
_ENTRY_POINT = 4


class Translator(app_commands.Translator):
    """A slash command keeps its English name, which is how the screens and the manual call it.

    The name of a command in a user's menu is translated, like the rest of that menu.
    """

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        lang = language_of(locale.value)
        is_name = context.location is TranslationContextLocation.command_name
        if lang is ENGLISH or (is_name and isinstance(context.data, app_commands.Command)):
            return None
        return lang.say(string.message)


class CommandSync:
    """Works in the background, since the commands that Discord already has do for playing.

    It makes its own requests, because discord.py's `sync` leaves out an Entry Point command, and
    Discord refuses a list without it.
    """

    def __init__(self, tree: app_commands.CommandTree, db: Database) -> None:
        self.ids: dict[str, int] = {}  # of the slash commands by name, once Discord has told us
        self._tree = tree
        self._db = db

    def start(self) -> None:
        self._task = self._try_to_sync.start()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    @tasks.loop(minutes=_RETRY_MINUTES)
    async def _try_to_sync(self) -> None:
        try:
            await self._sync()
            self._try_to_sync.stop()
        except (*FAILURES, Unavailable) as error:
            log.warning(
                "The commands could not be synced (%s). Trying again in %d minutes",
                cause(error),
                _RETRY_MINUTES,
            )

    async def _sync(self) -> None:
        tree = self._tree
        ours = [await c.get_translated_payload(tree, Translator()) for c in tree.get_commands()]
        theirs = await self._fetch()
        if _digest(ours, theirs) != await self._db.look_up(commands.digest):
            entry_points = [command for command in theirs if command["type"] == _ENTRY_POINT]
            await self._request("PUT", json=ours + entry_points)
            log.info("Synced the commands")
            await self._db.write(commands.save_digest, _digest(ours, await self._fetch()))

    async def _fetch(self) -> list[Payload]:
        theirs = await self._request("GET", params={"with_localizations": "true"})
        self.ids = {c["name"]: int(c["id"]) for c in theirs if c["type"] == _SLASH}
        return theirs

    async def _request(self, method: str, **options: Any) -> list[Payload]:
        client = self._tree.client
        route = Route(method, "/applications/{id}/commands", id=client.application_id)
        async with request_timeout():
            return list(await client.http.request(route, **options))


def _digest(ours: list[Payload], theirs: list[Payload]) -> str:
    """It changes when our commands do, or when another program has replaced Discord's."""
    both = [ours, {command["id"]: command for command in theirs}]
    return sha256(orjson.dumps(both, option=orjson.OPT_SORT_KEYS)).hexdigest()
