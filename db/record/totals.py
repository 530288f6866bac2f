"""Each player's sums for a season, a month and a week: a cache of the record."""

from datetime import UTC, datetime, timedelta
from enum import Enum

from db.connection import Connection
from engine.skill import LISTED_FROM, Rating
from engine.table.scoring import Result

_EARNINGS = " UNION ALL ".join(
    f"SELECT guild_id, user_id, season, at, points, {counts} WHERE guild_id = :guild AND points"
    for counts in (
        "won, best FROM results",
        "0, 0 FROM match_wins",
        "0, 0 FROM titles",
        "0, 0 FROM tries",
    )
)


class Period(Enum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"

    def key(self, at: float) -> str:
        """The name of the period in which this moment falls. Weeks start on Monday, in UTC."""
        day = datetime.fromtimestamp(at, UTC).date()
        if self is Period.WEEK:
            return (day - timedelta(days=day.weekday())).isoformat()
        return f"{day:%Y-%m}" if self is Period.MONTH else "all"


async def add(
    writer: Connection,
    player: tuple[int, int, int],
    at: float,
    result: Result,
    rating: Rating | None,
) -> None:
    """Counts one result. `player` is a server id, a user id and a season."""
    if result.won:
        await add_points(writer, player, at, result.points, wins=1, best=result.best)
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
    at: float,
    points: int,
    wins: int = 0,
    best: int = 0,
) -> None:
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, 0, NULL, NULL, NULL)"] * len(Period))
    await writer.run(
        f"""INSERT INTO totals VALUES {rows} ON CONFLICT DO UPDATE
            SET points = points + excluded.points, wins = wins + excluded.wins,
                best = max(best, excluded.best)""",
        [value for period in Period for value in (*player, period.key(at), points, wins, best)],
    )


async def rebuild(writer: Connection, guild_id: int) -> None:
    """Works a server's totals out again from all that earns points."""
    values = {"guild": guild_id}
    await writer.run("DELETE FROM totals WHERE guild_id = :guild", values)
    for period in (
        "'all'",
        "strftime('%Y-%m', at, 'unixepoch')",
        "date(at, 'unixepoch', '-6 days', 'weekday 1')",
    ):
        await writer.run(
            f"""INSERT INTO totals
                SELECT guild_id, user_id, season, {period}, sum(points), sum(won), max(best),
                       0, NULL, NULL, NULL
                FROM ({_EARNINGS}) GROUP BY 2, 3, 4""",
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
