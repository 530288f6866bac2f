"""Housekeeping on a timer: idle solo games expire, and old data goes."""

import asyncio
import logging
from contextlib import suppress

from bot.tables import presence
from bot.tables.links import Links
from bot.tables.refusal import Refused
from bot.tables.room import Room
from bot.tasks import Tasks
from db import games, purge, uptime
from db.database import Unavailable
from db.table import Ending, Table

log = logging.getLogger(__name__)

SOLO_SECONDS = 24 * 3600
_ROUND_SECONDS = 3600
_SOONEST_SECONDS = 10
_GAMES_A_ROUND = 500


class Upkeep:
    def __init__(self, room: Room, links: Links) -> None:
        self._room = room
        self._links = links
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Does a round now, which sets the timer for the next."""
        if self._timer:
            self._timer.cancel()
        self._tasks.start(self._round(), "housekeeping")

    async def close(self) -> None:
        await self._tasks.close()
        if self._timer:
            self._timer.cancel()
            with suppress(Unavailable):
                await self._note_uptime()

    async def _round(self) -> None:
        delay: float = _ROUND_SECONDS
        try:
            await self._note_uptime()
            delay = await self._expire_solo_games()
            await purge.expired(self._room.db, self._room.now())
        except Unavailable as error:
            log.warning("Housekeeping waits for the database: %s", error)
        finally:
            if self._timer:
                self._timer.cancel()
            delay = min(max(delay, _SOONEST_SECONDS), _ROUND_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(delay, self.start)

    async def _note_uptime(self) -> None:
        await uptime.record(self._room.db, self._links.all_online_at(self._room.now()))

    async def _expire_solo_games(self) -> float:
        """Returns the seconds until the next one is due."""
        room = self._room

        def expire(table: Table) -> Table:
            still_idle = table.active_at + SOLO_SECONDS <= room.now()
            return presence.close(table, Ending.IDLE) if still_idle else table

        idle = await games.idle_solo_games(room.db.lookups, _GAMES_A_ROUND)
        for game_id, guild_id, active_at in idle:
            if active_at + SOLO_SECONDS > room.now():
                return float(active_at + SOLO_SECONDS - room.now())
            if self._links.online(guild_id):
                with suppress(Refused):
                    async with room.hold(game_id) as live:
                        await room.change(live, expire)
        return 0 if len(idle) == _GAMES_A_ROUND else _ROUND_SECONDS
