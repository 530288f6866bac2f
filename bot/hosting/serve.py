"""`crazy-eights run`: the bot, with its daily backups and its metrics, until it is stopped."""

import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack

from bot import metrics
from bot.client import EightsBot, create_bot
from bot.hosting import connection_errors, login, monitoring
from bot.hosting.daily_backups import back_up_every_day
from bot.hosting.logs import set_up_logging
from bot.hosting.second_copy import warn_of_second_copy
from bot.hosting.stopping import TIDY_UP_SECONDS, until_stopped
from bot.settings import Settings
from bot.tasks import Tasks
from db.file import files
from db.file.lock import sole_use

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop  # faster, but it has no build for Windows

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    token = settings.token()
    files.check_writable(settings.eights_database)
    # The lock's holder may be an earlier run that is just stopping.
    with sole_use(settings.eights_database, wait_seconds=TIDY_UP_SECONDS):
        # Players are waiting, so the indexes are left to the daily backup and to `check`.
        files.check_contents(settings.eights_database, thorough=True, indexes=False)
        files.check_not_lost(settings.eights_database)
        set_up_logging(settings.eights_log_level, token)
        _collect_garbage_less_often()
        until_stopped(serve(settings), new_event_loop)
    log.info("Stopped. Unfinished games resume at the next start")


async def serve(settings: Settings) -> None:
    """Runs until it is cancelled. Raises one sentence if the bot cannot start or go on."""
    with connection_errors.explained(settings):
        async with create_bot(settings) as bot, AsyncExitStack() as stack:
            metrics.count_discord_errors(bot.trace)
            warn_of_second_copy(bot.trace)
            await login.log_in(bot, settings.token())
            tasks = Tasks()
            stack.push_async_callback(tasks.close)
            tasks.start(bot.services.uptime.stamp_every_minute(), "noting the uptime")
            database = settings.eights_database
            if settings.eights_metrics_port:
                pages = monitoring.pages(bot, database)
                await stack.enter_async_context(monitoring.listening(pages, settings))
                tasks.start(monitoring.measure_loop_lag(), "measuring the loop's lag")
            if settings.eights_backups:
                tasks.start(back_up_every_day(database, settings.eights_backups), "daily backups")
            await login.prepare_shards(bot)
            await _stay_connected(bot)


async def _stay_connected(bot: EightsBot) -> None:
    """discord.py swallows a cancellation that comes while a shard reconnects, and carries on.

    So it runs in a task of its own, which is not waited for. That task ends when the bot is closed.
    """
    connected = asyncio.create_task(bot.connect())
    try:
        await asyncio.shield(connected)
    finally:
        connected.cancel()


def _collect_garbage_less_often() -> None:
    """A collection stops every game, and under load Python's defaults run a full one every 4 s."""
    gc.collect()
    gc.freeze()  # the imported code need never be walked through again
    gc.set_threshold(10_000, 10, 50)
