"""Housekeeping every hour: noting which servers have the bot, and deleting old data."""

import logging
from collections.abc import Callable

from bot.tables.tournaments import Tournaments
from bot.tasks import Job
from db import purge, servers
from db.connection import Unavailable
from db.play import find, tournaments

log = logging.getLogger(__name__)

_ROUND_SECONDS = 3600
_RETRY_SECONDS = 10 * 60


class Upkeep(Job):
    def __init__(self, runner: Tournaments, is_member: Callable[[int], bool | None]) -> None:
        """`is_member` says whether the bot is in a server now, or None if that is not known."""
        super().__init__("housekeeping")
        self._tournaments = runner
        self._db = runner.services.db
        self._now = runner.services.now
        self._is_member = is_member

    async def _run(self) -> None:
        delay = _RETRY_SECONDS
        try:
            await self._note_membership()
            await purge.old_games_and_drafts(self._db, self._now().wall)
            await purge.removed_servers(self._db, self._now().wall, self._is_gone)
            await purge.quiet_chats(self._db, self._now().wall)
            await purge.scrub(self._db, self._now().wall)
            delay = _ROUND_SECONDS
        except Unavailable as error:
            log.warning("Housekeeping waits for the database: %s", error)
        finally:
            self._schedule(delay)

    async def _note_membership(self) -> None:
        """Compares every stored server, since an event may have been missed or not written."""
        for guild_id, was_member in (await self._db.report(servers.membership)).items():
            is_member = self._is_member(guild_id)
            if is_member is None or is_member == was_member:
                continue
            if not is_member:  # Slow games wait, since the bot may be added again.
                await self._tournaments.channel_lost(
                    await self._db.report(find.live_tables_in_server, guild_id),
                    await self._db.report(tournaments.open_in_server, guild_id),
                )
            removed_at = None if is_member else self._now().wall
            await self._db.write(servers.set_removed_at, guild_id, removed_at)

    def _is_gone(self, guild_id: int) -> bool:
        return self._is_member(guild_id) is False
