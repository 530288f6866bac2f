"""The results of a day's deal that people have shared in one channel."""

from typing import NamedTuple

from db.connection import Connection
from engine.table.daily import Score, Square


class Share(NamedTuple):
    name: str
    score: Score
    streak: int
    squares: list[Square]


class Shared(NamedTuple):
    latest: list[Share]  # The newest is last.
    total: int
    message_id: int | None  # Of the message that has them.


async def is_shared(reader: Connection, game_id: int) -> bool:
    return bool(await reader.value("SELECT shared FROM tries WHERE game_id = ?", (game_id,)))


async def in_channel(
    reader: Connection, guild_id: int, channel_id: int, day: int, most: int
) -> Shared:
    rows = await reader.run(
        """SELECT count(*) OVER (), shared_as, name, won, turns, score, streak, squares
           FROM tries INDEXED BY by_merit CROSS JOIN players USING (guild_id, user_id)
           WHERE guild_id = ? AND day = ? AND shared_in = ? ORDER BY shared_as DESC LIMIT ?""",
        (guild_id, day, channel_id, most),
    )
    latest = [
        Share(name, Score(bool(won), turns, score), streak, [*map(Square, squares)])
        for _, _, name, won, turns, score, streak, squares in reversed(rows)
    ]
    return Shared(latest, *rows[0][:2]) if rows else Shared([], 0, None)


async def add(
    writer: Connection, game_id: int, share: Share, channel_id: int | None, message_id: int
) -> None:
    """Without a channel, the share has a message to itself."""
    await writer.run(
        "UPDATE tries SET shared = 1, shared_in = ?, shared_as = ?, squares = ? WHERE game_id = ?",
        (channel_id, message_id, "".join(square.value for square in share.squares), game_id),
    )
