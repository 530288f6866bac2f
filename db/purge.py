"""Deleting old games and drafts, servers that removed the bot, and people who ask for it.

Housekeeping deletes in small transactions, so that moves get the write lock in between.
"""

from collections.abc import Callable, Sequence

from db.calendar import DAY_SECONDS, Calendar
from db.connection import Connection
from db.database import Database
from engine.table.model import Presence

KEEP_SECONDS = 30 * DAY_SECONDS
KEEP_CHATS_SECONDS = 365 * DAY_SECONDS
_BATCH = 200

_GAMES = ("games", "id")
_TOURNAMENTS = ("tournaments", "id")
_DAILIES = ("dailies", "guild_id, day")
_DRAFTS = ("drafts", "id")
_SUBSCRIBERS = ("subscribers", "channel_id, user_id")
_RECORDS = (
    ("results", "guild_id, user_id, nth"),
    ("match_wins", "guild_id, user_id, game_id"),
    ("titles", "guild_id, user_id, tournament_id"),
    ("tries", "guild_id, user_id, day"),
    ("meetings", "guild_id, user_id, other_id, at, game_id"),
    ("feats", "guild_id, user_id, feat"),
    ("totals", "guild_id, user_id, season, period"),
    ("players", "guild_id, user_id"),
)


async def old_games_and_drafts(db: Database, now: float) -> None:
    before = now - KEEP_SECONDS
    await _delete(db, *_GAMES, "ending IS NOT NULL AND active_at <= ?", (before,))
    await _delete(db, *_TOURNAMENTS, "ended_at <= ?", (before,))
    await _delete(db, *_DAILIES, "day < ?", (Calendar().last_closed_day(before),))
    await _delete(db, *_DRAFTS, "made_at <= ?", (before,))
    await _delete(db, "invitations", "target_id, subject_id", "at <= ?", (before,))
    # The games that are left are those of the last 30 days, so these people have had none.
    has_no_game = """NOT EXISTS (SELECT 1 FROM seats CROSS JOIN games ON id = game_id
        WHERE seats.user_id = subscribers.user_id AND seated
        AND games.guild_id = subscribers.guild_id)"""
    await _delete(db, *_SUBSCRIBERS, f"asked_at <= ? AND {has_no_game}", (before,))


async def removed_servers(db: Database, now: float, is_gone: Callable[[int], bool]) -> None:
    """`is_gone` says whether the bot is known not to be in a server at this moment.

    The stored date of removal is not enough, since the bot's return may not have been written.
    """
    for (guild_id,) in await db.look_up(
        Connection.run, "SELECT guild_id FROM servers WHERE removed_at <= ?", (now - KEEP_SECONDS,)
    ):
        for table, key in (_GAMES, _TOURNAMENTS, _DAILIES, *_RECORDS, ("servers", "guild_id")):
            while is_gone(guild_id):
                if not await _delete_some(db, table, key, "guild_id = ?", (guild_id,)):
                    break


async def quiet_chats(db: Database, now: float) -> None:
    """Deletes the record of each chat that has had no game for a year."""
    quiet = "SELECT guild_id FROM servers WHERE guild_id < 0 AND played_at <= ?"
    before = (now - KEEP_CHATS_SECONDS,)
    if await db.look_up(Connection.run, quiet, before):
        for table, key in (*_RECORDS, ("servers", "guild_id")):
            await _delete(db, table, key, f"guild_id IN ({quiet})", before)


async def forget(writer: Connection, user_id: int, now: float) -> None:
    """Call it in the transaction that takes the person out of open games and all tournaments."""
    finished = """user_id = :user AND (
        (SELECT ending FROM games WHERE id = game_id) IS NOT NULL
        OR deal < (SELECT max(number) FROM deals WHERE deals.game_id = seats.game_id))"""
    servers = "SELECT guild_id FROM players WHERE user_id = :user"
    for statement in (
        """DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE user_id = :user)
           AND owner_id IS NOT NULL AND +ending IS NOT NULL""",
        f"DELETE FROM seats WHERE NOT seated AND {finished}",
        f"UPDATE seats SET user_id = NULL, name = '', host = 0, presence = :left WHERE {finished}",
        "INSERT OR IGNORE INTO unscrubbed VALUES (1, :now)",
        "DELETE FROM invitations WHERE target_id = :user",
        f"""DELETE FROM meetings WHERE (guild_id, user_id, other_id) IN (
                SELECT guild_id, other_id, user_id FROM meetings
                WHERE guild_id IN ({servers}) AND user_id = :user)""",
        *(
            f"DELETE FROM {table} WHERE user_id = :user"
            for table in ("drafts", "preferences", "subscribers")
        ),
        *(
            f"DELETE FROM {table} WHERE guild_id IN ({servers}) AND user_id = :user"
            for table, _ in _RECORDS
        ),
    ):
        await writer.run(statement, {"user": user_id, "now": now, "left": Presence.LEFT.value})


async def scrub(db: Database, now: float) -> None:
    """Rewrites the file a day after someone was forgotten, so at most once a day.

    SQLite overwrites deleted rows, but not the copies that it left behind when it moved them.
    Moves wait meanwhile, for about a second for each 40 MB.
    """

    async def rewrite(writer: Connection) -> None:
        await writer.run("VACUUM")  # which cannot be part of a transaction
        await writer.run("DELETE FROM unscrubbed")

    is_due = "SELECT 1 FROM unscrubbed WHERE since <= ?"
    if await db.look_up(Connection.run, is_due, (now - DAY_SECONDS,)):
        await db.write_one(rewrite)
        await db.empty_journal()


async def _delete(
    db: Database, table: str, key: str, condition: str, values: Sequence[object]
) -> None:
    while await _delete_some(db, table, key, condition, values):
        pass


async def _delete_some(
    db: Database, table: str, key: str, condition: str, values: Sequence[object]
) -> bool:
    """Deletes one batch of the rows that meet the condition. False if there were none."""
    batch = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {_BATCH}"
    if not await db.report(Connection.run, batch, values):
        return False
    await db.write(Connection.run, f"DELETE FROM {table} WHERE ({key}) IN ({batch})", values)
    return True
