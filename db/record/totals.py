"""Each player's sums for a season, a month and a week: a cache of the record.

Weeks and months run on through a change of season, so their rows have none.
"""

from datetime import timedelta
from enum import Enum

from db.calendar import date_of
from db.connection import Connection
from engine.skill import LISTED_FROM, Rating
from engine.table.scoring import Result

NO_SEASON = 0

_EARNINGS = " UNION ALL ".join(
    f"""SELECT guild_id, user_id, season, earned_on, points, {counts}
        AND guild_id = :guild"""
    for counts in (
        "over_limit, won, best FROM results WHERE won",
        "0, 0, 0 FROM match_wins WHERE points",
        "0, 0, 0 FROM titles WHERE points",
        "0, 0, 0 FROM tries WHERE points",
    )
)


class Period(Enum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    LAST_MONTH = "last_month"
    LAST_WEEK = "last_week"

    @property
    def is_over(self) -> bool:
        return self in (Period.LAST_MONTH, Period.LAST_WEEK)

    def season(self, running: int) -> int:
        """The period's season in `totals`."""
        return running if self is Period.ALL else NO_SEASON

    def key(self, today: int) -> str:
        """The period's name in `totals`: "all", a month as 2026-01, or a week's Monday."""
        date = date_of(today)
        match self:
            case Period.ALL:
                return "all"
            case Period.MONTH:
                return f"{date:%Y-%m}"
            case Period.WEEK:
                return (date - timedelta(days=date.weekday())).isoformat()
            case Period.LAST_MONTH:
                return Period.MONTH.key(today - date.day)
            case Period.LAST_WEEK:
                return Period.WEEK.key(today - 7)


async def add(
    writer: Connection,
    player: tuple[int, int, int],
    day: int,
    result: Result,
    over_limit: int,
    rating: Rating | None,
) -> None:
    """Counts one result. `player` is a server id, a user id and a season."""
    if result.won:
        await add_points(writer, player, day, result.points, over_limit, wins=1, best=result.best)
    if rating:
        await writer.run(
            """INSERT INTO totals VALUES (?, ?, ?, 'all', 0, 0, 0, 1, ?, ?, NULL)
               ON CONFLICT DO UPDATE
               SET rated = rated + 1, mu = excluded.mu, sigma = excluded.sigma,
                   skill = iif(rated + 1 >= ?, ?, NULL)""",
            (*player, *rating, LISTED_FROM, rating.figure),
        )


async def add_points(
    writer: Connection,
    player: tuple[int, int, int],
    day: int,
    points: int,
    over_limit: int = 0,
    wins: int = 0,
    best: int = 0,
) -> None:
    limited = points - over_limit
    gains = {Period.ALL: points, Period.MONTH: limited, Period.WEEK: limited}
    guild_id, user_id, season = player
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, 0, NULL, NULL, NULL)"] * len(gains))
    await writer.run(
        f"""INSERT INTO totals VALUES {rows} ON CONFLICT DO UPDATE
            SET points = points + excluded.points, wins = wins + excluded.wins,
                best = max(best, excluded.best)""",
        [
            value
            for period, gain in gains.items()
            for value in (
                guild_id,
                user_id,
                period.season(season),
                period.key(day),
                gain,
                wins,
                best,
            )
        ],
    )


async def rebuild(writer: Connection, guild_id: int) -> None:
    """Works a server's totals out again from all that earns points."""
    values = {"guild": guild_id}
    await writer.run("DELETE FROM totals WHERE guild_id = :guild", values)
    limited = "points - over_limit"
    for season, period, points in (
        ("season", "'all'", "points"),
        (NO_SEASON, "strftime('%Y-%m', earned_on * 86400, 'unixepoch')", limited),
        (NO_SEASON, "date(earned_on * 86400, 'unixepoch', '-6 days', 'weekday 1')", limited),
    ):
        await writer.run(
            f"""INSERT INTO totals
                SELECT guild_id, user_id, {season}, {period}, sum({points}), sum(won), max(best),
                       0, NULL, NULL, NULL
                FROM ({_EARNINGS}) AS earned WHERE NOT EXISTS (
                    SELECT 1 FROM restarted_periods
                    WHERE guild_id = :guild AND period = {period} AND season > earned.season)
                GROUP BY 2, 3, 4""",
            values,
        )
    # Beside max(), SQLite takes the bare columns from the row that holds the maximum.
    for user_id, season, rated, mu, sigma, _ in await writer.run(
        """SELECT user_id, season, count(*), mu, sigma, max(nth) FROM results
           WHERE guild_id = :guild AND mu IS NOT NULL GROUP BY 1, 2""",
        values,
    ):
        skill = Rating(mu, sigma).figure if rated >= LISTED_FROM else None
        await writer.run(
            """INSERT INTO totals VALUES (?, ?, ?, 'all', 0, 0, 0, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET rated = excluded.rated, mu = excluded.mu,
                   sigma = excluded.sigma, skill = excluded.skill""",
            (guild_id, user_id, season, rated, mu, sigma, skill),
        )
