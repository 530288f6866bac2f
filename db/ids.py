"""Ids for the rows that buttons refer to."""

from db.database import Connection


async def next_id(writer: Connection, table: str, now: float) -> int:
    """The time in milliseconds, or one more than the table's highest id so far if that is more.

    A counter alone would go back when a backup is restored, and an old button would then find
    somebody's new game. The table must be declared with AUTOINCREMENT.
    """
    highest = await writer.value("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
    return max(int(now * 1000), int(highest or 0) + 1)
