"""Rematches. Each is stored on the game that it follows, so a run of them is a chain."""

from typing import NamedTuple

from db.connection import Connection
from engine.table.model import Ending, Seat

# A lobby that closed without a deal, or a game that was set aside, is no link of the chain.
_COUNTS = f"""(later.ending IS NULL OR later.ending != '{Ending.SET_ASIDE.value}'
    AND EXISTS (SELECT 1 FROM deals WHERE game_id = later.id))"""


class Offer(NamedTuple):
    """A rematch that has not been dealt yet."""

    game_id: int
    host: Seat


async def latest(reader: Connection, game_id: int) -> int:
    """The last game of the chain that goes on from this one, which may be this one itself."""
    found: int = await reader.value(
        f"""WITH RECURSIVE chain(id) AS (
                VALUES (?) UNION SELECT later.id FROM chain JOIN games USING (id)
                JOIN games AS later ON later.id = games.rematch_id WHERE {_COUNTS})
            SELECT max(id) FROM chain""",
        (game_id,),
    )
    return found


async def save(writer: Connection, game_id: int, rematch_id: int) -> None:
    await writer.run("UPDATE games SET rematch_id = ? WHERE id = ?", (rematch_id, game_id))


async def offer(reader: Connection, game_id: int) -> Offer | None:
    rows = await reader.run(
        """SELECT later.id, user_id, name FROM games
           JOIN games AS later ON later.id = games.rematch_id JOIN seats ON game_id = later.id
           WHERE games.id = ? AND later.ending IS NULL AND deal = 0 AND host""",
        (game_id,),
    )
    return next((Offer(later_id, Seat(user_id, name)) for later_id, user_id, name in rows), None)
