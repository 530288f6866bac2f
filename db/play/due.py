"""When each game and each tournament must next be in memory."""

from db.connection import Connection, Row
from db.play.ids import Rows


async def up_to(reader: Connection, rows: Rows, now: float) -> list[Row]:
    """The id and the server of each that is due, the longest overdue first."""
    return await reader.run(
        f"SELECT id, guild_id FROM {rows} WHERE due_at <= ? ORDER BY due_at", (now,)
    )


async def first_after(reader: Connection, rows: Rows, now: float) -> float | None:
    found: float | None = await reader.value(
        f"SELECT min(due_at) FROM {rows} WHERE due_at > ?", (now,)
    )
    return found


async def save(writer: Connection, rows: Rows, row_id: int, due_at: float | None) -> None:
    await writer.run(
        f"UPDATE {rows} SET due_at = :due WHERE id = :id AND due_at IS NOT :due",
        {"due": due_at, "id": row_id},
    )
