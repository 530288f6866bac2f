"""What the next start needs to know about outages."""

from typing import NamedTuple

from db.connection import Connection

RESTORED = -1  # A restore puts this in place of `outage_ended_at`, in a file of any format.


class Stamp(NamedTuple):
    playable_at: float = 0  # The last moment at which everyone could play, or 0 if not known.
    outage_ended_at: float = 0  # of the latest long outage


async def load(reader: Connection) -> Stamp:
    """A file that has none counts as restored."""
    rows = await reader.run("SELECT playable_at, outage_ended_at FROM uptime")
    return Stamp(*rows[0]) if rows else Stamp(0, RESTORED)


async def save(writer: Connection, stamp: Stamp) -> None:
    await writer.run("REPLACE INTO uptime VALUES (1, ?, ?)", stamp)
