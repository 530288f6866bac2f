"""Finding the ids of games."""

from db.connection import Connection, Row
from engine.table.kinds import Kind
from engine.table.model import DIRECT_MESSAGES, SLOW_FROM_SECONDS, Ending, Person

# These repeat the conditions of partial indexes word for word, so that SQLite uses them.
_OPEN_OWNED = "ending IS NULL AND owner_id IS NOT NULL"
_LIVE_TABLE = f"kind = 'shared' AND clock < {SLOW_FROM_SECONDS}"
_WITH_BOARD = "owner_id IS NULL AND tournament_id IS NULL"

# The games that a person can see from where they are, as in `Table.is_within_reach`.
_HERE = f"""(channel_id = :channel
    OR guild_id = :guild AND (guild_id != {DIRECT_MESSAGES} OR owner_id IS NOT NULL))"""


async def own_game(reader: Connection, guild_id: int, user_id: int, kind: Kind) -> int | None:
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE {_OPEN_OWNED} AND guild_id = ? AND owner_id = ? AND kind = ?",
        (guild_id, user_id, kind.name),
    )
    return found


async def live_table(reader: Connection, channel_id: int) -> int | None:
    """The channel's one table."""
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE ending IS NULL AND {_LIVE_TABLE} AND channel_id = ?",
        (channel_id,),
    )
    return found


async def slow_lobby_of(reader: Connection, host: Person) -> int | None:
    """The newest that the person hosts, in their channel or in a thread of it."""
    found: int | None = await reader.value(
        f"""SELECT max(id) FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = :user AND host AND deal = 0 AND ending IS NULL AND kind = 'shared'
            AND clock >= {SLOW_FROM_SECONDS} AND :channel IN (channel_id, parent_id)""",
        _where(host),
    )
    return found


async def undealt_with(reader: Connection, guild_id: int, user_id: int) -> list[int]:
    """The open lobbies and challenges that the person is in or is asked to."""
    return await reader.column(
        """SELECT id FROM seats CROSS JOIN games ON id = game_id
           WHERE user_id = ? AND deal = 0 AND guild_id = ? AND ending IS NULL""",
        (user_id, guild_id),
    )


async def live_tables_in_server(reader: Connection, guild_id: int) -> list[int]:
    """The open ones that have a board."""
    return await reader.column(
        f"""SELECT id FROM games INDEXED BY games_of_server
            WHERE guild_id = ? AND ending IS NULL AND {_WITH_BOARD} AND clock < ?""",
        (guild_id, SLOW_FROM_SECONDS),
    )


async def tables_in_channel(reader: Connection, channel_id: int) -> list[int]:
    """The open ones that have a board, there or in its threads. The newest come first."""
    return await reader.column(
        f"""SELECT id FROM games INDEXED BY tables_of_channel
            WHERE channel_id = :channel AND ending IS NULL AND {_WITH_BOARD}
            UNION SELECT id FROM games INDEXED BY tables_in_threads
            WHERE parent_id = :channel AND ending IS NULL ORDER BY id DESC""",
        {"channel": channel_id},
    )


async def games_here(reader: Connection, person: Person) -> list[int]:
    """The open games that the person is in or is expected at. The latest played come first."""
    return await reader.column(
        f"""SELECT id FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = :user AND ending IS NULL AND {_HERE}
            AND deal = (SELECT max(deal) FROM seats AS later WHERE later.game_id = id)
            ORDER BY active_at DESC""",
        _where(person),
    )


async def next_awaiting(reader: Connection, person: Person, besides: int) -> int | None:
    """The slow game or the challenge that is most in need of the person."""
    found: int | None = await reader.value(
        f"""SELECT id FROM games INDEXED BY games_awaiting
            WHERE awaited_id = :user AND id != :besides AND {_HERE}
            ORDER BY deadline, active_at LIMIT 1""",
        _where(person) | {"besides": besides},
    )
    return found


async def open_games_of(reader: Connection, user_id: int) -> list[int]:
    return await reader.column(
        """SELECT DISTINCT id FROM seats JOIN games ON id = game_id
           WHERE user_id = ? AND ending IS NULL""",
        (user_id,),
    )


async def last_finished_deal(
    reader: Connection, person: Person, last_closed_day: int
) -> Row | None:
    """A game id and a deal number. A daily deal that is still a secret comes after all others."""
    rows = await reader.run(
        f"""SELECT id, number FROM seats CROSS JOIN games ON id = seats.game_id
            JOIN deals ON deals.game_id = id AND number = deal
            WHERE user_id = :user AND {_HERE} AND ended_at IS NOT NULL AND ending IS NOT :damaged
            AND seated
            ORDER BY day > :closed IS TRUE, ended_at DESC, id DESC, number DESC LIMIT 1""",
        _where(person) | {"damaged": Ending.SET_ASIDE.value, "closed": last_closed_day},
    )
    return rows[0] if rows else None


def _where(person: Person) -> dict[str, object]:
    return {"user": person.user_id, "guild": person.guild_id, "channel": person.channel_id}
