"""Finding the ids of games."""

from db.connection import Connection, Row
from engine.table.kinds import Kind
from engine.table.model import Ending

# These repeat the conditions of partial indexes word for word, so that SQLite uses them.
OPEN_OWNED = "ending IS NULL AND owner_id IS NOT NULL"
OPEN_SHARED = "ending IS NULL AND kind = 'shared'"
_THREADS_LISTED = 10


async def own_game(reader: Connection, guild_id: int, user_id: int, kind: Kind) -> int | None:
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE {OPEN_OWNED} AND guild_id = ? AND owner_id = ? AND kind = ?",
        (guild_id, user_id, kind.name),
    )
    return found


async def shared_table(reader: Connection, channel_id: int) -> int | None:
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE {OPEN_SHARED} AND channel_id = ?", (channel_id,)
    )
    return found


async def tables_in_server(reader: Connection, guild_id: int) -> list[int]:
    """The open ones that have a board."""
    return await reader.column(
        f"SELECT id FROM games WHERE {OPEN_SHARED} AND guild_id = ?", (guild_id,)
    )


async def threads_with_tables(
    reader: Connection, parent_id: int, user_id: int | None = None
) -> list[int]:
    """A channel's newest threads with an open table; with a `user_id`, only where they sit."""
    return await reader.column(
        f"""SELECT channel_id FROM games WHERE parent_id = :parent AND ending IS NULL
            AND (:user IS NULL OR EXISTS (
                SELECT 1 FROM seats WHERE game_id = id AND user_id = :user
                AND presence IN ('present', 'away', 'waiting')
                AND deal = (SELECT max(deal) FROM seats WHERE game_id = id)))
            ORDER BY id DESC LIMIT {_THREADS_LISTED}""",
        {"parent": parent_id, "user": user_id},
    )


async def open_games_of(reader: Connection, user_id: int) -> list[int]:
    return await reader.column(
        """SELECT DISTINCT id FROM seats JOIN games ON id = game_id
           WHERE user_id = ? AND ending IS NULL""",
        (user_id,),
    )


async def last_finished_deal(
    reader: Connection, guild_id: int, user_id: int, last_closed_day: int
) -> Row | None:
    """A game id and a deal number. A daily deal that is still a secret comes after all others."""
    rows = await reader.run(
        """SELECT id, number FROM seats CROSS JOIN games ON id = seats.game_id
           JOIN deals ON deals.game_id = id AND number = deal
           WHERE user_id = ? AND guild_id = ? AND ended_at IS NOT NULL AND ending IS NOT ?
           AND seated
           ORDER BY day > ? IS TRUE, ended_at DESC, id DESC, number DESC LIMIT 1""",
        (user_id, guild_id, Ending.SET_ASIDE.value, last_closed_day),
    )
    return rows[0] if rows else None
