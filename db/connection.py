"""One connection to SQLite, through aiosqlite."""

import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast

import aiosqlite

Row = tuple[Any, ...]
Values = Sequence[object] | Mapping[str, object]

_UNAVAILABLE_CODES = {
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

    async def run(self, sql: str, values: Values = ()) -> list[Row]:
        """Runs a statement to its end, so that no cursor is left open to block a commit."""
        try:
            return cast(list[Row], await self._connection.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _UNAVAILABLE_CODES:
                raise Unavailable(str(error)) from error
            raise

    async def value(self, sql: str, values: Values = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(sql, values)
        return rows[0][0] if rows else None

    async def column(self, sql: str, values: Values = ()) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in await self.run(sql, values)]

    async def insert(self, table: str, rows: Sequence[Row]) -> None:
        """All the rows in one statement, each with a value for every column."""
        if rows:
            marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
            await self.run(f"INSERT INTO {table} VALUES {marks}", [v for row in rows for v in row])

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All or nothing, also if the task is cancelled: aiosqlite runs its calls in order."""
        try:
            await self.run("BEGIN IMMEDIATE")
            yield
            await self.run("COMMIT")
        except BaseException:
            await self._connection.rollback()
            raise

    async def close(self) -> None:
        await self._connection.close()
