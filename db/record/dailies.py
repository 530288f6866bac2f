"""Each server's deal of the day, and people's tries at it."""

from dataclasses import astuple, replace
from typing import NamedTuple

from db import servers
from db.connection import Connection
from db.record import rankings, totals
from db.record.players import note_player
from db.record.rankings import Measure, Ranking
from db.record.streaks import of_server, streak
from db.servers import Server
from engine import Move
from engine.moves import notation
from engine.table.daily import DailyDeal, Score
from engine.table.model import DailyAward, Table

AT_PAR = "won AND turns <= par"


class Turnout(NamedTuple):
    played: int
    at_par: int
    streak: int  # The server's own.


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
        "INSERT INTO tries (guild_id, user_id, day, game_id, par) VALUES (?, ?, ?, ?, ?)",
        (table.guild_id, seat.user_id, table.daily.day, table.id, table.daily.par),
    )


async def finish_try(writer: Connection, table: Table, server: Server, score: Score) -> None:
    """Its points go to the week and the month of its deal, even if it ends after midnight."""
    guild_id, user_id = table.guild_id, table.seats[0].user_id
    assert table.daily
    assert user_id
    days = 1 + await streak(writer, guild_id, user_id, table.daily.day)
    season, at, day = server.season, table.active_at, table.daily.day
    await writer.run(
        """UPDATE tries SET season = ?, at = ?, earned_on = ?, won = ?, turns = ?, score = ?,
               points = ?, merit = ?, streak = ? WHERE game_id = ?""",
        (season, at, day, *astuple(score), score.points, score.merit, days, table.id),
    )
    await totals.add_points(writer, (guild_id, user_id, season), day, score.points)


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


async def turnout(reader: Connection, guild_id: int, day: int) -> Turnout:
    [(played, at_par)] = await reader.run(
        f"""SELECT count(*), count(*) FILTER (WHERE {AT_PAR}) FROM tries INDEXED BY by_merit
            WHERE guild_id = ? AND day = ? AND merit NOTNULL""",
        (guild_id, day),
    )
    return Turnout(played, at_par, await of_server(reader, guild_id, day + 1))
