"""Limits on our requests to Discord: how many a second, and how long to wait for an answer."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp
import discord

# Whatever a request can raise that is no fault of ours.
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

INVALID_MESSAGE = 50035  # Discord's error code.
NO_PINGS = discord.AllowedMentions.none()

_TIMEOUT_SECONDS = 10

# No second has more channel requests than these two together. Discord's global limit is 50.
_A_SECOND = 35
_BURST = 4

_NAMED_FIELD = re.compile(r"^In ([\w.]+):", re.MULTILINE)  # This is discord.py's wording.
_MOST_FIELDS = 3

# Holds the timeout together with its task, because tasks started meanwhile inherit the variable.
_deadline: ContextVar[tuple[object, asyncio.Timeout] | None] = ContextVar("deadline", default=None)


def worth_retrying(error: Exception) -> bool:
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def cause(error: Exception) -> str:
    """For the log. An error's own text may hold a URL with a token, or quote a hand."""
    if isinstance(error, discord.HTTPException):
        fields = [f"in {field}" for field in _NAMED_FIELD.findall(error.text)[:_MOST_FIELDS]]
        return ", ".join([f"HTTP {error.status}", f"code {error.code}", *fields])
    return type(error).__name__


@asynccontextmanager
async def request_timeout() -> AsyncIterator[None]:
    """Raises TimeoutError if Discord hangs, which discord.py would put up with for five minutes.

    Each attempt has the full time, from when it is sent until its answer has been read. That needs
    a client with `request_trace`.
    """
    async with asyncio.timeout(None) as deadline:
        token = _deadline.set((asyncio.current_task(), deadline))
        try:
            yield
        finally:
            _deadline.reset(token)


def request_trace() -> aiohttp.TraceConfig:
    """Runs the clock of `request_timeout` only while an attempt is under way.

    discord.py also waits by itself: for a bucket or the global limit before a request, after a
    429 or a 5xx, and after a success that empties its bucket. Cancelling such a wait would take a
    success for a failure, or leave every request waiting for a global limit that never ends.
    """

    def set_deadline(when: float | None) -> None:
        task, deadline = _deadline.get() or (None, None)
        if deadline and task is asyncio.current_task() and not deadline.expired():
            deadline.reschedule(when)

    async def started(*_: object) -> None:
        set_deadline(asyncio.get_running_loop().time() + _TIMEOUT_SECONDS)

    async def finished(*_: object) -> None:
        set_deadline(None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_end.append(_refuse_web_page)
    trace.on_response_chunk_received.append(finished)  # Fires once the whole body is read.
    trace.on_request_exception.append(finished)
    return trace


async def _refuse_web_page(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    """discord.py would take the page of a wrong proxy or of a Wi-Fi login for Discord's answer."""
    response = end.response
    if response.status == 200 and response.content_type == "text/html":
        response.close()
        raise aiohttp.ContentTypeError(response.request_info, response.history)


class Pacer:
    """Spaces out channel requests, first come first served. Interaction requests are exempt."""

    def __init__(self) -> None:
        self._busy_until = 0.0

    def delay(self) -> float:
        """How long a request would have to wait if it asked now."""
        return max(0, self._busy_until - time.monotonic() - (_BURST - 1) / _A_SECOND)

    async def wait_for_rate_limit(self) -> bool:
        """Returns whether it had to wait."""
        delay = self.delay()
        self._busy_until = max(self._busy_until, time.monotonic()) + 1 / _A_SECOND
        if delay > 0:
            await asyncio.sleep(delay)
        return delay > 0
