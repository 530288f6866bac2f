"""Reading the leaderboards and a player's record. Equal figures share a rank."""

from dataclasses import dataclass
from enum import Enum

from db import servers
from db.connection import Connection
from db.record.totals import Period
from engine.table.model import DIRECT_MESSAGES

ROWS_A_PAGE = 10


class Board(Enum):
    """The values are columns of `totals`."""

    POINTS = "points"
    WINS = "wins"
    BEST = "best"
    SKILL = "skill"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    figure: int


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    period: Period
    season: int
    current_season: int
    number: int  # from 0
    pages: int
    rows: tuple[Standing, ...]
    own: Standing | None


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
    daily_streak: int


_IN_PERIOD = "guild_id = :guild AND season = :season AND period = :period"
BARRED = "SELECT user_id FROM players INDEXED BY barred_players WHERE guild_id = :guild AND barred"


async def _ahead(reader: Connection, board: Board, where: dict[str, object], figure: int) -> int:
    """How many on the board have a higher figure. Those above 0 are the whole board."""
    # Taking the barred away afterwards is several times faster than testing every row.
    higher = f"{_IN_PERIOD} AND {board.value} > :figure"
    count: int = await reader.value(
        f"""SELECT (SELECT count(*) FROM totals INDEXED BY by_{board.value} WHERE {higher})
                 - (SELECT count(*) FROM ({BARRED}) CROSS JOIN totals USING (user_id)
                    WHERE {higher})""",
        {**where, "figure": figure},
    )
    return count


async def _standing(reader: Connection, board: Board, where: dict[str, object]) -> Standing | None:
    rows = await reader.run(
        f"""SELECT user_id, name, {board.value} FROM totals JOIN players USING (guild_id, user_id)
            WHERE guild_id = :guild AND user_id = :user AND season = :season AND period = :period
            AND {board.value} > 0 AND NOT barred""",
        where,
    )
    return Standing(1 + await _ahead(reader, board, where, rows[0][2]), *rows[0]) if rows else None


async def page(
    reader: Connection,
    guild_id: int,
    user_id: int,
    *,
    board: Board,
    period: Period,
    season: int | None,
    number: int,
    now: float,
) -> Page:
    """A page past the end gives the last. A past season has one page, and no periods."""
    current = (await servers.load(reader, guild_id)).season
    season = min(season or current, current)
    if board is Board.SKILL or season < current:
        period = Period.ALL
    where = {"guild": guild_id, "user": user_id, "season": season, "period": period.key(now)}
    pages = 1
    if season == current:
        pages = max(1, -(-await _ahead(reader, board, where, 0) // ROWS_A_PAGE))
    number = min(number, pages - 1)
    found = await reader.run(
        f"""SELECT user_id, name, figure FROM (
                SELECT guild_id, user_id, {board.value} AS figure
                FROM totals INDEXED BY by_{board.value}
                WHERE {_IN_PERIOD} AND {board.value} > 0 AND user_id NOT IN ({BARRED})
                ORDER BY {board.value} DESC, user_id LIMIT {ROWS_A_PAGE} OFFSET :skip
            ) CROSS JOIN players USING (guild_id, user_id) ORDER BY figure DESC, user_id""",
        {**where, "skip": number * ROWS_A_PAGE},
    )
    rows: list[Standing] = []
    for place, (row_user, name, figure) in enumerate(found, number * ROWS_A_PAGE + 1):
        if not rows:
            rank = 1 + await _ahead(reader, board, where, figure)
        elif figure != rows[-1].figure:
            rank = place
        rows.append(Standing(rank, row_user, name, figure))
    own = await _standing(reader, board, where)
    return Page(board, period, season, current, number, pages, tuple(rows), own)


async def rank_change(
    reader: Connection, player: tuple[int, int, int], earned: int
) -> tuple[int | None, int | None]:
    """The rank by points before and after the player's latest `earned` points."""
    where = dict(zip(("guild", "user", "season", "period"), (*player, "all"), strict=True))
    own = await _standing(reader, Board.POINTS, where)
    if own is None:
        return None, None
    if own.figure == earned:
        return None, own.rank
    if not earned:
        return own.rank, own.rank
    # The player is now ahead of their old figure too, which takes the place of the usual 1.
    return await _ahead(reader, Board.POINTS, where, own.figure - earned), own.rank


async def record(reader: Connection, guild_id: int, user_id: int, today: int) -> Record | None:
    """None for someone with nothing recorded here."""
    season = (await servers.load(reader, guild_id)).season
    where: dict[str, object] = {
        "guild": guild_id,
        "user": user_id,
        "season": season,
        "period": "all",
        "today": today,
    }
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
                   (SELECT streak FROM tries WHERE {theirs} AND day >= :today - 1 AND streak
                    ORDER BY day DESC LIMIT 1),
                   EXISTS (SELECT 1 FROM totals WHERE {theirs})
            FROM players LEFT JOIN (
                SELECT * FROM totals WHERE {theirs} AND season = :season AND period = :period
            ) USING (guild_id, user_id) WHERE {theirs}""",
        where,
    )
    if not summary:
        return None
    points, skill, rated, barred, streak, matches_won, titles, days, has_points = summary[0]
    if not (deals or has_points):
        return None
    own = None if guild_id == DIRECT_MESSAGES else await _standing(reader, Board.POINTS, where)
    return Record(
        season=season,
        points=points,
        rank=own.rank if own else None,
        skill=skill,
        rated=rated,
        barred=bool(barred),
        deals={against: (played, won) for against, played, won, _, _ in deals},
        best=max((row[3] for row in deals), default=0),
        streak=streak or 0,
        longest_streak=max((row[4] for row in deals), default=0),
        matches_won=matches_won,
        titles=titles,
        daily_streak=days or 0,
    )
