"""`crazy-eights run` and `check`: what must hold before the bot starts, and running it."""

import asyncio
import gc
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import discord
from filelock import FileLock, Timeout

from bot.client import create_bot
from bot.delivery.requests import FAILURES, cause
from bot.logs import set_up_logging
from bot.settings import BadSettings, Settings, rejected_token
from db import files

log = logging.getLogger(__name__)

# The gateway's close codes.
_BAD_TOKEN = 4004
_BAD_SHARDING = (4010, 4011)


class Unreachable(Exception):
    """Discord did not answer. Unlike a bad setting, trying again later may help."""


def check(settings: Settings) -> None:
    """Raises unless `run` could start. It creates nothing and connects nowhere."""
    settings.token()
    path = settings.eights_database
    files.check_writable(path)
    if path.exists():
        with _sole_use(path):
            files.check_contents(path, thorough=True)


def run(settings: Settings) -> None:
    token = settings.token()
    files.check_writable(settings.eights_database)
    with _sole_use(settings.eights_database):
        files.check_contents(settings.eights_database, thorough=True)
        set_up_logging(settings.eights_log_level, token)
        _shorten_collector_pauses()
        until_stopped(_connect(settings, token))
    log.info("Stopped. Unfinished games resume at the next start")


def _shorten_collector_pauses() -> None:
    """A full garbage collection stops every game, and under load Python runs one every 4 s."""
    gc.collect()
    gc.freeze()  # the imported code need never be walked through again
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 500)


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM both cancel the work, so that it can tidy up."""

    async def main() -> None:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
        await work

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(main())


async def _connect(settings: Settings, token: str) -> None:
    try:
        async with create_bot(settings) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        raise rejected_token() from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN:
            raise rejected_token() from None
        if error.code in _BAD_SHARDING:
            raise BadSettings("Discord refused EIGHTS_SHARD_COUNT; leave it blank.") from None
        raise Unreachable(
            f"Discord closed the connection (code {error.code}); try again."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        if settings.eights_api_base:
            raise BadSettings(
                f"EIGHTS_API_BASE does not answer like Discord ({cause(error)}); "
                "check the proxy, or leave it blank."
            ) from None
        raise Unreachable(
            f"Discord cannot be reached ({cause(error)}); check the network."
        ) from None


@contextmanager
def _sole_use(database: Path) -> Iterator[None]:
    """The operating system frees the lock when the process ends, however it ends."""
    lock = FileLock(database.with_name(f"{database.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise files.Unusable(
            f"{database} is in use by another `crazy-eights run`; stop that one first."
        ) from None
    except OSError as error:
        raise files.Unusable(
            f"{database} cannot be locked ({error.strerror}); choose a writable folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
