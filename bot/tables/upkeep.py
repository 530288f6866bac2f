"""Housekeeping on a timer: noting which servers have the bot, expiring games, and deleting data."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.tables.tables import Tables
from bot.tables.tournaments import Tournaments
from bot.tasks import Job
from db import purge, servers
from db.connection import Unavailable
from db.play import find, tournaments
from engine.table.actions import CallOff, Expire
from engine.table.daily import last_closed_day
from engine.table.model import Ending
from engine.table.play import EXPIRES_AFTER_SECONDS
from engine.table.refusal import Refused
from engine.tournament.step import Cancel

log = logging.getLogger(__name__)

_ROUND_SECONDS = 3600
_RETRY_SECONDS = 10 * 60
_SOONEST_SECONDS = 10
_GAMES_A_ROUND = 500


class Upkeep(Job):
    def __init__(
        self, tables: Tables, tournaments: Tournaments, is_member: Callable[[int], bool | None]
    ) -> None:
        """`is_member` says whether the bot is in a server now, or None if that is not known."""
        super().__init__("housekeeping")
        self._tables = tables
        self._tournaments = tournaments
        self._db = tables.db
        self._is_member = is_member

    async def _run(self) -> None:
        delay: float = _RETRY_SECONDS
        try:
            await self._note_membership()
            await self._close_games_of_lost_servers()
            await purge.old_games_and_drafts(self._db, self._now())
            await purge.removed_servers(self._db, self._now(), self._is_gone)
            for game_id in await self._db.look_up(find.tries_up_to, last_closed_day(self._now())):
                await self._act(game_id, Expire(self._now()))
            delay = await self._expire_solo_games()
        except Unavailable as error:
            log.warning("Housekeeping waits for the database: %s", error)
        finally:
            self._schedule(min(max(delay, _SOONEST_SECONDS), _ROUND_SECONDS))

    async def _note_membership(self) -> None:
        """Compares every stored server, since an event may have been missed or not written."""
        for guild_id, was_member in (await self._db.report(servers.membership)).items():
            is_member = self._is_member(guild_id)
            if is_member is not None and is_member != was_member:
                await self._db.write(
                    servers.set_removed_at, guild_id, None if is_member else self._now()
                )

    async def _close_games_of_lost_servers(self) -> None:
        for game_id, guild_id in await self._db.look_up(find.shared_tables):
            if self._is_gone(guild_id):
                await self._act(game_id, CallOff(Ending.CHANNEL_LOST))
        for tournament_id, guild_id in await self._db.look_up(tournaments.unfinished):
            if self._is_gone(guild_id):
                with suppress(Refused):  # it is over already
                    await self._tournaments.act(
                        await self._tournaments.get(tournament_id), Cancel()
                    )

    async def _expire_solo_games(self) -> float:
        """Returns the seconds until the next one is due."""
        idle = await self._db.look_up(find.idle_solo_games, _GAMES_A_ROUND)
        for game_id, active_at in idle:
            if (left := active_at + EXPIRES_AFTER_SECONDS - self._now()) > 0:
                return float(left)
            await self._act(game_id, Expire(self._now()))
        return 0 if len(idle) == _GAMES_A_ROUND else _ROUND_SECONDS

    async def _act(self, game_id: int, action: CallOff | Expire) -> None:
        with suppress(Refused):  # the game has been deleted meanwhile
            await self._tables.act(await self._tables.get(game_id), action)

    def _is_gone(self, guild_id: int) -> bool:
        return self._is_member(guild_id) is False

    def _now(self) -> float:
        return self._tables.now().wall
