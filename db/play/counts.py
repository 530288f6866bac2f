"""Counting games, for the host's metrics and for each person's limits."""

from typing import NamedTuple

from db.connection import Connection
from engine.table.model import SLOW_FROM_SECONDS, Ending


class Challenge(NamedTuple):
    ending: Ending | None
    active_at: float
    unanswered_by: int | None  # the person who was challenged, unless they accepted


async def open_games(reader: Connection) -> dict[str, int]:
    """By kind."""
    return dict(
        await reader.run("SELECT kind, count(*) FROM games WHERE ending IS NULL GROUP BY 1")
    )


async def slow_games_of(reader: Connection, guild_id: int, user_id: int) -> int:
    """The open slow games and challenges that the person opened or accepted, and has not left."""
    count: int = await reader.value(
        """SELECT count(DISTINCT id) FROM seats CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND guild_id = ? AND ending IS NULL AND seated AND presence != 'left'
           AND (kind = 'challenge' OR clock >= ?)""",
        (user_id, guild_id, SLOW_FROM_SECONDS),
    )
    return count


async def challenges_by(reader: Connection, user_id: int, since: float) -> list[Challenge]:
    """Those that are open, or have changed since then."""
    rows = await reader.run(
        """SELECT ending, active_at,
                  (SELECT user_id FROM seats WHERE game_id = id AND NOT seated)
           FROM seats CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND seat = 0 AND deal <= 1 AND kind = 'challenge'
           AND (ending IS NULL OR active_at > ?) ORDER BY id""",
        (user_id, since),
    )
    return [Challenge(end and Ending(end), at, asked) for end, at, asked in rows]
