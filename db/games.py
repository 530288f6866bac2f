"""Saving games, and rebuilding them from their move logs."""

from dataclasses import astuple
from typing import Any

from db import servers
from db.database import Connection, Database, Row
from db.table import Award, Ending, Log, Phase, Posts, Presence, Seat, Table
from engine import Deal, Move, Rules
from engine.ai import Level

_OPEN_SOLO = "ending IS NULL AND owner_id IS NOT NULL"
_OPEN_SHARED = "ending IS NULL AND owner_id IS NULL"
_SAVE_DEAL = """INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET moves = excluded.moves, covered = excluded.covered, hinted = excluded.hinted,
        moved_at = excluded.moved_at, ended_at = coalesce(ended_at, excluded.ended_at)"""


class Damaged(Exception):
    """The stored game does not replay. The message names no card or seed."""


async def solo_game(reader: Connection, guild_id: int, user_id: int) -> int | None:
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE {_OPEN_SOLO} AND guild_id = ? AND owner_id = ?",
        (guild_id, user_id),
    )
    return found


async def shared_table(reader: Connection, channel_id: int) -> int | None:
    found: int | None = await reader.value(
        f"SELECT id FROM games WHERE {_OPEN_SHARED} AND channel_id = ?", (channel_id,)
    )
    return found


async def shared_tables(reader: Connection) -> list[Row]:
    """The id and the server of every open shared table."""
    return await reader.run(f"SELECT id, guild_id FROM games WHERE {_OPEN_SHARED}")


async def open_games_of(reader: Connection, user_id: int) -> list[int]:
    rows = await reader.run(
        "SELECT id FROM seats JOIN games ON id = game_id WHERE user_id = ? AND ending IS NULL",
        (user_id,),
    )
    return [game_id for (game_id,) in rows]


async def idle_solo_games(reader: Connection, limit: int) -> list[Row]:
    """The id, server and last activity of the longest idle, in servers that still have the bot."""
    return await reader.run(
        f"""SELECT id, guild_id, active_at FROM games INDEXED BY idle_solo_games
            JOIN servers USING (guild_id)
            WHERE {_OPEN_SOLO} AND removed_at IS NULL ORDER BY active_at LIMIT ?""",
        (limit,),
    )


async def credit_outage(db: Database, shard: int, shards: int, seconds: float, now: float) -> None:
    """Takes the time that a shard was cut off out of its solo games' idle time."""
    await db.write(
        f"""UPDATE games SET active_at = min(:now, active_at + :seconds)
            WHERE {_OPEN_SOLO} AND (guild_id >> 22) % :shards = :shard""",
        {"now": now, "seconds": seconds, "shard": shard, "shards": shards},
    )


async def last_finished_deal(reader: Connection, guild_id: int, user_id: int) -> Row | None:
    """A game id and a deal number."""
    rows = await reader.run(
        """SELECT id, number FROM seats CROSS JOIN games ON id = game_id JOIN deals USING (game_id)
           WHERE user_id = ? AND guild_id = ? AND ended_at IS NOT NULL AND ending IS NOT ?
           ORDER BY ended_at DESC, id DESC, number DESC LIMIT 1""",
        (user_id, guild_id, Ending.SET_ASIDE.value),
    )
    return rows[0] if rows else None


async def create(writer: Connection, table: Table) -> int | None:
    """The new game's id, or None if its player or channel has an open one. Then `save` it."""
    await servers.ensure(writer, table.guild_id)
    game_id: int | None = await writer.value(
        """INSERT INTO games (guild_id, channel_id, owner_id, rules, clock, active_at)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id""",
        (
            table.guild_id,
            table.channel_id,
            table.seats[0].user_id if table.solo else None,
            table.rules.notation,
            table.clock,
            table.active_at,
        ),
    )
    return game_id


async def save(writer: Connection, old: Table | None, new: Table) -> None:
    """Writes what differs between the stored game and the new one."""
    if old is None or _header(old) != _header(new):
        await writer.run(
            """UPDATE games SET channel_id = ?, rules = ?, clock = ?, ending = ?, active_at = ?
               WHERE id = ?""",
            (*_header(new), new.id),
        )
    if old is None or old.seats != new.seats:
        await _save_seats(writer, new)
    if new.log and (old is None or old.log is not new.log or old.phase is not new.phase):
        await writer.run(_SAVE_DEAL, _deal_row(new))


