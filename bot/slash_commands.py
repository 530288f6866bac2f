"""Keeps the slash commands that Discord has equal to ours, in every language."""

import logging
from hashlib import sha256

import discord
import orjson
from discord import app_commands
from discord.app_commands import TranslationContextLocation

from bot.delivery.requests import FAILURES, cause, request_timeout
from bot.screens.kit.language import ENGLISH, language_of
from bot.tasks import Job
from db import commands
from db.connection import Unavailable
from db.database import Database

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10 * 60


class Translator(app_commands.Translator):
    """A command keeps its English name, which is how the screens and the manual call it."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        lang = language_of(locale.value)
        if lang is ENGLISH or context.location is TranslationContextLocation.command_name:
            return None
        return lang.say(string.message)


class CommandSync(Job):
    """Works in the background, since the commands that Discord already has do for playing."""

    def __init__(self, tree: app_commands.CommandTree, db: Database) -> None:
        super().__init__("syncing the commands")
        self.ids: dict[str, int] = {}  # by name, once Discord has told us
        self._tree = tree
        self._db = db
        self._translator = Translator()

    async def _run(self) -> None:
        try:
            await self._sync()
        except (*FAILURES, Unavailable) as error:
            log.warning(
                "The commands could not be synced (%s). Trying again in %d minutes",
                cause(error),
                _RETRY_SECONDS // 60,
            )
            self._schedule(_RETRY_SECONDS)

    async def _sync(self) -> None:
        tree = self._tree
        await tree.set_translator(self._translator)
        ours = [await c.get_translated_payload(tree, self._translator) for c in tree.get_commands()]
        if await self._digest(ours) != await self._db.look_up(commands.digest):
            async with request_timeout():
                await tree.sync()
            log.info("Synced the commands")
            await self._db.write(commands.save_digest, await self._digest(ours))

    async def _digest(self, ours: object) -> str:
        """It changes when our commands do, or when another program has replaced Discord's."""
        async with request_timeout():
            theirs = await self._tree.fetch_commands()
        self.ids = {command.name: command.id for command in theirs}
        both = [ours, {command.name: command.to_dict() for command in theirs}]
        return sha256(orjson.dumps(both, option=orjson.OPT_SORT_KEYS)).hexdigest()
