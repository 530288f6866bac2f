"""Figures about the whole database, for the host's metrics."""

from db.connection import Connection
from db.play.find import OPEN_OWNED, OPEN_SHARED


async def open_games(reader: Connection) -> dict[str, int]:
    """By kind. Each condition is that of an index, so the many closed games are not read."""
    rows = await reader.run(
        f"""SELECT kind, count(*) FROM (
               SELECT kind FROM games INDEXED BY one_own_game WHERE {OPEN_OWNED}
               UNION ALL SELECT kind FROM games INDEXED BY one_shared_table WHERE {OPEN_SHARED}
               UNION ALL SELECT kind FROM games INDEXED BY games_of_tournament
               WHERE ending IS NULL AND tournament_id IS NOT NULL
           ) GROUP BY kind"""
    )
    return dict(rows)
