"""What a restored backup means for the games in it that wait on disk."""

from db import uptime
from db.connection import Connection
from engine.table.model import SLOW_FROM_SECONDS

_DEALT = "EXISTS (SELECT 1 FROM deals WHERE game_id = games.id)"
_SLOW_GAMES = f"ending IS NULL AND clock >= {SLOW_FROM_SECONDS} AND {_DEALT}"
_ON_DISK = f"""ending IS NULL
    AND (clock >= {SLOW_FROM_SECONDS} OR kind = 'challenge' AND NOT {_DEALT})"""


async def revive_slow_games(writer: Connection) -> None:
    """Call it at the first start after a restore. It leaves the stamp of a long outage.

    Their players may believe that these games are over. So each game is announced again, and
    nobody can lose it until they have pressed. A scheduled tournament's board is redrawn.
    """
    await writer.run(
        f"""UPDATE seats SET excused = 1 WHERE user_id IS NOT NULL
            AND game_id IN (SELECT id FROM games WHERE {_SLOW_GAMES})"""
    )
    await writer.run(
        f"""UPDATE games SET announced = NULL, caused_by = NULL, posting = NULL,
                first_failed_at = NULL, last_failed_at = NULL, due_at = 0
            WHERE {_ON_DISK}"""
    )
    await writer.run("UPDATE tournaments SET due_at = 0 WHERE ended_at IS NULL")
    await uptime.save(writer, uptime.Stamp())
