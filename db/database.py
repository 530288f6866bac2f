"""The open database: one connection that writes, and two that read without waiting for it.

Each has a thread. A caller hands it a whole function, such as `games.load`, because the trip to
a thread and back costs more than most statements do.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from db import files
from db.connection import Connection, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# Long enough to outlast another program's commit, short enough to tell the player in good time.
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 5.0  # the longest that a write waits behind others, as on a stalled disk
_LOOKUP_SECONDS = 0.05  # long enough for a lookup to finish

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
        self._callers = 0  # who are waiting for their work

    async def do(self, work: Callable[[Connection], T]) -> T:
        return await self._result(self._thread.submit(work, self._connection))

    async def do_or_refuse(self, work: Callable[[Connection], T]) -> T:
        """Raises `Unavailable`, with nothing done, if earlier work keeps the thread too long."""
        if not self._callers:
            return await self.do(work)
        queued = self._thread.submit(work, self._connection)
        limit = asyncio.get_running_loop().call_later(_QUEUE_SECONDS, queued.cancel)
        try:
            return await self._result(queued)
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise Unavailable("too many writes are waiting") from None
        finally:
            limit.cancel()

    async def close(self) -> None:
        await self.do(Connection.close)
        self._thread.shutdown(wait=False)

    async def _result(self, submitted: Future[T]) -> T:
        self._callers += 1
        try:
            return await asyncio.wrap_future(submitted)
        finally:
            self._callers -= 1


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
        return await self._writer.do_or_refuse(lambda writer: change(writer, *args, **named))

    async def takes_writes(self) -> bool:
        """Tries a write that changes nothing. It does not wait for another program's lock."""

        def write(writer: Connection) -> None:
            with _waiting_at_most(writer, 0):
                writer.run(f"PRAGMA application_id = {files.APPLICATION_ID}")

        try:
            await self.write_one(write)
        except Unavailable:
            return False
        return True

    async def empty_journal(self) -> None:
        """Drops the old copies of pages that it holds, unless a long read is using them."""

        def empty(writer: Connection) -> None:
            with _waiting_at_most(writer, _LOOKUP_SECONDS):
                writer.run("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._writer.do(empty)

    async def close(self) -> None:
        for worker in (self._reports, self._lookups, self._writer):
            await worker.close()


@contextmanager
def _waiting_at_most(writer: Connection, seconds: float) -> Iterator[None]:
    """Shortens the wait for other connections, since every move waits for the writer meanwhile."""
    writer.run(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    try:
        yield
    finally:
        writer.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
