"""What is remembered of the last time that the slash commands were sent to Discord."""

from db.database import Connection, Database


async def digest(reader: Connection) -> str | None:
    found: str | None = await reader.value("SELECT digest FROM synced_commands")
    return found


async def save_digest(db: Database, digest: str) -> None:
    await db.write("REPLACE INTO synced_commands VALUES (1, ?)", (digest,))
