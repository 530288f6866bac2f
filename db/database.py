"""The open database: one connection that writes, and two that read without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from db import files

Row = tuple[Any, ...]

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

_OUT_OF_OUR_HANDS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class Unavailable(Exception):
    """The database is full, locked or unwritable. The statement or transaction did nothing."""


class Connection:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @staticmethod
    async def open(path: Path, *pragmas: str) -> "Connection":
        connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        try:
            await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
        except BaseException:
            await connection.close()
            raise
        return Connection(connection)

    async def run(
        self, sql: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> list[Row]:
        """Runs a statement to its end, so that no cursor is left open to block a commit."""
        try:
            return await self._connection.execute_fetchall(sql, values)  # type: ignore[return-value]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _OUT_OF_OUR_HANDS:
                raise Unavailable(str(error)) from error
            raise

    async def value(self, sql: str, values: Sequence[object] | Mapping[str, object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(sql, values)
        return rows[0][0] if rows else None

    async def insert(self, table: str, rows: Sequence[Row]) -> None:
        """All the rows in one statement, each with a value for every column."""
        if rows:
            marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
            await self.run(f"INSERT INTO {table} VALUES {marks}", [v for row in rows for v in row])

    async def rollback(self) -> None:
        await self._connection.rollback()

    async def close(self) -> None:
        await self._connection.close()


class Database:
    def __init__(self, writer: Connection, lookups: Connection, reports: Connection) -> None:
        self._writer = writer
        self._writing = asyncio.Lock()
        self.lookups = lookups  # short reads, which a press may wait for
        self.reports = reports  # rankings, which no move waits for

    @staticmethod
    async def open(path: Path) -> "Database":
        """Raises `files.Unusable`. It then leaves no connection, whose thread would block exit."""
        await asyncio.to_thread(files.prepare, path)
        async with AsyncExitStack() as on_failure:
            connections = []
            for pragmas in (_WRITER, _READER, _READER):
                with files.explained(path):
                    connections.append(await Connection.open(path, *pragmas))
                on_failure.push_async_callback(connections[-1].close)
            on_failure.pop_all()
        return Database(*connections)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing."""
        async with self._turn_to_write():
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                await self._writer.rollback()
                raise

    async def write(self, sql: str, values: Sequence[object] | Mapping[str, object]) -> list[Row]:
        """One statement, which SQLite makes a transaction of its own."""
        async with self._turn_to_write():
            return await self._writer.run(sql, values)

    async def takes_writes(self) -> bool:
        """Tries a write that changes nothing. It does not wait for another program's lock."""
        try:
            async with self._turn_to_write():
                await self._writer.run("PRAGMA busy_timeout = 0")
                try:
                    await self._writer.run(f"PRAGMA application_id = {files.APPLICATION_ID}")
                finally:
                    await self._writer.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
        except Unavailable:
            return False
        return True

    async def empty_journal(self) -> None:
        """Drops the old copies of pages that it holds, unless a long read is using them."""
        async with self._writing:
            await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        async with self._writing:
            for connection in (self.reports, self.lookups, self._writer):
                await connection.close()

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        """Writers take turns, since a connection has one transaction."""
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            raise Unavailable("too many writes are waiting") from None
        try:
            yield
        finally:
            self._writing.release()
