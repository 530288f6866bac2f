"""Recording how a deal went for each person, inside the transaction that ends it."""

from db.connection import Connection
from db.record import rankings, totals
from db.record.players import note_player
from db.servers import Server
from engine.ai import Level
from engine.skill import Rating
from engine.table.model import Award, Seat, Table
from engine.table.scoring import Result, over_limit
from engine.tournament.model import Tournament

PEOPLE = "people"


async def record(
    writer: Connection, table: Table, server: Server, result: Result, rating: Rating | None
) -> Award:
    """`rating` is the person's new one, if the deal was rated."""
    guild_id, day = table.place_id, server.calendar.day_of(table.active_at)
    player = (guild_id, result.user_id, server.season)
    await note_player(writer, guild_id, result.user_id, result.name)
    latest = await writer.run(
        """SELECT nth, streak, iif(earned_on = ? AND season = ?, days_level_points, 0) FROM results
           WHERE guild_id = ? AND user_id = ? ORDER BY nth DESC LIMIT 1""",
        (day, server.season, guild_id, result.user_id),
    )
    nth, streak, earlier_that_day = latest[0] if latest else (0, 0, 0)
    over = over_limit(result.level_points, earlier_that_day)
    await totals.add(writer, player, day, result, over, rating)
    ranks = await rankings.rank_change(writer, player, result.points)
    award = Award(result.user_id, result.won, result.points, *ranks, over)
    await writer.run(
        """INSERT INTO results VALUES (
               :guild, :user, :nth, :game, :deal, :season, :at, :against, :won, :points, :best,
               :streak, :mu, :sigma, :before, :after, :day, :days_level_points, :over_limit)""",
        {
            "guild": guild_id,
            "user": result.user_id,
            "nth": nth + 1,
            "game": table.id,
            "deal": table.deal_number,
            "season": server.season,
            "at": table.active_at,
            "against": _against(result.against),
            "won": result.won,
            "points": result.points,
            "best": result.best,
            "streak": streak + 1 if result.won else 0,
            "mu": rating and rating.mu,
            "sigma": rating and rating.sigma,
            "before": award.rank_before,
            "after": award.rank_after,
            "day": day,
            "days_level_points": earlier_that_day + result.level_points,
            "over_limit": over,
        },
    )
    return award


async def record_match_win(
    writer: Connection, table: Table, server: Server, seat: Seat, points: int
) -> None:
    assert seat.user_id
    player = (table.place_id, seat.user_id)
    await note_player(writer, *player, seat.name)
    season, day = server.season, server.calendar.day_of(table.active_at)
    await writer.insert("match_wins", [(*player, table.id, season, table.active_at, points, day)])
    if points:
        await totals.add_points(writer, (*player, season), day, points)


async def record_title(
    writer: Connection, tournament: Tournament, server: Server, points: int, now: float
) -> int:
    """Returns how many the champion now has: of this weekly night, or else in the server."""
    champion = tournament.entrant(tournament.champion_id)
    assert champion
    player = (tournament.guild_id, champion.user_id)
    await note_player(writer, *player, champion.name)
    season, day = server.season, server.calendar.day_of(now)
    first_id = (tournament.weekly and tournament.weekly.first_id) or tournament.id
    await writer.insert("titles", [(*player, tournament.id, season, now, points, day, first_id)])
    await totals.add_points(writer, (*player, season), day, points)
    titles: int = await writer.value(
        "SELECT count(*) FROM titles WHERE guild_id = ? AND user_id = ? AND (first_id = ? OR ?)",
        (*player, first_id, tournament.weekly is None),
    )
    return titles


async def rating(reader: Connection, guild_id: int, user_id: int, season: int) -> Rating:
    rows = await reader.run(
        """SELECT mu, sigma FROM totals
           WHERE guild_id = ? AND user_id = ? AND season = ? AND period = 'all' AND rated""",
        (guild_id, user_id, season),
    )
    return Rating(*rows[0]) if rows else Rating()


def _against(level: Level | None) -> str:
    return level.value if level else PEOPLE
