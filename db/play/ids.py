"""Ids for the rows that buttons refer to."""

from typing import Literal

Rows = Literal["games", "tournaments"]  # the two SQL tables whose rows are run, and have boards


def next_id(table: str) -> str:
    """SQL for a new id, which takes the time in seconds as its one parameter.

    It is the time in milliseconds, or one more than the table's highest id so far if that is more.
    A counter alone would go back when a backup is restored, and an old button would then find
    somebody's new game. The table must be declared with AUTOINCREMENT.
    """
    highest = f"coalesce((SELECT seq FROM sqlite_sequence WHERE name = '{table}'), 0)"
    return f"max(CAST(? * 1000 AS INTEGER), {highest} + 1)"
