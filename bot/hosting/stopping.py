"""Ends the process within five seconds of Ctrl-C or SIGTERM, whatever it is doing."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)

TIDY_UP_SECONDS = 4


def until_stopped(
    work: Coroutine[Any, Any, None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    """Runs `work`. The first Ctrl-C or SIGTERM cancels it, and gives it a limited time to tidy up.

    A thread keeps that limit, because cancelling does not end a call in another thread, such as a
    backup or a name lookup, and Python would wait for that call before it exits.
    """
    limit = threading.Timer(TIDY_UP_SECONDS, _exit_now)
    limit.daemon = True

    async def main() -> None:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task

        def stop(*_: object) -> None:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_IGN)
            limit.start()
            if not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        await work

    with (
        suppress(KeyboardInterrupt, asyncio.CancelledError),
        asyncio.Runner(loop_factory=new_loop) as runner,
    ):
        runner.run(main())


def _exit_now() -> None:
    """This loses nothing, since every move is committed before it is shown."""
    log.warning("Stopped without waiting longer for Discord, the database or a backup")
    os._exit(0)
