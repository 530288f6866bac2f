"""One player's record in a server."""

from dataclasses import dataclass
from typing import NamedTuple

from db import servers
from db.connection import Connection
from db.record import feats, rankings, streaks
from db.record.dailies import AT_PAR
from db.record.rankings import Measure, Ranking
from engine.feats import LADDER, STREAKS, Feat
from engine.table.daily import Mark

CALENDAR_WEEKS = 5


class Days(NamedTuple):
    """The finished tries at the daily deal."""

    played: int
    won: int
    at_par: int
    recent: dict[int, Mark]  # By day.


@dataclass(frozen=True, slots=True)
class Record:
    """Points, rank and skill are this season's. The rest covers every season."""

    season: int
    points: int
    rank: int | None
    skill: int | None
    rated: int
    barred: bool
    deals: dict[str, tuple[int, int]]  # played and won, by level or "people"
    best: int
    streak: int
    longest_streak: int
    matches_won: int
    titles: int
    months_won: int
    daily_streak: int
    days: Days
    feats: dict[Feat, int]  # The progress toward each, which is its goal or more once it is earned.


async def record(reader: Connection, guild_id: int, user_id: int, now: float) -> Record | None:
    """None for someone with nothing recorded here."""
    server = await servers.load(reader, guild_id)
    season, calendar, today = server.season, server.calendar, server.calendar.day_of(now)
    where = {"guild": guild_id, "user": user_id, "season": season}
    theirs = "guild_id = :guild AND user_id = :user"
    deals = await reader.run(
        f"""SELECT against, count(*), sum(won), max(best), max(streak) FROM results
            WHERE {theirs} GROUP BY against""",
        where,
    )
    summary = await reader.run(
        f"""SELECT coalesce(points, 0), skill, coalesce(rated, 0), barred,
                   (SELECT streak FROM results WHERE {theirs} ORDER BY nth DESC LIMIT 1),
                   (SELECT count(*) FROM match_wins WHERE {theirs}),
                   (SELECT count(*) FROM titles WHERE {theirs}),
                   EXISTS (SELECT 1 FROM totals WHERE {theirs})
            FROM players LEFT JOIN (
                SELECT * FROM totals WHERE {theirs} AND season = :season AND period = 'all'
            ) USING (guild_id, user_id) WHERE {theirs}""",
        where,
    )
    if not summary:
        return None
    points, skill, rated, barred, streak, matches_won, titles, has_points = summary[0]
    if not (deals or has_points):
        return None
    player, finished = (guild_id, user_id), f"FROM tries WHERE {theirs} AND merit NOTNULL"
    [(played, won, at_par)] = await reader.run(
        f"""SELECT count(*), count(*) FILTER (WHERE won), count(*) FILTER (WHERE {AT_PAR})
            {finished}""",
        where,
    )
    recent = await reader.run(
        f"SELECT day, iif({AT_PAR}, 2, won) {finished} AND day > :after",
        where | {"after": today - 7 * CALENDAR_WEEKS},
    )
    months_won = await rankings.months_won(reader, player, calendar, now)
    days_in_a_row = await streaks.streak(reader, *player, today)
    # Looking for deals against a level that the player has not met would read all of theirs.
    met = {row[0] for row in deals}
    known = {feat: 0 for level, feat in LADDER.items() if level.value not in met}
    known |= dict.fromkeys(STREAKS, days_in_a_row) | {Feat.MONTH: months_won}
    known |= {feat: feat.goal for feat in await feats.earned(reader, player)}
    for feat in {*Feat} - {*known}:
        known[feat] = await feats.progress(reader, player, feat, calendar, now)
    return Record(
        season=season,
        points=points,
        rank=await rankings.rank(reader, Ranking(guild_id, Measure.POINTS, season=season), user_id),
        skill=skill,
        rated=rated,
        barred=bool(barred),
        deals={against: (played, won) for against, played, won, _, _ in deals},
        best=max((row[3] for row in deals), default=0),
        streak=streak or 0,
        longest_streak=max((row[4] for row in deals), default=0),
        matches_won=matches_won,
        titles=titles,
        months_won=months_won,
        daily_streak=days_in_a_row,
        days=Days(played, won, at_par, {day: Mark(mark) for day, mark in recent}),
        feats=known,
    )
