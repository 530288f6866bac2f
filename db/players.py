"""The people whom a server's rankings know: their names, and who is barred."""

from dataclasses import dataclass
from unicodedata import normalize

from db import servers
from db.database import Connection, Database


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str
    barred: bool


async def note_player(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    await writer.run(
        "INSERT INTO players VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET name = excluded.name",
        (guild_id, user_id, name),
    )


async def load(reader: Connection, guild_id: int, user_id: int) -> Player | None:
    rows = await reader.run(
        "SELECT name, barred FROM players WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
    )
    return next((Player(user_id, name, bool(barred)) for name, barred in rows), None)


async def search(reader: Connection, guild_id: int, text: str, most: int) -> list[Player]:
    """Those whose name contains the text, shortest first. SQLite ignores case only in ASCII."""

    def folded(name: str) -> str:
        return normalize("NFKC", name).casefold()

    wanted = folded(text)
    rows = await reader.run(
        "SELECT user_id, name, barred FROM players WHERE guild_id = ? ORDER BY length(name), name",
        (guild_id,),
    )
    return [Player(n, name, bool(bar)) for n, name, bar in rows if wanted in folded(name)][:most]


async def bar(db: Database, guild_id: int, user_id: int, name: str) -> None:
    async with db.transaction() as writer:
        await servers.ensure(writer, guild_id)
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
