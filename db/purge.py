"""Deleting: old move logs, servers that removed the bot, and people who ask to be forgotten.

Everything goes in small transactions, so that moves get the write lock in between.
"""

from collections.abc import Sequence

from db.database import Database
from db.table import Presence

KEEP_SECONDS = 30 * 24 * 3600
_BATCH = 200

_GAMES = ("games", "id")
_RECORDS = (
    ("results", "guild_id, user_id, nth"),
    ("match_wins", "guild_id, user_id, game_id"),
    ("totals", "guild_id, user_id, season, period"),
    ("players", "guild_id, user_id"),
)


async def expired(db: Database, now: float) -> None:
    before = now - KEEP_SECONDS
    await _delete(db, *_GAMES, "ending IS NOT NULL AND active_at <= ?", (before,))
    for (guild_id,) in await db.lookups.run(
        "SELECT guild_id FROM servers WHERE removed_at <= ?", (before,)
    ):
        # Checked in every batch, in case the bot is invited back in the middle.
        condition = (
            "guild_id = (SELECT guild_id FROM servers WHERE guild_id = ? AND removed_at <= ?)"
        )
        for table, key in (_GAMES, *_RECORDS, ("servers", "guild_id")):
            await _delete(db, table, key, condition, (guild_id, before))


async def forget(db: Database, user_id: int) -> None:
    """Call it once the person has left their open games. Nobody else's figures change."""
    await _delete(
        db,
        *_GAMES,
        """id IN (SELECT game_id FROM seats WHERE user_id = ?)
           AND owner_id IS NOT NULL AND +ending IS NOT NULL""",
        (user_id,),
    )
    await db.write(
        """UPDATE seats SET user_id = NULL, name = '', host = 0, presence = ?
           WHERE user_id = ? AND (SELECT ending FROM games WHERE id = game_id) IS NOT NULL""",
        (Presence.LEFT.value, user_id),
    )
    for (guild_id,) in await db.lookups.run(
        "SELECT guild_id FROM players WHERE user_id = ?", (user_id,)
    ):
        for table, key in _RECORDS:
            await _delete(db, table, key, "guild_id = ? AND user_id = ?", (guild_id, user_id))
    await db.empty_journal()


async def _delete(
    db: Database, table: str, key: str, condition: str, values: Sequence[object]
) -> None:
    batch = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {_BATCH}"
    while await db.lookups.run(batch, values):
        await db.write(f"DELETE FROM {table} WHERE ({key}) IN ({batch})", values)
