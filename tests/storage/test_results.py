"""What a deal, a match and a daily try add to a player's record."""

import pytest

from db import servers
from db.record import dailies, players, results, stats
from db.record.rankings import Measure
from engine import Move
from engine.table.daily import DailyDeal, Score
from engine.table.model import Award


async def record_of(ledger, name):
    return await ledger.db.report(stats.record, ledger.guild_id, ledger.id(name), ledger.now)


async def test_an_award_has_the_rank_before_and_after(db, ledger):
    async def ranks(name, points):
        award = await ledger.deal(name, points)
        return award.rank_before, award.rank_after

    assert await ranks("Ann", 0) == (None, None)
    assert await ranks("Ann", 100) == (None, 1)
    assert await ranks("Bob", 30) == (None, 2)
    assert await ranks("Bob", 0) == (2, 2)
    assert await ranks("Bob", 70) == (2, 1)
    assert await ranks("Ann", 10) == (1, 1)
    await db.write(players.bar, ledger.guild_id, ledger.id("Ann"), "Ann")
    assert await ranks("Ann", 10) == (None, None)


async def test_a_record_counts_deals_of_every_season_and_points_of_this_one(db, ledger):
    assert await record_of(ledger, "Ann") is None
    for points, best in ((30, 95), (30, 20), (0, 0)):
        await ledger.deal("Ann", points, best=best)
    await db.write(servers.end_season, ledger.guild_id, 1)
    await ledger.rated_deal("Ann", "Bob")
    record = await record_of(ledger, "Ann")
    assert (record.season, record.points, record.rank, record.rated) == (2, 50, 1, 1)
    assert record.deals == {"normal": (3, 2), "people": (1, 1)}
    assert (record.best, record.streak, record.longest_streak) == (95, 1, 2)
    loser = await record_of(ledger, "Bob")
    assert (loser.points, loser.rank, loser.streak) == (0, None, 0)


async def test_matches_and_daily_tries_earn_points_but_no_wins(db, ledger):
    assert (await ledger.daily("Ann")).points == 100
    assert await ledger.daily("Bob", Score(False, 9, -4)) == (20, 2, 1, ())
    assert await ledger.daily("Cat", None) is None
    table = ledger.table("Ann")
    await db.write(results.record_match_win, table, await ledger.server(), table.seats[0], 50)
    assert await ledger.rows() == [(1, "Ann", 150), (2, "Bob", 20)]
    assert await ledger.rows(Measure.WINS) == await ledger.rows(Measure.BEST) == []
    assert (await record_of(ledger, "Ann")).matches_won == 1
    await ledger.assert_totals_can_be_rebuilt()


async def test_the_deal_that_is_stored_first_is_the_days(db):
    first, second = (DailyDeal(bytes([n]) * 32, n, (Move.parse("8S>D"),)) for n in (5, 6))
    assert await db.write(dailies.keep_deal, 1, 100, first) == first
    assert await db.write(dailies.keep_deal, 1, 100, second) == first
    assert await db.look_up(dailies.deal_of, 1, 101) is None
    assert await db.look_up(dailies.deal_of, 2, 100) is None


@pytest.mark.parametrize(
    ("days", "shown"),
    [
        ("xxx", "123"),
        ("x.x.x", "11223"),
        ("xx..x", "12221"),
        ("xx...x", "122201"),
        ("xux", "112"),
        ("xuux", "1111"),
    ],
)
async def test_a_daily_streak_breaks_after_two_missed_days_in_a_row(ledger, days, shown):
    """A day has a finished try (x), an unfinished one (u) or none."""
    for day, streak in zip(days, map(int, shown), strict=True):
        if day == "x":
            assert (await ledger.daily("Ann")).streak == streak
        elif day == "u":
            await ledger.daily("Ann", None)
        assert (await record_of(ledger, "Ann")).daily_streak == streak
        ledger.skip_days(1)


async def test_a_daily_streak_outlasts_a_season_and_stays_in_its_server(db, ledger, elsewhere):
    await ledger.daily("Ann")
    await db.write(servers.end_season, ledger.guild_id, 1)
    for server, streak in ((ledger, 2), (elsewhere, 1)):
        server.skip_days(1)
        assert (await record_of(ledger, "Ann")).daily_streak
        assert (await server.daily("Ann")).streak == streak


async def test_an_award_says_what_was_won_and_a_record_without_deals_has_zeros(db, ledger):
    assert await ledger.deal("Ann", 30) == Award(ledger.id("Ann"), True, 30, None, 1)
    await ledger.daily("Bob")
    record = await db.report(stats.record, ledger.guild_id, ledger.id("Bob"), ledger.now)
    assert (record.best, record.longest_streak, record.titles, record.skill) == (0, 0, 0, None)
