"""A server's days, weeks and months, and who has won them."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise, product
from random import Random
from zoneinfo import ZoneInfo

import pytest

from db import servers
from db.calendar import Calendar, date_of, day_number
from db.record import dailies, players, rankings, stats, streaks
from db.record.rankings import Measure, Ranking
from db.record.totals import Period
from engine.ai import Level
from engine.table.daily import Score
from engine.table.model import DailyTry

HOUR, DAY = 3600, 24 * 3600
LOS_ANGELES, BERLIN = "America/Los_Angeles", "Europe/Berlin"
FAR_WEST, FAR_EAST = "Pacific/Pago_Pago", "Pacific/Kiritimati"  # 25 hours apart


def at(*when, zone="UTC"):
    return datetime(*when, tzinfo=ZoneInfo(zone)).timestamp()


async def months_won(ledger, name):
    record = await ledger.db.report(stats.record, ledger.guild_id, ledger.id(name), ledger.now)
    return record.months_won


@pytest.mark.parametrize(
    ("zone", "when", "hours"),
    [
        (LOS_ANGELES, (2026, 3, 8), 23),
        (LOS_ANGELES, (2026, 11, 1), 25),
        ("America/Santiago", (2026, 9, 6), 23),  # which has no midnight
        ("America/Havana", (2026, 11, 1), 25),  # which has two
    ],
)
def test_a_day_of_summer_time_is_one_day(zone, when, hours):
    calendar = Calendar(ZoneInfo(zone))
    noon = at(*when, 12, zone=zone)
    days = Counter(date_of(calendar.day_of(noon + n * HOUR)) for n in range(-30, 30))
    assert days[datetime(*when).date()] == hours


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_changes_repeats_a_date_skips_one_or_cuts_today_short(seed):
    rng, calendar, now = Random(seed), Calendar(), at(2026, 3, 1)
    zones = [*map(ZoneInfo, (FAR_WEST, FAR_EAST, LOS_ANGELES, BERLIN, "Asia/Kathmandu"))]
    days = []
    for _ in range(24 * 40):
        now += HOUR
        days.append(today := calendar.day_of(now))
        if rng.random() < 0.1:
            old, calendar = calendar, calendar.moved_to(rng.choice(zones), now)
            assert calendar.day_of(now) == today
            assert calendar.closes_at(today - 1) == old.closes_at(today - 1)
            assert calendar.closes_at(today) >= old.closes_at(today)
    assert {later - day for day, later in pairwise(days)} == {0, 1}
    assert min(hours for day, hours in Counter(days).items() if day != days[-1]) >= 12
    assert calendar.start_of(today + 4) == Calendar(calendar.zone).start_of(today + 4)


async def test_no_number_of_changes_of_zone_saves_a_streak(ledger):
    await ledger.daily("Ann")
    for zone in (FAR_EAST, FAR_WEST) * 5:
        await ledger.move_to(zone)
        ledger.now += 10 * HOUR
    assert (await ledger.daily("Ann")).streak == 1


@pytest.mark.parametrize(
    ("missed_before", "missed_after", "streak"), [(1, 0, 2), (1, 1, 1), (2, 0, 1)]
)
async def test_an_outage_excuses_its_whole_days_once(
    db, ledger, missed_before, missed_after, streak
):
    await ledger.daily("Ann")
    ledger.skip_days(missed_before)
    since = ledger.now
    ledger.skip_days(4)
    for _ in range(2):
        await db.write(streaks.excuse_outage, since, ledger.now)
    ledger.skip_days(missed_after)
    assert (await ledger.daily("Ann")).streak == streak


async def test_a_try_that_ends_after_midnight_counts_for_its_own_month(db, ledger):
    ledger.now = at(2026, 1, 31, 23, 58)
    table = ledger.table("Ann", daily=DailyTry(ledger.today, 8, 0))
    server = await ledger.server()
    await db.write(dailies.begin_try, table)
    ledger.now += 240
    await db.write(
        dailies.finish_try, replace(table, active_at=ledger.now), server, Score(True, 9, 30)
    )
    assert await ledger.rows(period=Period.LAST_MONTH) == [(1, "Ann", 100)]
    assert await ledger.rows(period=Period.MONTH) == []
    await ledger.assert_totals_can_be_rebuilt()


async def test_a_days_turnout_has_the_servers_own_streak(db, ledger):
    for name, gap in (("Ann", 3), ("Ann", 1), ("Bob", 2), ("Cat", 0)):
        await ledger.daily(name)
        ledger.skip_days(gap)
    await ledger.daily("Dan", Score(True, 8, 5))
    await ledger.daily("Eve", None)
    assert await db.report(dailies.turnout, ledger.guild_id, ledger.today) == (2, 1, 3)


async def test_levels_count_toward_the_week_and_the_month_up_to_250_a_day(ledger):
    wins = [await ledger.deal("Ann", points) for points in (100, 0, 100, 100, 30)]
    assert [award.over_limit for award in wins] == [0, 0, 0, 50, 30]
    await ledger.deal("Ann", 50, against=None)
    await ledger.daily("Ann")
    ledger.skip_days(1)
    await ledger.deal("Ann", 750)
    for period, points in ((Period.ALL, 1230), (Period.MONTH, 650), (Period.WEEK, 650)):
        assert await ledger.rows(period=period) == [(1, "Ann", points)]
    await ledger.assert_totals_can_be_rebuilt()


async def test_a_month_runs_on_through_a_new_season(db, ledger):
    await ledger.deal("Early", 100)
    await db.write(servers.end_season, ledger.guild_id, 1)
    for name, points in (("Cheat", 200), ("Ann", 100), ("Bob", 100), ("Cat", 30)):
        await ledger.deal(name, points)
    await db.write(players.bar, ledger.guild_id, ledger.id("Cheat"), "Cheat")
    january = await ledger.rows(period=Period.MONTH)
    assert await months_won(ledger, "Ann") == 0
    ledger.skip_days(18)
    await db.write(servers.end_season, ledger.guild_id, 2)
    await ledger.deal("Cat", 30)
    assert await ledger.rows(period=Period.LAST_MONTH) == january
    won = {name: await months_won(ledger, name) for name in ledger.ids}
    assert won == {"Early": 1, "Cheat": 0, "Ann": 1, "Bob": 1, "Cat": 0}


@pytest.mark.parametrize(
    ("amounts", "named", "more"),
    [([], 0, 0), ([9, 8, 7, 6], 3, 0), ([9, 8, 7, 7, 6], 4, 0), ([9] * 12 + [8], 10, 2)],
)
async def test_a_podium_has_or_counts_everyone_who_is_tied(db, ledger, amounts, named, more):
    for number, amount in enumerate(amounts):
        await ledger.deal(f"P{number}", amount, best=amount)
        await ledger.daily(f"P{number}", Score(True, 9, amount))
    for measure in (Measure.POINTS, Measure.DAILY):
        ranking = Ranking(ledger.guild_id, measure, day=ledger.today)
        podium = await db.report(rankings.podium, ranking)
        assert (len(podium.rows), podium.more) == (named, more)


class PlainCount:
    """The boards, worked out from a list of what happened on which date."""

    def __init__(self):
        self.earnings = []  # date, name, kind, points, best score
        self.tries = {}  # by date and name

    def board(self, measure, period, today):
        monday, first = today - timedelta(today.weekday()), today.replace(day=1)
        eve_of_month = first - timedelta(1)
        start, end = {
            Period.ALL: (today.min, today),
            Period.WEEK: (monday, today),
            Period.MONTH: (first, today),
            Period.LAST_WEEK: (monday - timedelta(7), monday - timedelta(1)),
            Period.LAST_MONTH: (eve_of_month.replace(day=1), eve_of_month),
        }[period]
        figures, for_levels = Counter(), Counter()
        for date, name, kind, points, best in self.earnings:
            if not start <= date <= end:
                continue
            if measure is Measure.WINS:
                figures[name] += kind != "daily"
            elif measure is Measure.BEST:
                figures[name] = max(figures[name], best)
            elif kind == "level" and period is not Period.ALL:
                for_levels[date, name] += points
            else:
                figures[name] += points
        for (_, name), points in for_levels.items():
            figures[name] += min(points, 250)
        return ranked(+figures)

    def daily_board(self, date):
        scores = {name: score for (on, name), score in self.tries.items() if on == date}
        return ranked(scores, key=lambda score: (score.won, -score.turns * score.won, score.score))


def ranked(figures, key=int):
    return {
        (1 + sum(key(other) > key(figure) for other in figures.values()), name, figure)
        for name, figure in figures.items()
    }


async def test_two_months_in_los_angeles_and_then_berlin_agree_with_a_plain_count(db, ledger):
    """Summer time begins on 8 March there, and on 29 March in Berlin."""
    rng, plain = Random(1), PlainCount()
    ledger.now = at(2026, 2, 1)
    await ledger.move_to(LOS_ANGELES)
    ledger.now = at(2026, 2, 3, 0, 30, zone=LOS_ANGELES)
    moves_at, moved = at(2026, 3, 22, 18, zone=LOS_ANGELES), False  # in Berlin, Monday has begun
    sunday_ends = at(2026, 3, 23, zone=LOS_ANGELES)
    streak = 0
    while ledger.now < at(2026, 4, 4):
        if ledger.now >= moves_at and not moved:
            moved = True
            await ledger.move_to(BERLIN)
        zone = LOS_ANGELES if ledger.now < sunday_ends else BERLIN
        today = datetime.fromtimestamp(ledger.now, UTC).astimezone(ZoneInfo(zone)).date()
        assert date_of(ledger.today) == today
        name = rng.choice(["Ann", "Bob", "Cat"])
        if rng.random() < 0.7:
            points, best = rng.choice([30, 100, 250]), rng.randrange(90)
            await ledger.deal(name, points, against=Level.MASTER, best=best)
            plain.earnings.append((today, name, "level", points, best))
        else:
            await ledger.deal(name, 100, against=None)
            plain.earnings.append((today, name, "people", 100, 0))
        is_first_visit = (today, "Keen") not in plain.tries
        for player in ("Keen", name):
            tried = await db.look_up(dailies.game_of, 700, ledger.id(player), ledger.today)
            assert bool(tried) == ((today, player) in plain.tries)
            if not tried:
                won = rng.random() < 0.6
                score = plain.tries[today, player] = Score(
                    won, rng.randint(8, 10), 9 if won else -9
                )
                await ledger.daily(player, score)
                plain.earnings.append((today, player, "daily", 100 if won else 20, 0))
        if is_first_visit or ledger.now == moves_at:
            streak += is_first_visit
            assert await db.look_up(streaks.streak, 700, ledger.id("Keen"), ledger.today) == streak
            for measure, period in product((Measure.POINTS, Measure.WINS, Measure.BEST), Period):
                shown = await ledger.rows(measure, period=period)
                assert set(shown) == plain.board(measure, period, today), (today, measure, period)
            yesterday = await ledger.rows(Measure.DAILY, day=ledger.today - 1)
            assert set(yesterday) == plain.daily_board(today - timedelta(1))
        later = ledger.now + rng.randint(1, 11) * HOUR
        ledger.now = later if moved else min(later, moves_at)
    assert streak == (today - datetime(2026, 2, 2).date()).days
    winners = Counter(
        name
        for month in (3, 4)
        for rank, name, _ in plain.board(
            Measure.POINTS, Period.LAST_MONTH, today.replace(2026, month)
        )
        if rank == 1
    )
    assert Counter({name: await months_won(ledger, name) for name in ledger.ids}) == winners
    await ledger.assert_totals_can_be_rebuilt()


def test_a_day_closes_an_hour_after_its_end():
    calendar = Calendar(ZoneInfo("Asia/Tokyo"))
    closes_at = calendar.start_of(20_001) + 3600
    assert calendar.closes_at(20_000) == closes_at
    assert [calendar.last_closed_day(closes_at + n) for n in (-1, 0)] == [19_999, 20_000]


@pytest.mark.parametrize("of_january", [4, 10])
def test_last_week_begins_on_the_monday_before_this_weeks(of_january):
    today = day_number(datetime(2027, 1, of_january).date())
    assert Period.LAST_WEEK.key(today) == "2026-12-28"
