"""Background work that is neither lost to the garbage collector nor silent."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self.closed = False

    def start(self, work: Coroutine[Any, Any, object], name: str) -> asyncio.Task[object] | None:
        if self.closed:
            work.close()
            return None
        task = asyncio.create_task(work, name=name)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Fault in %s", task.get_name(), exc_info=error)

    async def close(self, grace_seconds: float = 0) -> None:
        """Cancels what is still running after the grace, and starts nothing more."""
        if grace_seconds and self._running:
            await asyncio.wait(self._running, timeout=grace_seconds)
        self.closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class Job(ABC):
    """Background work that is done more than once. Its runs never overlap."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()
        self._is_queued = False

    @abstractmethod
    async def _run(self) -> None:
        """Does the work once, and calls `_schedule` if it is to be done again."""

    def start(self) -> None:
        """Runs it now, or once more after the run that is under way."""
        if not self._is_queued:
            self._is_queued = True
            self._tasks.start(self._run_in_turn(), self._name)

    async def close(self) -> None:
        await self._tasks.close()
        self._unschedule()

    async def _run_in_turn(self) -> None:
        async with self._turn:
            self._is_queued = False
            await self._run()

    def _schedule(self, seconds: float) -> None:
        self._unschedule()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.start)

    def _unschedule(self) -> None:
        if self._timer:
            self._timer.cancel()
