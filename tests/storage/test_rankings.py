"""Who is on a ranking, and at which rank."""

from datetime import UTC, datetime

import pytest

from db import servers
from db.record import players, rankings, stats
from db.record.rankings import Measure, Ranking
from db.record.totals import Period
from engine.table.daily import Score
from engine.table.model import DIRECT_MESSAGES


async def earn(ledger, name, amount):
    """More is better on every ranking but that of wins."""
    await ledger.deal(name, amount, best=amount)
    await ledger.daily(name, Score(True, 9, amount))


def places(page):
    return [f"{row.rank} {row.name}" for row in page.rows]


async def test_each_measure_has_its_own_order_and_equal_figures_share_a_rank(ledger):
    await ledger.deal("Ann", 100, best=95)
    for best in (20, 95, 40):
        await ledger.deal("Bob", 10, best=best)
    await ledger.deal("Cat", 30)
    await ledger.deal("Dan")
    assert await ledger.rows() == [(1, "Ann", 100), (2, "Bob", 30), (2, "Cat", 30)]
    assert await ledger.rows(Measure.WINS) == [(1, "Bob", 3), (2, "Ann", 1), (2, "Cat", 1)]
    assert await ledger.rows(Measure.BEST) == [(1, "Ann", 95), (1, "Bob", 95)]
    assert (await ledger.page(reader="Dan")).own is None


async def test_the_daily_goes_by_fewest_turns_and_then_by_score(ledger):
    tries = {"A": (0, 3, -5), "B": (1, 9, 10), "C": (1, 8, 5), "D": (1, 9, 30), "E": (0, 9, -2)}
    tries["F"] = tries["B"]
    for name, score in tries.items():
        await ledger.daily(name, Score(*score))
    await ledger.daily("Unfinished", None)
    page = await ledger.page(Measure.DAILY, reader="Unfinished")
    assert places(page) == ["1 C", "2 D", "3 B", "3 F", "5 E", "6 A"]
    assert all(row.figure == Score(*tries[row.name]) for row in page.rows)
    assert page.own is None
    ledger.skip_days(1)
    await ledger.daily("A")
    assert places(await ledger.page(Measure.DAILY)) == ["1 A"]
    assert (await ledger.page(Measure.DAILY, day=ledger.today - 1)).rows == page.rows


@pytest.mark.parametrize("measure", [Measure.BEST, Measure.DAILY])
async def test_a_tie_keeps_its_rank_from_page_to_page(ledger, measure):
    for number, amount in enumerate([100, *[30] * 11, 10]):
        await earn(ledger, f"P{number}", amount)
    first = await ledger.page(measure, reader="P12")
    assert (first.pages, places(first)[-1], first.own.rank) == (2, "2 P9", 13)
    second = await ledger.page(measure, number=1)
    assert places(second) == ["2 P10", "2 P11", "13 P12"]
    assert await ledger.page(measure, number=99) == second


@pytest.mark.parametrize("measure", [Measure.POINTS, Measure.BEST, Measure.DAILY])
async def test_the_barred_take_no_row_rank_or_page_until_restored(db, ledger, measure):
    for number in range(11):
        await earn(ledger, f"P{number}", 50 - number)
    before = await ledger.page(measure)
    await db.write(players.bar, ledger.guild_id, ledger.id("P0"), "P0")
    page = await ledger.page(measure, reader="P10")
    assert places(page) == [f"{number} P{number}" for number in range(1, 11)]
    assert (page.pages, page.own.rank) == (1, 10)
    assert (await ledger.page(measure, reader="P0")).own is None
    await db.write(players.restore, ledger.guild_id, ledger.id("P0"))
    assert await ledger.page(measure) == before


@pytest.mark.parametrize(
    ("before", "period", "other"),
    [
        ((2026, 1, 4), Period.WEEK, Period.MONTH),  # Sunday into Monday
        ((2026, 3, 31), Period.MONTH, Period.WEEK),  # in mid-week
        ((2026, 12, 31), Period.MONTH, Period.WEEK),  # a week that spans the new year
    ],
)
async def test_weeks_and_months_turn_at_midnight_utc(ledger, before, period, other):
    ledger.now = datetime(*before, 23, 59, tzinfo=UTC).timestamp()
    await ledger.deal("Ann", 100)
    assert await ledger.rows(period=period) == [(1, "Ann", 100)]
    ledger.now += 60
    assert await ledger.rows(period=period) == []
    await ledger.deal("Ann", 30)
    assert await ledger.rows(period=period) == [(1, "Ann", 30)]
    for unbroken in (other, Period.ALL):
        assert await ledger.rows(period=unbroken) == [(1, "Ann", 130)]
    await ledger.assert_totals_can_be_rebuilt()


async def test_skill_is_listed_from_ten_rated_deals_and_has_no_periods(ledger):
    await ledger.deal("Ann", 30)
    for _ in range(9):
        await ledger.rated_deal("Ann", "Bob")
    assert await ledger.rows(Measure.SKILL) == []
    await ledger.rated_deal("Bob", "Ann")
    assert places(await ledger.page(Measure.SKILL, period=Period.WEEK)) == ["1 Ann", "2 Bob"]
    await ledger.assert_totals_can_be_rebuilt()


async def test_a_new_season_keeps_the_old_top_ten_and_leaves_the_daily_alone(db, ledger):
    for number in range(11):
        await earn(ledger, f"P{number}", 50 - number)
    final, daily = await ledger.rows(), await ledger.rows(Measure.DAILY)
    await db.write(servers.end_season, ledger.guild_id, 1)
    assert await ledger.rows() == []
    assert await ledger.rows(period=Period.WEEK) == final
    assert await ledger.rows(Measure.DAILY) == await ledger.rows(Measure.DAILY, season=1) == daily
    ledger.skip_days(40)
    await ledger.deal("P3", 30)
    assert await ledger.rows() == await ledger.rows(season=9) == [(1, "P3", 30)]
    assert await ledger.rows(season=1, period=Period.WEEK, number=1) == final
    await ledger.assert_totals_can_be_rebuilt()


@pytest.mark.parametrize("measure", [Measure.POINTS, Measure.DAILY])
async def test_neither_results_nor_bars_cross_between_servers(db, ledger, elsewhere, measure):
    await earn(ledger, "Ann", 10)
    await earn(elsewhere, "Annie", 20)
    await earn(elsewhere, "Bob", 30)
    await db.write(players.bar, elsewhere.guild_id, ledger.id("Ann"), "Annie")
    assert places(await ledger.page(measure)) == ["1 Ann"]
    assert places(await elsewhere.page(measure)) == ["1 Bob"]


async def test_direct_messages_have_no_ranks(ledger):
    ledger.guild_id = DIRECT_MESSAGES
    assert (await ledger.deal("Ann", 30)).rank_after is None
    assert (await ledger.daily("Ann")).place is None


async def test_a_podium_and_a_record_are_of_the_current_season(db, ledger):
    await ledger.deal("Cat", 900)
    await db.write(servers.end_season, ledger.guild_id, 1)
    for _ in range(10):
        await ledger.rated_deal("Ann", "Bob")
    podium = await db.report(rankings.podium, Ranking(ledger.guild_id, Measure.POINTS))
    assert [row.name for row in podium.rows] == ["Ann"]
    record = await db.report(stats.record, ledger.guild_id, ledger.id("Ann"), ledger.now)
    assert (1, "Ann", record.skill) in await ledger.rows(Measure.SKILL)
