"""Streaks and the daily post when the bot has been down, or a backup is restored."""

from bot.tables.uptime import Uptime
from tests.play.test_daily import finish
from tests.support.club import DAY


async def test_the_days_before_a_restore_are_not_missed(club, ann):
    await finish(ann)
    await club.restore(club.back_up(), after=4 * DAY)
    assert "Daily streak: 2 days" in await finish(ann)


async def test_a_start_that_never_connects_after_a_restore_revives_no_streak(
    club, ann, monkeypatch
):
    await finish(ann)
    await club.wait(5 * DAY)
    await club.restart()  # which stores that the bot was up until now
    with monkeypatch.context() as disconnected:
        disconnected.setattr(Uptime, "came_up", lambda *_: None)
        await club.restore(club.back_up(), after=60)
    await club.restart(after=60)
    assert "Daily streak: 1 day" in await finish(ann)


async def test_a_long_outage_does_not_pause_the_daily_post(club, ann, mod):
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    await finish(ann)
    before = len(club.messages())
    await club.restart(after=9 * DAY + 2 * 3600)
    await club.wait(60)
    assert len(club.messages()) == before + 1
