"""Figures about the whole database, for the host's metrics."""

from db.connection import Connection


def open_games(reader: Connection) -> dict[str, int]:
    """By kind. Each condition is that of an index, so the many closed games are not read."""
    rows = reader.run(
        """SELECT kind, count(*) FROM (
               SELECT kind FROM games INDEXED BY one_own_game
               WHERE ending IS NULL AND owner_id IS NOT NULL
               UNION ALL SELECT kind FROM games INDEXED BY one_shared_table
               WHERE ending IS NULL AND kind = 'shared'
               UNION ALL SELECT kind FROM games INDEXED BY games_of_tournament
               WHERE ending IS NULL AND tournament_id IS NOT NULL
           ) GROUP BY kind"""
    )
    return dict(rows)
