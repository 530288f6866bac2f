"""Reading a server's rankings. Equal figures share a rank, and the barred are on none."""

from dataclasses import dataclass, replace
from enum import Enum
from math import ceil, inf

from db import servers
from db.calendar import Calendar
from db.connection import Connection
from db.record.totals import Period
from engine.table.daily import Score
from engine.table.model import DIRECT_MESSAGES

ROWS_A_PAGE = 10
PODIUM_PLACES = 3
CURRENT_SEASON = 0  # in place of a season: whichever is running

_BARRED = "SELECT user_id FROM players INDEXED BY barred_players WHERE guild_id = :guild AND barred"


class Measure(Enum):
    """What people are ranked by. But for the daily's, the values are columns of `totals`."""

    POINTS = "points"
    WINS = "wins"
    BEST = "best"
    SKILL = "skill"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Ranking:
    guild_id: int
    measure: Measure
    period: Period = Period.ALL
    season: int = CURRENT_SEASON
    day: int = 0  # of the daily deal; for a period, today


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    figure: int | Score


@dataclass(frozen=True, slots=True)
class Page:
    ranking: Ranking
    current_season: int
    number: int  # from 0
    pages: int
    rows: list[Standing]
    own: Standing | None
    names: dict[int, str]  # By user id: those of the rows, and of all their namesakes.


@dataclass(frozen=True, slots=True)
class Podium:
    """Those who have one of the first places. There may be any number of them, with ties."""

    rows: list[Standing]  # a page at most
    more: int  # how many others are tied with the last row
    names: dict[int, str]  # as in `Page`


async def page(reader: Connection, ranking: Ranking, user_id: int = 0, number: int = 0) -> Page:
    """A page past the end gives the last. A past season has one page, and no periods."""
    current = (await servers.load(reader, ranking.guild_id)).season
    is_past = 0 < ranking.season < current and ranking.measure is not Measure.DAILY
    if not is_past:
        ranking = replace(ranking, season=current)
    if is_past or ranking.measure in (Measure.SKILL, Measure.DAILY):
        ranking = replace(ranking, period=Period.ALL)
    query = _Query(reader, ranking)
    pages = 1 if is_past else max(1, ceil(await query.count_above(query.floor) / ROWS_A_PAGE))
    number = min(number, pages - 1)
    rows, own = await query.page(number), await query.own(user_id)
    names = await _namesakes(reader, ranking.guild_id, [*rows, *filter(None, [own])])
    return Page(ranking, current, number, pages, rows, own, names)


async def podium(reader: Connection, ranking: Ranking) -> Podium:
    current = (await servers.load(reader, ranking.guild_id)).season
    query = _Query(reader, replace(ranking, season=current))
    rows = [row for row in await query.page(0) if row.rank <= PODIUM_PLACES]
    if not rows:
        return Podium([], 0, {})
    last = rows[-1].figure
    placed = await query.count_above((last.merit if isinstance(last, Score) else last) - 1)
    return Podium(rows, placed - len(rows), await _namesakes(reader, ranking.guild_id, rows))


async def months_won(
    reader: Connection, player: tuple[int, int], calendar: Calendar, now: float
) -> int:
    """How many months have the player first by points, alone or tied.

    A month is over when its last daily deal has closed, since a try at that adds to it.
    """
    (guild_id, user_id), open_day = player, calendar.last_closed_day(now) + 1
    if guild_id == DIRECT_MESSAGES:
        return 0
    won: int = await reader.value(
        f"""SELECT count(*) FROM totals AS own
            WHERE guild_id = :guild AND user_id = :user AND user_id NOT IN ({_BARRED})
            AND period LIKE '____-__' AND period < :month AND points > 0
            AND NOT EXISTS (
                SELECT 1 FROM totals INDEXED BY by_points
                WHERE guild_id = :guild AND season = own.season AND period = own.period
                AND points > own.points AND user_id NOT IN ({_BARRED}))""",
        {"guild": guild_id, "user": user_id, "month": Period.MONTH.key(open_day)},
    )
    return won


async def rank(reader: Connection, ranking: Ranking, user_id: int) -> int | None:
    """None for someone who is not on the ranking. It needs its season's number."""
    own = await _Query(reader, ranking).own(user_id)
    return own.rank if own else None


