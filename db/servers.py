"""A server's settings, its season, its barred players, and whether it still has the bot."""

from dataclasses import dataclass

from db.database import Connection, Database
from engine import Rules
from engine.rules import STANDARD
from engine.table.lobby import USUAL_TURN_SECONDS
from engine.table.model import DIRECT_MESSAGES


@dataclass(frozen=True, slots=True)
class Server:
    """The defaults are those of the `servers` table."""

    rules: Rules = STANDARD
    turn_seconds: int = USUAL_TURN_SECONDS
    threads: bool = False
    announcements: bool = True
    season: int = 1


async def ensure(writer: Connection, guild_id: int) -> None:
    await writer.run("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))


async def note_in_use(writer: Connection, guild_id: int) -> None:
    """Somebody is playing there, so its data is not to be deleted, whatever was noted before."""
    await writer.run(
        """INSERT INTO servers (guild_id) VALUES (?)
           ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL""",
        (guild_id,),
    )


async def load(reader: Connection, guild_id: int) -> Server:
    rows = await reader.run(
        "SELECT rules, clock, threads, announcements, season FROM servers WHERE guild_id = ?",
        (guild_id,),
    )
    if not rows:
        return Server()
    rules, turn_seconds, threads, announcements, season = rows[0]
    return Server(Rules.parse(rules), turn_seconds, bool(threads), bool(announcements), season)


async def change(
    db: Database,
    guild_id: int,
    *,
    rules: Rules | None = None,
    turn_seconds: int | None = None,
    threads: bool | None = None,
    announcements: bool | None = None,
) -> None:
    """Sets the given settings and leaves the rest."""
    async with db.transaction() as writer:
        await ensure(writer, guild_id)
        await writer.run(
            """UPDATE servers SET rules = coalesce(?, rules), clock = coalesce(?, clock),
                   threads = coalesce(?, threads), announcements = coalesce(?, announcements)
               WHERE guild_id = ?""",
            (rules and rules.notation, turn_seconds, threads, announcements, guild_id),
        )


async def end_season(db: Database, guild_id: int, season: int) -> bool:
    """False if that season has ended already."""
    async with db.transaction() as writer:
        await ensure(writer, guild_id)
        ended = await writer.run(
            "UPDATE servers SET season = season + 1 WHERE guild_id = ? AND season = ? RETURNING 1",
            (guild_id, season),
        )
    return bool(ended)


async def bar(db: Database, guild_id: int, user_id: int, name: str) -> None:
    async with db.transaction() as writer:
        await ensure(writer, guild_id)
        await writer.run(
            "INSERT INTO players VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET barred = 1",
            (guild_id, user_id, name),
        )


async def restore(db: Database, guild_id: int, user_id: int) -> bool:
    """False if they were not barred."""
    restored = await db.write(
        "UPDATE players SET barred = 0 WHERE guild_id = ? AND user_id = ? AND barred RETURNING 1",
        (guild_id, user_id),
    )
    return bool(restored)


async def barred(reader: Connection, guild_id: int) -> list[str]:
    """Their names."""
    rows = await reader.run(
        """SELECT name FROM players INDEXED BY barred_players
           WHERE guild_id = ? AND barred ORDER BY name""",
        (guild_id,),
    )
    return [name for (name,) in rows]


async def rename(db: Database, guild_id: int, user_id: int, name: str) -> None:
    """Keeps a known player's name current, and stores nothing about anyone else."""
    whom = "guild_id = :guild AND user_id = :user AND name != :name"
    values = {"guild": guild_id, "user": user_id, "name": name}
    if await db.lookups.value(f"SELECT 1 FROM players WHERE {whom}", values):
        await db.write(f"UPDATE players SET name = :name WHERE {whom}", values)


async def membership(reader: Connection) -> dict[int, bool]:
    """For each stored server, whether the bot is believed to be on it."""
    rows = await reader.run(
        "SELECT guild_id, removed_at IS NULL FROM servers WHERE guild_id != ?", (DIRECT_MESSAGES,)
    )
    return {guild_id: bool(member) for guild_id, member in rows}


async def set_removed_at(db: Database, guild_id: int, removed_at: float | None) -> None:
    await db.write("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (removed_at, guild_id))
