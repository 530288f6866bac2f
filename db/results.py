"""Recording how a deal went for each person, inside the transaction that ends it."""

from collections.abc import Sequence
from dataclasses import dataclass

from db import rankings, servers, totals
from db.database import Connection
from db.skill import Rating, rated
from db.table import DIRECT_MESSAGES, Award, Table
from engine.ai import Level

PEOPLE = "people"


@dataclass(frozen=True, slots=True)
class Result:
    user_id: int
    name: str
    against: Level | None  # None for other people
    won: bool = False
    points: int = 0
    best: int = 0  # the score, if it may count as a best result


@dataclass(frozen=True, slots=True)
class Milestone:
    """A solo win that the server wants announced."""

    name: str
    first_win_against: Level | None
    took_first_place: bool


async def record(
    writer: Connection, table: Table, results: Sequence[Result]
) -> tuple[tuple[Award, ...], Milestone | None]:
    assert table.log
    guild_id = table.guild_id
    server = await servers.load(writer, guild_id)
    ratings = await _new_ratings(writer, guild_id, server.season, results)
    awards, milestone = [], None
    # The winner goes first, so that everyone's rank takes the win into account.
    for result in sorted(results, key=lambda result: not result.won):
        player = (guild_id, result.user_id, server.season)
        rating = ratings.get(result.user_id)
        await writer.run(
            """INSERT INTO players VALUES (?, ?, ?, 0)
               ON CONFLICT DO UPDATE SET name = excluded.name""",
            (guild_id, result.user_id, result.name),
        )
        await totals.add(
            writer,
            player,
            table.active_at,
            won=result.won,
            points=result.points,
            best=result.best,
            rating=rating,
        )
        ranks: tuple[int | None, int | None] = (None, None)
        if guild_id != DIRECT_MESSAGES:
            ranks = await rankings.rank_change(writer, player, result.points)
        award = Award(result.user_id, result.won, result.points, *ranks)
        awards.append(award)
        if table.solo and server.announcements and result.won and award.rank_after:
            milestone = await _milestone(writer, guild_id, result, award)
        await writer.run(
            """WITH latest AS (SELECT nth, streak FROM results
                               WHERE guild_id = :guild AND user_id = :user
                               ORDER BY nth DESC LIMIT 1)
               INSERT INTO results VALUES (
                   :guild, :user, 1 + coalesce((SELECT nth FROM latest), 0), :game, :deal, :season,
                   :at, :against, :won, :points, :best,
                   :won * (1 + coalesce((SELECT streak FROM latest), 0)),
                   :mu, :sigma, :before, :after)""",
            {
                "guild": guild_id,
                "user": result.user_id,
                "game": table.id,
                "deal": table.log.number,
                "season": server.season,
                "at": table.active_at,
                "against": result.against.value if result.against else PEOPLE,
                "won": result.won,
                "points": result.points,
                "best": result.best,
                "mu": rating and rating.mu,
                "sigma": rating and rating.sigma,
                "before": award.rank_before,
                "after": award.rank_after,
            },
        )
    return tuple(awards), milestone


async def record_match_win(writer: Connection, table: Table, seat: int) -> None:
    """A hint in any of its deals gives the match up."""
    if await writer.value("SELECT 1 FROM deals WHERE game_id = ? AND hinted", (table.id,)):
        return
    player = (table.guild_id, table.seats[seat].user_id)
    await writer.run(
        "INSERT OR IGNORE INTO players VALUES (?, ?, ?, 0)", (*player, table.seats[seat].name)
    )
    await writer.run("INSERT INTO match_wins VALUES (?, ?, ?)", (*player, table.id))


async def _new_ratings(
    writer: Connection, guild_id: int, season: int, results: Sequence[Result]
) -> dict[int, Rating]:
    """By user id; empty unless a person beat other people."""
    winner = next((place for place, result in enumerate(results) if result.won), None)
    if winner is None or len(results) < 2:
        return {}
    before = []
    for result in results:
        rows = await writer.run(
            """SELECT mu, sigma FROM totals
               WHERE guild_id = ? AND user_id = ? AND season = ? AND period = 'all' AND rated""",
            (guild_id, result.user_id, season),
        )
        before.append(Rating(*rows[0]) if rows else Rating())
    return dict(zip((result.user_id for result in results), rated(before, winner), strict=True))


async def _milestone(
    writer: Connection, guild_id: int, win: Result, award: Award
) -> Milestone | None:
    """Call it before the win itself is among the results."""
    first_win = None
    if win.against in (Level.EXPERT, Level.MASTER) and not await writer.value(
        "SELECT 1 FROM results WHERE guild_id = ? AND user_id = ? AND won AND against = ? LIMIT 1",
        (guild_id, win.user_id, win.against.value),
    ):
        first_win = win.against
    took_first_place = award.rank_after == 1 and award.rank_before != 1
    return (
        Milestone(win.name, first_win, took_first_place) if first_win or took_first_place else None
    )
