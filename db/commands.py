"""What is remembered of the last time that the slash commands were sent to Discord."""

from db.connection import Connection


def digest(reader: Connection) -> str | None:
    found: str | None = reader.value("SELECT digest FROM synced_commands")
    return found


def save_digest(writer: Connection, digest: str) -> None:
    writer.run("REPLACE INTO synced_commands VALUES (1, ?)", (digest,))
