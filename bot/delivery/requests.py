"""Limits on our requests to Discord: how many a second, and how long to wait for an answer."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp
import discord

# Whatever a request can raise that is no fault of ours.
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_TIMEOUT_SECONDS = 10

# At most their sum in any second. Discord's global limit is 50.
_A_SECOND = 35
_BURST = 4

_deadline: ContextVar[asyncio.Timeout | None] = ContextVar("deadline", default=None)


def worth_retrying(error: Exception) -> bool:
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def cause(error: Exception) -> str:
    """For the log. An error's own text may hold a URL, and so a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


@asynccontextmanager
async def request_timeout() -> AsyncIterator[None]:
    """Raises TimeoutError if Discord hangs, which discord.py would put up with for five minutes."""
    async with asyncio.timeout(_TIMEOUT_SECONDS) as deadline:
        token = _deadline.set(deadline)
        try:
            yield
        finally:
            _deadline.reset(token)


def rate_limit_trace() -> aiohttp.TraceConfig:
    """Suspends `request_timeout` while discord.py waits after a 429.

    During a global limit all of its requests wait for the one that met it. If that one were
    cancelled, they would wait for ever.
    """

    async def started(*_: object) -> None:
        if (deadline := _deadline.get()) and deadline.when() is None:
            deadline.reschedule(asyncio.get_running_loop().time() + _TIMEOUT_SECONDS)

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status == 429 and (deadline := _deadline.get()) and not deadline.expired():
            deadline.reschedule(None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_end.append(answered)
    return trace


class Pacer:
    """Spaces out channel requests, first come first served. Interaction requests are exempt."""

    def __init__(self) -> None:
        self._busy_until = 0.0

    def delay(self) -> float:
        """How long a request would have to wait if it asked now."""
        return max(0, self._busy_until - time.monotonic() - (_BURST - 1) / _A_SECOND)

    async def turn(self) -> bool:
        """Returns whether it had to wait."""
        delay = self.delay()
        self._busy_until = max(self._busy_until, time.monotonic()) + 1 / _A_SECOND
        if delay > 0:
            await asyncio.sleep(delay)
        return delay > 0
