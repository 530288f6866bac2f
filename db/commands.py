"""What is remembered of the last time that the slash commands were sent to Discord."""

from db.connection import Connection


async def digest(reader: Connection) -> str | None:
    found: str | None = await reader.value("SELECT digest FROM synced_commands")
    return found


async def save_digest(writer: Connection, digest: str) -> None:
    await writer.run("REPLACE INTO synced_commands VALUES (1, ?)", (digest,))
