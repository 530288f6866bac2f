"""Each server's deal of the day, and people's tries at it."""

from dataclasses import astuple, replace

from db import servers
from db.connection import Connection
from db.record import rankings, totals
from db.record.players import note_player
from db.record.rankings import Measure, Ranking
from db.servers import Server
from engine import Move
from engine.moves import notation
from engine.table.daily import MISSES_THAT_BREAK_A_STREAK, DailyDeal, Score
from engine.table.model import DailyAward, Table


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


async def finish_try(writer: Connection, table: Table, server: Server, score: Score) -> None:
    guild_id, user_id = table.guild_id, table.seats[0].user_id
    assert table.daily
    assert user_id
    days = 1 + await streak(writer, guild_id, user_id, table.daily.day)
    season, at, today = server.season, table.active_at, server.calendar.day_of(table.active_at)
    await writer.run(
        """UPDATE tries SET season = ?, at = ?, earned_on = ?, won = ?, turns = ?, score = ?,
               points = ?, merit = ?, streak = ? WHERE game_id = ?""",
        (season, at, today, *astuple(score), score.points, score.merit, days, table.id),
    )
    await totals.add_points(writer, (guild_id, user_id, season), today, score.points)


async def streak(reader: Connection, guild_id: int, user_id: int, day: int) -> int:
    """The days with a finished try in the streak that is alive on that day, or 0."""
    days: int | None = await reader.value(
        """SELECT iif(day + days_excused >= ?, streak, 0) FROM tries
           WHERE guild_id = ? AND user_id = ? AND day <= ? AND streak ORDER BY day DESC LIMIT 1""",
        (day - MISSES_THAT_BREAK_A_STREAK, guild_id, user_id, day),
    )
    return days or 0


async def as_stored(reader: Connection, table: Table) -> Table:
    """A try with its closing time, which a change of zone can put off, and with how it ended."""
    assert table.daily
    closes_at = (await servers.calendar(reader, table.guild_id)).closes_at(table.daily.day)
    ended_at = round(table.active_at) if table.ending else 0
    daily = table.daily._replace(closes_at=closes_at, ended_at=ended_at)
    earned = await award(reader, table) if table.ending else None
    return replace(table, daily=daily, daily_award=earned)


async def award(reader: Connection, table: Table) -> DailyAward | None:
    """None unless the try was played to its end. The place is as it stands now."""
    rows = await reader.run(
        "SELECT user_id, day, points, streak FROM tries WHERE game_id = ? AND merit IS NOT NULL",
        (table.id,),
    )
    if not rows:
        return None
    user_id, day, points, days = rows[0]
    place = await rankings.rank(reader, Ranking(table.guild_id, Measure.DAILY, day=day), user_id)
    return DailyAward(points, place, days)


async def is_shared(reader: Connection, game_id: int) -> bool:
    return bool(await reader.value("SELECT shared FROM tries WHERE game_id = ?", (game_id,)))


async def mark_shared(writer: Connection, game_id: int) -> None:
    await writer.run("UPDATE tries SET shared = 1 WHERE game_id = ?", (game_id,))
