"""What the next start needs to know about outages."""

from typing import NamedTuple

from db.connection import Connection


class Stamp(NamedTuple):
    playable_at: float = 0  # the last moment at which everyone could play
    outage_ended_at: float = 0  # of the latest long outage


async def load(reader: Connection) -> Stamp | None:
    """None at the first start, and at the first after a restore."""
    rows = await reader.run("SELECT playable_at, outage_ended_at FROM uptime")
    return Stamp(*rows[0]) if rows else None


async def save(writer: Connection, stamp: Stamp) -> None:
    await writer.run("REPLACE INTO uptime VALUES (1, ?, ?)", stamp)
