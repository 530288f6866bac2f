"""Keeps track of whether the database takes writes, since nobody can move while it does not."""

import asyncio
import logging
from collections.abc import Callable

from bot.tasks import Tasks
from db.database import Database

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class WriteMonitor:
    """After a refused write it keeps trying a small one, until that or any other succeeds."""

    def __init__(self, db: Database, on_change: Callable[[], None]) -> None:
        self.accepted = True
        self._db = db
        self._on_change = on_change
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None

    def refused(self) -> None:
        if self.accepted:
            self.accepted = False
            self._try_again_later()
            self._on_change()

    def succeeded(self) -> None:
        if not self.accepted:
            self.accepted = True
            self._cancel_timer()
            log.info("The database takes writes again")
            self._on_change()

    async def close(self) -> None:
        await self._tasks.close()
        self._cancel_timer()

    def _try_again_later(self) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(
            _RETRY_SECONDS, lambda: self._tasks.start(self._try(), "trying the database")
        )

    async def _try(self) -> None:
        if await self._db.takes_writes():
            self.succeeded()
        elif not self.accepted:
            self._try_again_later()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
