"""Keeps one message up to date, with at most one request in flight."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.delivery.requests import FAILURES, cause, worth_retrying
from bot.tasks import Tasks

log = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 30
_MOST_FAILURES = 70  # So many in a row take a little longer than a live table waits to be shown.


class Redraws:
    """Requests that arrive during a redraw coalesce into one more, drawn from the state by then."""

    def __init__(
        self,
        name: str,
        draw: Callable[[], Awaitable[None]],
        tasks: Tasks,
        on_idle: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_idle` is called whenever nothing is left to do."""
        self._name = name
        self._draw = draw
        self._on_idle = on_idle
        self._tasks = tasks
        self._stale = False
        self._running = False
        self._failures = 0
        self._retry: asyncio.TimerHandle | None = None
        self._waiting: list[Callable[[], None]] = []
        self._later: asyncio.TimerHandle | None = None
        self.pauses = 0

    @property
    def idle(self) -> bool:
        return not (self._stale or self._running or self.pauses)

    def request(self) -> None:
        self._stale = True
        self._resume()

    def then(self, go_on: Callable[[], None]) -> None:
        """Calls `go_on` when the redraws under way have succeeded or failed."""
        if self._running:
            self._waiting.append(go_on)
        else:
            go_on()

    def request_in(self, seconds: float) -> None:
        """Requests a redraw after a delay, and cancels any earlier delayed request."""
        if self._later:
            self._later.cancel()
        self._later = asyncio.get_running_loop().call_later(seconds, self.request)

    def satisfied(self) -> None:
        """No redraw is needed, because the caller is sending the latest state itself."""
        self._stale = False

    def close(self) -> None:
        """Draws no more. Dropping the callbacks breaks a reference cycle with the owner."""
        self._draw, self._on_idle = lambda: asyncio.sleep(0), lambda: None

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pauses += 1
        try:
            yield
        finally:
            self.pauses -= 1
            self._resume()

    def _resume(self) -> None:
        if self.idle:
            self._on_idle()
        elif not self._running and not self.pauses:
            if self._retry:
                self._retry.cancel()
            self._running = True
            self._tasks.start(self._run(), f"redrawing {self._name}")

    async def _run(self) -> None:
        try:
            while self._stale and not self.pauses:
                self._stale = False
                await self._draw()
                self._failures = 0
        except FAILURES as error:
            self._failures += 1
            if self._failures == 1:
                log.warning("Could not redraw %s: %s", self._name, cause(error))
            self._stale |= worth_retrying(error) and self._failures < _MOST_FAILURES
        finally:
            self._running = False
            if self.idle:
                self._on_idle()
            elif not self.pauses:
                pause = min(2**self._failures / 2, _LONGEST_PAUSE_SECONDS)
                self._retry = asyncio.get_running_loop().call_later(pause, self._resume)
            waiting, self._waiting = self._waiting, []
            for go_on in waiting:
                go_on()
