"""A server's time zone, and the end of its month. The clock starts on 1 January 2026, in UTC."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.screens import zones
from bot.screens.kit.language import ENGLISH, language_of
from db import servers
from tests.support.deals import win_solo
from tests.support.ledger import ledger_of

LOS_ANGELES = ZoneInfo("America/Los_Angeles")


def at(*when):
    return int(datetime(2026, *when, tzinfo=LOS_ANGELES).timestamp())


async def wait_until(club, *when):
    await club.wait(at(*when) - club.env.now().timestamp())


@pytest.mark.parametrize(
    ("code", "typed", "key"),
    [
        ("en", " los  angeles", "America/Los_Angeles"),
        ("en", "Los Angeles, United States", "America/Los_Angeles"),
        ("en", "Seattle", "America/Los_Angeles"),
        ("en", "sao paulo", "America/Sao_Paulo"),
        ("en", "India", "Asia/Kolkata"),
        ("en", "utc", "UTC"),
        ("de", "Wien", "Europe/Vienna"),
        ("de", "Vienna", "Europe/Vienna"),
        ("ru", "москва", "Europe/Moscow"),
    ],
)
def test_a_zone_is_found_by_a_city_or_a_country(code, typed, key):
    lang = language_of(code)
    assert zones.named(lang, typed).key == zones.search(lang, typed, 0)[0].key == key


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *((typed, "America/New_York") for typed in ("EST", "Eastern", "USA")),
        *((typed, "Europe/London") for typed in ("UK", "England")),
        *((typed, "Asia/Tokyo") for typed in ("JST", "大阪")),
        ("Central", "America/Chicago"),
        ("PST", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("Turkey", "Europe/Istanbul"),
        ("Łódź", "Europe/Warsaw"),
        ("gmt +5:30", "Asia/Kolkata"),
    ],
)
def test_what_people_call_a_zone_leads_to_it(typed, key):
    assert zones.search(ENGLISH, typed, at(1, 15))[0].key == key


def test_an_offset_finds_the_zones_that_have_it_now():
    def found(month):
        return {place.key for place in zones.search(ENGLISH, "UTC+2", at(month, 15))[:25]}

    assert "Europe/Kyiv" in found(1) - found(7) and "Europe/Berlin" in found(7) - found(1)


def test_every_suggestion_can_be_picked():
    for place in zones.search(ENGLISH, "", 0):
        assert zones.named(ENGLISH, place.key).key == place.key
        assert len(place.label) <= 100


async def test_what_names_no_one_zone_is_refused(club, mod):
    for typed in ("Atlantis", "United States", "EST", "UTC+2", "../etc", "🕛"):
        assert "not the name of one time zone" in await mod.slash("settings", timezone=typed)
    assert "Time zone: UTC" in await mod.slash("settings")
    assert len(await mod.actor.autocomplete(club.channel, "settings", "timezone", "")) == 25


async def test_the_day_turns_at_the_servers_midnight_whatever_its_zone_becomes(club, ann, bob, mod):
    await wait_until(club, 1, 1, 9)
    await ann.slash("daily")
    await ann.play_out()
    begun = await bob.slash("daily")
    choice, *_ = await mod.actor.autocomplete(club.channel, "settings", "timezone", "los a")
    settings = await mod.slash("settings", timezone=choice["value"])
    assert f"Los Angeles, United States\n-# Today ends at <t:{at(1, 2)}:f>" in settings
    await mod.choose(settings, "daily post", club.channel)
    assert f"Next daily deal: <t:{at(1, 2)}:f>" in await ann.slash("daily")
    assert f"Ends <t:{at(1, 2, 1)}:f>" in await bob.slash("daily")

    await wait_until(club, 1, 1, 23, 50)
    await mod.slash("settings", timezone="Tokyo")  # where 2 January is nearly over
    assert "Daily streak: 1 day" in await ann.slash("daily")
    assert "review opens at" in await ann.slash("review")
    assert "` 1` Ann" in await ann.slash("leaderboard", board="daily")
    assert (await bob.slash("daily")).cards == begun.cards
    await wait_until(club, 1, 2, 0, 59)
    assert "Daily deal of Jan 2" in await ann.slash("daily")
    assert "Daily streak: 2 days" in await ann.play_out()
    assert not any("## Daily deal of Jan 2" in post for post in club.messages())
    await club.wait(60)
    assert "Daily deal of Jan 2" in club.board


async def test_the_month_ends_once_at_the_servers_midnight(club, ann, mod, stack):
    await mod.slash("settings", timezone="Los Angeles")
    await wait_until(club, 1, 31, 23)
    await club.bot.db.write(servers.change, club.guild.id, announcements=False)
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    await ledger_of(club).deal("Cat", 200, against=None)
    assert "Toward the week" not in await win_solo(ann, stack, level="expert")
    second = await win_solo(ann, stack, level="master")
    assert "+250 points" in second and "Toward the week and the month: +150." in second
    month = await ann.slash("leaderboard", period="month")
    assert "Ann · 250" in month and "counts here up to 250 a day" in month
    assert "Ann · 350" in await ann.pick("All time", month)
    assert "Months won" not in await ann.slash("stats")

    await wait_until(club, 2, 2, 2)
    await club.restart()
    [post] = [post for post in club.messages() if "The best of" in post]
    assert "January 2026\n` 1` Ann · 250 🥇\n` 2` Cat · 200 🥈\n## Daily deal of Feb 1" in post
    assert "Months won 1" in await ann.slash("stats")
    assert "Nobody yet" in await ann.pick("This month", month)
    assert "January 2026\n` 1` Ann · 250" in await ann.pick("Last month", month)
    assert "Week from Jan 26, 2026\n` 1` Ann · 250" in await ann.pick("Last week", month)
