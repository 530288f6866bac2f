"""The timer of the daily backups. The files themselves are the record of which days have one."""

import asyncio
import logging
import time
from pathlib import Path

from db.file import backups, copies, files

log = logging.getLogger(__name__)

_HOUR = 3600


async def back_up_every_day(database: Path, keep: int) -> None:
    """Looks at the start and on every hour, so a day that failed or was slept into is made up."""
    while True:
        today = copies.today()
        try:
            if made := await asyncio.to_thread(backups.back_up_daily, database, today, keep):
                log.info("Backed up to %s", made)
        except files.Unusable as error:
            log.error("The daily backup failed, and is tried again within an hour: %s", error)
        await asyncio.sleep(_HOUR - time.time() % _HOUR)


def last_backup_time(database: Path) -> float:
    """In seconds since 1970, or 0 if there is no daily backup."""
    made = copies.daily(database)
    return made[-1].stat().st_mtime if made else 0
