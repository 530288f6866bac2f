"""The people whom a server's rankings know: their names, and who is barred."""

from dataclasses import dataclass
from unicodedata import normalize

from db import servers
from db.connection import Connection


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str
    barred: bool


def note_player(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    writer.run(
        "INSERT INTO players VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET name = excluded.name",
        (guild_id, user_id, name),
    )


def load(reader: Connection, guild_id: int, user_id: int) -> Player | None:
    rows = reader.run(
        "SELECT name, barred FROM players WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
    )
    return next((Player(user_id, name, bool(barred)) for name, barred in rows), None)


def search(reader: Connection, guild_id: int, text: str, most: int) -> list[Player]:
    """Those whose name contains the text, shortest first. SQLite ignores case only in ASCII."""

    def folded(name: str) -> str:
        return normalize("NFKC", name).casefold()

    wanted = folded(text)
    rows = reader.run(
        "SELECT user_id, name, barred FROM players WHERE guild_id = ? ORDER BY length(name), name",
        (guild_id,),
    )
    return [Player(n, name, bool(bar)) for n, name, bar in rows if wanted in folded(name)][:most]


def bar(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    servers.ensure(writer, guild_id)
    writer.run(
        "INSERT INTO players VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET barred = 1",
        (guild_id, user_id, name),
    )


def restore(writer: Connection, guild_id: int, user_id: int) -> bool:
    """False if they were not barred."""
    restored = writer.run(
        "UPDATE players SET barred = 0 WHERE guild_id = ? AND user_id = ? AND barred RETURNING 1",
        (guild_id, user_id),
    )
    return bool(restored)


def barred(reader: Connection, guild_id: int) -> list[str]:
    """Their names."""
    rows = reader.run(
        """SELECT name FROM players INDEXED BY barred_players
           WHERE guild_id = ? AND barred ORDER BY name""",
        (guild_id,),
    )
    return [name for (name,) in rows]


def rename(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Unlike `note_player`, it stores nothing about someone who is not known."""
    writer.run(
        "UPDATE players SET name = ? WHERE guild_id = ? AND user_id = ?", (name, guild_id, user_id)
    )
