"""The open database: one connection that writes, and two that read without waiting for it.

A caller hands it a function such as `games.load`, which gets the right connection.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from db.connection import Connection, Unavailable
from db.file import files

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], Awaitable[T]]

# Long enough to outlast another program's commit, short enough to tell the player in good time.
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 5.0  # the longest that a write waits behind others, as on a stalled disk
_LOOKUP_SECONDS = 0.05  # long enough for a lookup to finish

# FULL keeps every commit through a power cut. secure_delete overwrites what is deleted.
_WRITER = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "secure_delete = ON",
    "journal_size_limit = 16000000",
)
_READER = ("query_only = ON",)


class Database:
    def __init__(self, writer: Connection, lookups: Connection, reports: Connection) -> None:
        """Call `open` instead."""
        self._writer = writer
        self._lookups = lookups
        self._reports = reports
        self._write_lock = asyncio.Lock()

    @staticmethod
    async def open(path: Path) -> "Database":
        """Raises `files.Unusable`."""
        await asyncio.to_thread(files.prepare, path)
        with files.explained(path):
            return Database(*[await _connect(path, role) for role in (_WRITER, _READER, _READER)])

    async def look_up(self, read: Work[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """For short reads, which a press may wait for."""
        return await read(self._lookups, *args, **named)

    async def report(self, read: Work[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """For long reads such as rankings, which no move waits for."""
        return await read(self._reports, *args, **named)

    async def write(self, change: Work[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """Runs `change` as one transaction."""
        async with self._writing() as writer, writer.transaction():
            return await change(writer, *args, **named)

    async def write_one(self, change: Work[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """`write` for a change of one statement, which SQLite commits by itself at less cost."""
        async with self._writing() as writer:
            return await change(writer, *args, **named)

    async def takes_writes(self) -> bool:
        """Tries a write that changes nothing. It does not wait for another program's lock."""
        try:
            await self.write_one(_run_within, 0, f"PRAGMA application_id = {files.APPLICATION_ID}")
        except Unavailable:
            return False
        return True

    async def empty_journal(self) -> None:
        """Drops the old copies of pages that it holds, unless a long read is using them."""
        await self.write_one(_run_within, _LOOKUP_SECONDS, "PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        for connection in (self._reports, self._lookups, self._writer):
            await connection.close()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[Connection]:
        """Raises `Unavailable`, with nothing done, if earlier writes take too long."""
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._write_lock.acquire()
        except TimeoutError:
            raise Unavailable("too many writes are waiting") from None
        try:
            yield self._writer
        finally:
            self._write_lock.release()


async def _connect(path: Path, pragmas: tuple[str, ...]) -> Connection:
    opened = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
    connection = Connection(opened)
    for pragma in pragmas:
        await connection.run(f"PRAGMA {pragma}")
    return connection


async def _run_within(writer: Connection, seconds: float, sql: str) -> None:
    """Waits only this long for other connections, since every move waits for the writer."""
    await writer.run(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    try:
        await writer.run(sql)
    finally:
        await writer.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
