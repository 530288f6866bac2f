"""The people whom a server's rankings know: their names, and who is barred."""

import asyncio
from dataclasses import dataclass
from unicodedata import normalize

from anyascii import anyascii

from db import servers
from db.connection import Connection, Row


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
    """Those whose name contains the text, whatever its case or accents, shortest first."""
    rows = await reader.run(
        "SELECT user_id, name, barred FROM players WHERE guild_id = ? ORDER BY length(name), name",
        (guild_id,),
    )
    return (await asyncio.to_thread(_matching, rows, text))[:most]


def _matching(rows: list[Row], text: str) -> list[Player]:
    """Names that have the very letters come first, since many others can read alike in ASCII."""

    def folded(name: str) -> str:
        return normalize("NFKC", name).casefold()

    wanted = folded(text)
    in_ascii = anyascii(wanted).lower()
    exact, alike = [], []
    for user_id, name, is_barred in rows:
        if wanted in folded(name):
            exact.append(Player(user_id, name, bool(is_barred)))
        elif in_ascii and in_ascii in anyascii(name).lower():
            alike.append(Player(user_id, name, bool(is_barred)))
    return exact + alike


async def bar(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    await servers.ensure(writer, guild_id)
    await writer.run(
        "INSERT INTO players VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET barred = 1",
        (guild_id, user_id, name),
    )


async def restore(writer: Connection, guild_id: int, user_id: int) -> bool:
    """False if they were not barred."""
    restored = await writer.run(
        "UPDATE players SET barred = 0 WHERE guild_id = ? AND user_id = ? AND barred RETURNING 1",
        (guild_id, user_id),
    )
    return bool(restored)


async def barred(reader: Connection, guild_id: int) -> list[str]:
    """Their names."""
    return await reader.column(
        """SELECT name FROM players INDEXED BY barred_players
           WHERE guild_id = ? AND barred ORDER BY name""",
        (guild_id,),
    )


async def rename(writer: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Unlike `note_player`, it stores nothing about someone who is not known."""
    await writer.run(
        "UPDATE players SET name = ? WHERE guild_id = ? AND user_id = ?", (name, guild_id, user_id)
    )
