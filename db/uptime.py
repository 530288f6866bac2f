"""When the bot was last connected, so that a restart can tell how long players were shut out."""

from db.database import Connection, Database


async def last_online(reader: Connection) -> float | None:
    """After a kill this is up to an hour early, which is in the players' favour."""
    online_at: float | None = await reader.value("SELECT online_at FROM uptime")
    return online_at


async def record(db: Database, online_at: float) -> None:
    await db.write("REPLACE INTO uptime VALUES (1, ?)", (online_at,))