async def save_moves(db: Database, table: Table) -> None:
    """`save` in one trip to the database, for a table at which only the log has changed."""
    await db.write(_SAVE_DEAL, _deal_row(table))


def _deal_row(table: Table) -> Row:
    log = table.log
    assert log
    return (
        table.id,
        log.number,
        log.deal.seed,
        log.deal.dealer,
        " ".join(map(str, log.moves)),
        " ".join(map(str, log.covered)),
        log.hinted,
        table.active_at,
        None if table.phase is Phase.PLAYING else table.active_at,
    )


def _header(table: Table) -> Row:
    ending = table.ending.value if table.ending else None
    return table.channel_id, table.rules.notation, table.clock, ending, table.active_at


async def _save_seats(writer: Connection, table: Table) -> None:
    await writer.run("DELETE FROM seats WHERE game_id = ?", (table.id,))
    values: list[object] = []
    for number, seat in enumerate(table.seats):
        values += (table.id, number, seat.user_id, seat.name, seat.level and seat.level.value)
        values += (seat.host, seat.presence.value, seat.missed, seat.ready, seat.took_part)
        values += (seat.total,)
    if values:
        rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"] * len(table.seats))
        await writer.run(f"INSERT INTO seats VALUES {rows}", values)


async def save_posts(db: Database, game_id: int, posts: Posts) -> None:
    await db.write(
        "UPDATE games SET board_id = ?, reminder_id = ?, reminder_turn = ? WHERE id = ?",
        (*astuple(posts), game_id),
    )


async def set_aside(db: Database, game_id: int, now: float) -> None:
    """Closes a damaged game unrecorded. Its rows stay, for inspection, until the usual purge."""
    await db.write(
        "UPDATE games SET ending = ?, active_at = ? WHERE id = ?",
        (Ending.SET_ASIDE.value, now, game_id),
    )


async def load(
    reader: Connection, game_id: int, number: int | None = None
) -> tuple[Table, Posts] | None:
    """The game at its latest deal, or at deal `number`. None if it is gone or was set aside."""
    games = await reader.run(
        """SELECT guild_id, channel_id, owner_id, rules, clock, ending, active_at,
                  board_id, reminder_id, reminder_turn
           FROM games WHERE id = ? AND ending IS NOT ?""",
        (game_id, Ending.SET_ASIDE.value),
    )
    if not games:
        return None
    guild_id, channel_id, owner_id, notation, clock, ending, active_at, *posts = games[0]
    seats = await reader.run(
        """SELECT user_id, name, level, host, presence, missed, ready, took_part, total
           FROM seats WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    )
    deals = await reader.run(
        """SELECT number, seed, dealer, moves, covered, hinted FROM deals
           WHERE game_id = ? AND number = coalesce(?, number) ORDER BY number DESC LIMIT 1""",
        (game_id, number),
    )
    try:
        rules = Rules.parse(notation)
        log = _replayed(rules, len(seats), *deals[0]) if deals or owner_id else None
        seated = tuple(_seat(*row) for row in seats)
        ending = ending and Ending(ending)
    except (ValueError, IndexError) as error:
        raise Damaged(type(error).__name__) from None

    awards = []
    if log and (ending or log.deal.over):
        awards = await reader.run(
            """SELECT user_id, won, points, rank_before, rank_after FROM results
               WHERE game_id = ? AND deal = ?""",
            (game_id, log.number),
        )
    table = Table(
        id=game_id,
        guild_id=guild_id,
        channel_id=channel_id,
        solo=owner_id is not None,
        rules=rules,
        clock=clock,
        seats=seated,
        active_at=active_at,
        log=log,
        ending=ending,
        awards=tuple(Award(*row) for row in awards),
    )
    return table, Posts(*posts)


def _seat(user_id: int | None, name: str, level: str | None, host: int, *rest: Any) -> Seat:
    presence, missed, ready, took_part, total = rest
    return Seat(
        user_id,
        name,
        Level(level) if level else None,
        bool(host),
        Presence(presence),
        missed,
        bool(ready),
        bool(took_part),
        total,
    )


def _replayed(rules: Rules, seats: int, *row: Any) -> Log:
    number, seed, dealer, notation, covered, hinted = row
    moves = tuple(map(Move.parse, notation.split()))
    deal = Deal.start(rules, seats, seed, dealer)
    for move in moves:
        deal = deal.after(move)
    return Log(number, deal, moves, tuple(map(int, covered.split())), bool(hinted))
