"""Keeps track of whether the database takes writes, since nobody can move while it does not."""

import logging
from collections.abc import Callable

from bot.tasks import Job
from db.database import Database

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class WriteMonitor(Job):
    """After a refused write it keeps trying a small one, until that or any other succeeds."""

    def __init__(self, db: Database, on_change: Callable[[], None]) -> None:
        super().__init__("trying the database")
        self.accepted = True
        self._db = db
        self._on_change = on_change

    def refused(self) -> None:
        if self.accepted:
            self.accepted = False
            self._schedule(_RETRY_SECONDS)
            self._on_change()

    def succeeded(self) -> None:
        if not self.accepted:
            self.accepted = True
            self._unschedule()
            log.info("The database takes writes again")
            self._on_change()

    async def _run(self) -> None:
        if await self._db.takes_writes():
            self.succeeded()
        elif not self.accepted:
            self._schedule(_RETRY_SECONDS)
