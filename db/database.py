"""The open database: one connection that writes, and two that read without waiting for it.

Each has a thread. A caller hands it a whole function, such as `games.load`, because the trip to
a thread and back costs more than most statements do.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from db import files
from db.connection import Connection, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# Long enough to outlast another program's commit, short enough to tell the player in good time.
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 5.0

# In WAL mode NORMAL keeps every commit through a kill. A power cut can undo the last ones, whole,
# but cannot damage the file. secure_delete overwrites what is forgotten.
_WRITER = (
    "foreign_keys = ON",
    "synchronous = NORMAL",
    "secure_delete = ON",
    "journal_size_limit = 16000000",
)
_READER = ("query_only = ON",)


class _Worker:
    """A connection, and the one thread that uses it. Work is done in the order that it came."""

    def __init__(self, path: Path, pragmas: tuple[str, ...]) -> None:
        opened = sqlite3.connect(
            path, isolation_level=None, timeout=_BUSY_SECONDS, check_same_thread=False
        )
        opened.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
        self._connection = Connection(opened)
        self._thread = ThreadPoolExecutor(max_workers=1)

    def do(self, work: Callable[[Connection], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, self._connection)

    async def close(self) -> None:
        await self.do(Connection.close)
        self._thread.shutdown(wait=False)


class Database:
    def __init__(self, path: Path) -> None:
        """It blocks, so call `open` instead."""
        files.prepare(path)
        with files.explained(path):
            self._writer = _Worker(path, _WRITER)
            self._lookups = _Worker(path, _READER)
            self._reports = _Worker(path, _READER)

    @staticmethod
    async def open(path: Path) -> "Database":
        """Raises `files.Unusable`."""
        return await asyncio.to_thread(Database, path)

    async def look_up(
        self, read: Callable[Concatenate[Connection, P], T], /, *args: P.args, **named: P.kwargs
    ) -> T:
        """For short reads, which a press may wait for."""
        return await self._lookups.do(lambda reader: read(reader, *args, **named))

    async def report(
        self, read: Callable[Concatenate[Connection, P], T], /, *args: P.args, **named: P.kwargs
    ) -> T:
        """For long reads such as rankings, which no move waits for."""
        return await self._reports.do(lambda reader: read(reader, *args, **named))

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **named: P.kwargs
    ) -> T:
        """Runs `change` as one transaction. Once that has begun, cancelling does not stop it."""

        def transact(writer: Connection) -> T:
            with writer.transaction():
                return change(writer, *args, **named)

        return await self.write_one(transact)

    async def write_one(
        self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **named: P.kwargs
    ) -> T:
        """`write` for a change of one statement, which SQLite commits by itself at less cost."""
        asked_at = time.perf_counter()

        def in_time(writer: Connection) -> T:
            if time.perf_counter() - asked_at > _QUEUE_SECONDS:
                raise Unavailable("too many writes are waiting")
            return change(writer, *args, **named)

        return await self._writer.do(in_time)

    async def takes_writes(self) -> bool:
        """Tries a write that changes nothing. It does not wait for another program's lock."""
        return await self._writer.do(_takes_writes)

    async def empty_journal(self) -> None:
        """Drops the old copies of pages that it holds, unless a long read is using them."""
        await self._writer.do(lambda writer: writer.run("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        for worker in (self._reports, self._lookups, self._writer):
            await worker.close()


def _takes_writes(writer: Connection) -> bool:
    writer.run("PRAGMA busy_timeout = 0")
    try:
        writer.run(f"PRAGMA application_id = {files.APPLICATION_ID}")
    except Unavailable:
        return False
    finally:
        writer.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
    return True
