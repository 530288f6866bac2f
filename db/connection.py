"""One connection to SQLite. Its methods block, and so does every function that is given one."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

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
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, values: Values = ()) -> list[Row]:
        """Runs a statement to its end, so that no cursor is left open to block a commit."""
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _UNAVAILABLE_CODES:
                raise Unavailable(str(error)) from error
            raise

    def value(self, sql: str, values: Values = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, values)
        return rows[0][0] if rows else None

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        """All the rows in one statement, each with a value for every column."""
        if rows:
            marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
            self.run(f"INSERT INTO {table} VALUES {marks}", [v for row in rows for v in row])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing."""
        try:
            self.run("BEGIN IMMEDIATE")
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def close(self) -> None:
        self._connection.close()
