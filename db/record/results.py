"""Recording how a deal went for each person, inside the transaction that ends it."""

from db.connection import Connection
from db.record import rankings, totals
from db.record.players import note_player
from engine.ai import Level
from engine.skill import Rating
from engine.table.model import Award, Seat, Table
from engine.table.scoring import Result
from engine.tournament.model import Tournament

PEOPLE = "people"


async def record(
    writer: Connection, table: Table, season: int, result: Result, rating: Rating | None
) -> Award:
    """`rating` is the person's new one, if the deal was rated."""
    guild_id = table.guild_id
    player = (guild_id, result.user_id, season)
    await note_player(writer, guild_id, result.user_id, result.name)
    await totals.add(writer, player, table.active_at, result, rating)
    ranks = await rankings.rank_change(writer, player, result.points)
    award = Award(result.user_id, result.won, result.points, *ranks)
    await writer.run(
        """WITH latest AS (SELECT nth, streak FROM results
                           WHERE guild_id = :guild AND user_id = :user ORDER BY nth DESC LIMIT 1)
           INSERT INTO results VALUES (
               :guild, :user, 1 + coalesce((SELECT nth FROM latest), 0), :game, :deal, :season,
               :at, :against, :won, :points, :best,
               :won * (1 + coalesce((SELECT streak FROM latest), 0)),
               :mu, :sigma, :before, :after)""",
        {
            "guild": guild_id,
            "user": result.user_id,
            "game": table.id,
            "deal": table.deal_number,
            "season": season,
            "at": table.active_at,
            "against": _against(result.against),
            "won": result.won,
            "points": result.points,
            "best": result.best,
            "mu": rating and rating.mu,
            "sigma": rating and rating.sigma,
            "before": award.rank_before,
            "after": award.rank_after,
        },
    )
    return award


async def record_match_win(
    writer: Connection, table: Table, season: int, seat: Seat, points: int
) -> None:
    assert seat.user_id
    player = (table.guild_id, seat.user_id)
    await note_player(writer, *player, seat.name)
    await writer.insert("match_wins", [(*player, table.id, season, table.active_at, points)])
    if points:
        await totals.add_points(writer, (*player, season), table.active_at, points)


async def record_title(
    writer: Connection, tournament: Tournament, season: int, points: int, now: float
) -> None:
    champion = tournament.entrant(tournament.champion_id)
    assert champion
    player = (tournament.guild_id, champion.user_id)
    await note_player(writer, *player, champion.name)
    await writer.insert("titles", [(*player, tournament.id, season, now, points)])
    await totals.add_points(writer, (*player, season), now, points)


async def rating(reader: Connection, guild_id: int, user_id: int, season: int) -> Rating:
    rows = await reader.run(
        """SELECT mu, sigma FROM totals
           WHERE guild_id = ? AND user_id = ? AND season = ? AND period = 'all' AND rated""",
        (guild_id, user_id, season),
    )
    return Rating(*rows[0]) if rows else Rating()


async def has_beaten(reader: Connection, guild_id: int, user_id: int, level: Level | None) -> bool:
    found = await reader.value(
        "SELECT 1 FROM results WHERE guild_id = ? AND user_id = ? AND won AND against = ? LIMIT 1",
        (guild_id, user_id, _against(level)),
    )
    return bool(found)


def _against(level: Level | None) -> str:
    return level.value if level else PEOPLE
