"""Wakes the slow games whose deadlines an outage has put off, so that their messages say so."""

import logging

from bot.tables.tables import Tables
from bot.tasks import Job
from db.connection import Unavailable
from db.play import due
from engine.table.deadlines import AFTER_OUTAGE_SECONDS

log = logging.getLogger(__name__)


class MovedDeadlines(Job):
    """It is apart from the runner, so that its long list delays no game that is really due."""

    def __init__(self, tables: Tables) -> None:
        super().__init__("redrawing the deadlines that have moved")
        self._tables = tables
        self._done_until = 0.0  # The games of every outage that had ended by then have been woken.
        tables.services.uptime.subscribe(self.start)

    async def _run(self) -> None:
        services = self._tables.services
        latest = services.uptime.latest_outage_ended_at
        horizon = latest + AFTER_OUTAGE_SECONDS
        if latest <= self._done_until or horizon <= services.now().wall:
            return
        try:
            for game_id, guild_id in await services.db.report(due.up_to, "games", horizon):
                if services.uptime.outage_ended_at(guild_id) > self._done_until:
                    await self._tables.wake(game_id)
            self._done_until = latest
        except Unavailable as error:
            log.warning("Deadlines that have moved wait for the database: %s", error)
