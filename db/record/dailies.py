"""Each server's deal of the day, and people's tries at it."""

from dataclasses import astuple, dataclass
from math import inf

from db import servers
from db.connection import Connection
from db.record import rankings, totals
from db.record.players import note_player
from engine import Move
from engine.moves import notation
from engine.table.daily import DailyDeal, Score
from engine.table.model import DIRECT_MESSAGES, DailyAward, Table

_LISTED = f"""guild_id = :guild AND day = :day AND merit IS NOT NULL
    AND user_id NOT IN ({rankings.BARRED})"""


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    score: Score


@dataclass(frozen=True, slots=True)
class Page:
    day: int
    par: int | None  # None if nobody has asked for that day's deal
    number: int  # from 0
    pages: int
    rows: tuple[Standing, ...]
    own: Standing | None


async def deal_of(reader: Connection, guild_id: int, day: int) -> DailyDeal | None:
    rows = await reader.run(
        "SELECT seed, par, line FROM dailies WHERE guild_id = ? AND day = ?", (guild_id, day)
    )
    return next(
        (DailyDeal(s, par, (*map(Move.parse, line.split()),)) for s, par, line in rows), None
    )


async def keep_deal(writer: Connection, guild_id: int, day: int, deal: DailyDeal) -> DailyDeal:
    """The day's deal: this one, unless another was stored first."""
    await servers.note_in_use(writer, guild_id)
    await writer.run(
        "INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?, ?)",
        (guild_id, day, deal.seed, deal.par, notation(deal.line)),
    )
    return await deal_of(writer, guild_id, day) or deal


async def game_of(reader: Connection, guild_id: int, user_id: int, day: int) -> int | None:
    """The person's try at that day's deal."""
    found: int | None = await reader.value(
        "SELECT game_id FROM tries WHERE guild_id = ? AND user_id = ? AND day = ?",
        (guild_id, user_id, day),
    )
    return found


async def begin_try(writer: Connection, table: Table) -> None:
    seat = table.seats[0]
    assert table.daily
    assert seat.user_id
    await note_player(writer, table.guild_id, seat.user_id, seat.name)
    await writer.run(
        "INSERT INTO tries (guild_id, user_id, day, game_id) VALUES (?, ?, ?, ?)",
        (table.guild_id, seat.user_id, table.daily.day, table.id),
    )


async def finish_try(writer: Connection, table: Table, season: int, score: Score) -> None:
    assert table.seats[0].user_id
    await writer.run(
        """UPDATE tries SET season = ?, at = ?, won = ?, turns = ?, score = ?, points = ?,
               merit = ?, streak = 1 + coalesce((
                   SELECT streak FROM tries AS before WHERE before.guild_id = tries.guild_id
                   AND before.user_id = tries.user_id AND before.day = tries.day - 1), 0)
           WHERE game_id = ?""",
        (season, table.active_at, *astuple(score), score.points, score.merit, table.id),
    )
    player = (table.guild_id, table.seats[0].user_id, season)
    await totals.add_points(writer, player, table.active_at, score.points)


async def award(reader: Connection, table: Table) -> DailyAward | None:
    """None unless the try was played to its end. The place is as it stands now."""
    rows = await reader.run(
        "SELECT user_id, day, points, streak FROM tries WHERE game_id = ? AND merit IS NOT NULL",
        (table.id,),
    )
    if not rows:
        return None
    user_id, day, points, streak = rows[0]
    own = None
    if table.guild_id != DIRECT_MESSAGES:
        own = await _own(reader, {"guild": table.guild_id, "day": day, "user": user_id})
    return DailyAward(points, own.rank if own else None, streak)


async def is_shared(reader: Connection, game_id: int) -> bool:
    return bool(await reader.value("SELECT shared FROM tries WHERE game_id = ?", (game_id,)))


async def mark_shared(writer: Connection, game_id: int) -> None:
    await writer.run("UPDATE tries SET shared = 1 WHERE game_id = ?", (game_id,))


async def page(reader: Connection, guild_id: int, user_id: int, day: int, number: int) -> Page:
    """Equal tries share a rank. A page past the end gives the last."""
    where: dict[str, object] = {"guild": guild_id, "day": day, "user": user_id}
    pages = max(1, -(-await _ahead(reader, where, -inf) // rankings.ROWS_A_PAGE))
    number = min(number, pages - 1)
    first = number * rankings.ROWS_A_PAGE
    found = await reader.run(
        f"""SELECT merit, user_id, name, won, turns, score FROM (
                SELECT guild_id, user_id, merit FROM tries INDEXED BY by_merit WHERE {_LISTED}
                ORDER BY merit DESC, user_id LIMIT {rankings.ROWS_A_PAGE} OFFSET :first
            ) AS listed CROSS JOIN players USING (guild_id, user_id)
            CROSS JOIN tries USING (guild_id, user_id, merit)
            WHERE day = :day ORDER BY merit DESC, user_id""",
        {**where, "first": first},
    )
    rows, ranks = [], {found[0][0]: await _rank(reader, where, found[0][0])} if found else {}
    for place, (merit, row_user, name, won, turns, score) in enumerate(found, first + 1):
        rank = ranks.setdefault(merit, place)
        rows.append(Standing(rank, row_user, name, Score(bool(won), turns, score)))
    deal = await deal_of(reader, guild_id, day)
    own = await _own(reader, where)
    return Page(day, deal.par if deal else None, number, pages, tuple(rows), own)


async def _own(reader: Connection, where: dict[str, object]) -> Standing | None:
    rows = await reader.run(
        f"""SELECT merit, user_id, name, won, turns, score
            FROM tries JOIN players USING (guild_id, user_id)
            WHERE user_id = :user AND {_LISTED}""",
        where,
    )
    if not rows:
        return None
    merit, user_id, name, won, turns, score = rows[0]
    return Standing(
        await _rank(reader, where, merit), user_id, name, Score(bool(won), turns, score)
    )


async def _rank(reader: Connection, where: dict[str, object], merit: int) -> int:
    return 1 + await _ahead(reader, where, merit)


async def _ahead(reader: Connection, where: dict[str, object], merit: float) -> int:
    """How many listed tries have a higher merit. The barred are subtracted, as in `rankings`."""
    higher = "guild_id = :guild AND day = :day AND merit > :merit"
    count: int = await reader.value(
        f"""SELECT (SELECT count(*) FROM tries INDEXED BY by_merit WHERE {higher})
                 - (SELECT count(*) FROM ({rankings.BARRED}) CROSS JOIN tries USING (user_id)
                    WHERE {higher})""",
        {**where, "merit": merit},
    )
    return count