async def rank_change(
    reader: Connection, player: tuple[int, int, int], earned: int
) -> tuple[int | None, int | None]:
    """The rank by points before and after the player's latest `earned` points."""
    guild_id, user_id, season = player
    query = _Query(reader, Ranking(guild_id, Measure.POINTS, season=season))
    own = await query.own(user_id)
    if own is None:
        return None, None
    assert isinstance(own.figure, int)
    if own.figure == earned:
        return None, own.rank
    if not earned:
        return own.rank, own.rank
    # A rank is 1 + the players ahead. This count includes the player's own new total as that 1.
    return await query.count_above(own.figure - earned), own.rank


async def _namesakes(reader: Connection, guild_id: int, rows: list[Standing]) -> dict[int, str]:
    marks = ", ".join("?" * len(rows)) or "NULL"
    found = await reader.run(
        f"""SELECT user_id, name FROM players INDEXED BY players_by_name
            WHERE guild_id = ? AND name COLLATE NOCASE IN ({marks})""",
        (guild_id, *(row.name for row in rows)),
    )
    return dict(found)


class _Query:
    """The SQL of one ranking: the rows of a table in which an indexed column is above a floor."""

    def __init__(self, reader: Connection, ranking: Ranking) -> None:
        self._reader, self._ranking = reader, ranking
        if ranking.measure is Measure.DAILY:
            self._table, self._column, self._figure = "tries", "merit", "won, turns, score"
            self.floor, period = -inf, "day = :day"
        else:
            self._table, self._column = "totals", ranking.measure.value
            self._figure = self._column
            self.floor, period = 0, "season = :season AND period = :period"
        self._index = f"{self._table} INDEXED BY by_{self._column}"
        self._above = f"guild_id = :guild AND {period} AND {self._column} > :floor"
        self._order = f"ORDER BY {self._column} DESC, user_id"
        self._values = {
            "guild": ranking.guild_id,
            "season": ranking.period.season(ranking.season),
            "period": ranking.period.key(ranking.day),
            "day": ranking.day,
            "floor": self.floor,
        }

    async def count_above(self, floor: float) -> int:
        # Taking the barred away afterwards is several times faster than testing every row.
        count: int = await self._reader.value(
            f"""SELECT (SELECT count(*) FROM {self._index} WHERE {self._above})
                     - (SELECT count(*) FROM ({_BARRED}) CROSS JOIN {self._table} USING (user_id)
                        WHERE {self._above})""",
            self._values | {"floor": floor},
        )
        return count

    async def page(self, number: int) -> list[Standing]:
        # The rows that are skipped are read from the index alone.
        return await self._standings(
            f"""SELECT user_id FROM {self._index} WHERE {self._above} AND user_id NOT IN ({_BARRED})
                {self._order} LIMIT {ROWS_A_PAGE} OFFSET :skipped""",
            skipped=number * ROWS_A_PAGE,
        )

    async def own(self, user_id: int) -> Standing | None:
        if self._ranking.guild_id == DIRECT_MESSAGES:
            return None
        return next(iter(await self._standings("SELECT :user AS user_id", user=user_id)), None)

    async def _standings(self, people: str, **values: int) -> list[Standing]:
        """`people` selects the ids of neighbours on the ranking, who come after `skipped` rows."""
        rows = await self._reader.run(
            f"""SELECT {self._column}, user_id, name, {self._figure} FROM ({people})
                CROSS JOIN {self._table} USING (user_id)
                CROSS JOIN players USING (guild_id, user_id)
                WHERE {self._above} AND NOT barred {self._order}""",
            self._values | values,
        )
        # The first row's tie may have begun on an earlier page, so its rank has to be counted.
        ranks = {rows[0][0]: 1 + await self.count_above(rows[0][0])} if rows else {}
        standings = []
        for place, (key, user_id, name, *shown) in enumerate(rows, values.get("skipped", 0) + 1):
            figure = Score(*shown) if self._ranking.measure is Measure.DAILY else key
            standings.append(Standing(ranks.setdefault(key, place), user_id, name, figure))
        return standings
