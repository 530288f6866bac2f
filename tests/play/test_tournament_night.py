"""Tournaments at a set time, and what each person's screens say along the way."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.screens.kit.language import ENGLISH
from cogs.common.start_times import Day, start_time
from engine.table.refusal import Refused
from tests.play.test_tournament import begin, mentions, play_until
from tests.support.club import DAY

MINUTE, HOUR = 60, 3600
BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY_NOON = datetime(2026, 3, 27, 12, tzinfo=BERLIN).timestamp()  # summer time begins on Sunday


@pytest.fixture
def four(ann, bob, cat, club):
    return [ann, bob, cat, club.member("Dan")]


def read(typed, day=None):
    start = start_time(ENGLISH, day, typed, BERLIN, FRIDAY_NOON)
    return datetime.fromtimestamp(start, BERLIN).strftime("%d %H:%M")


def test_times_are_read_as_people_type_them():
    for typed in ("20:00", "8pm", " 8 PM ", "8 p.m.", "20h", "20", "2000", "20 Uhr", "20時"):
        assert read(typed) == "27 20:00"
    for typed in ("20.30", "8:30pm", "20h30", "20:30 h", "\uff12\uff10\uff1a\uff13\uff10"):
        assert read(typed) == "27 20:30"
    assert [read(t, Day.TOMORROW) for t in ("12am", "12pm", "930")] == [
        "28 00:00", "28 12:00", "28 09:30"
    ]  # fmt: skip
    assert [read(t, Day.FRIDAY) for t in ("13:00", "11:00")] == ["27 13:00", "03 11:00"]
    assert read("8pm", Day.SUNDAY) == "29 20:00"
    for typed in ("", "soon", "24:00", "20:60", "0pm", "13am", "8:5", "8pm EST"):
        with pytest.raises(Refused, match="TIME_UNREADABLE"):
            read(typed)


async def schedule(club, players, **options):
    """For 20:00 on the first day, unless the options say otherwise. Returns its start."""
    await players[0].slash("tournament", **{"time": "20:00", **options})
    for player in players[1:]:
        await player.press("Join", club.board)
    return club.sql("SELECT starts_at FROM tournaments ORDER BY id")[-1][0]


def seconds_until(club, moment):
    return moment - club.env.now().timestamp()


async def check_places(club, players):
    """Each person's latest private message gives the place that the standings give."""
    own = {player.name: player.hand for player in players}
    standings = await players[0].press("Standings", club.board)
    rows = re.findall(r"(?m)^` *(\d+) +\d+ +\d+` ~*(\w+)", standings.text)
    assert "`  # Wins Value`" in standings
    for place, name in rows:
        if name in own and "You are the champion" not in own[name]:
            assert f"Place {place} of {len(rows)}" in own[name]
    return [name for _, name in rows]


async def test_a_night_three_days_ahead_with_a_restart_a_no_show_and_no_organiser(club, mod):
    await mod.slash("settings", timezone="Los Angeles")  # where it is Wednesday afternoon
    organiser, no_show, *rest = everyone = [club.member(f"P{number}") for number in range(8)]
    start = await schedule(club, everyone, day="saturday", time="8pm", rounds=2)
    assert start == datetime(2026, 1, 4, 4, tzinfo=UTC).timestamp()
    assert f"<t:{start}:f>" in club.board
    assert all(f"You are in for <t:{start}:f>" in player.hand for player in everyone)
    assert club.board.labels == ["Join", "Leave", "My hand", "Cancel"]

    await club.wait(DAY)
    assert club.sql("SELECT due_at FROM tournaments") == [(start - 10 * MINUTE,)]
    await club.restart()
    assert club.bot.tournaments.in_memory() == []
    await club.wait(seconds_until(club, start - 10 * MINUTE - 1))
    assert mentions(club) == []
    await club.wait(2)
    await club.restart()
    [call] = mentions(club)
    assert call.pinged == {player.id for player in everyone}
    for player in rest:
        assert f"You have checked in for <t:{start}:f>" in await player.press("Check in", call)
    assert club.board.text.count("✓") == len(rest)

    await club.wait(seconds_until(club, start) + 1)
    assert mentions(club)[-1].pinged == {player.id for player in rest}
    for player in rest:
        assert player.hand.id > club.messages()[-1].id
        assert "A deal is stopped after 8 minutes" in player.hand
    assert "Round 1 is not counted yet" in club.board
    assert "mentioned for round 2" in await no_show.press("Join", club.board)
    playing = [*rest, no_show]
    await play_until(club, playing, "Play goes on")
    await check_places(club, playing)
    assert all("mentioned for round 2" in player.hand for player in playing)

    await play_until(club, playing, "Round 2 of 2")
    await check_places(club, playing)
    await play_until(club, playing, "Play goes on")
    top = (await check_places(club, playing))[:4]
    for player in playing:
        next_step = "You are in the final" if player.name in top else "not reached the final"
        assert next_step in player.hand

    await club.wait(21)
    final = club.board
    assert "'s turn on" in final
    assert all(name in final for name in top)
    assert all(("no seat in it" in p.hand) == (p.name not in top) for p in playing)
    await play_until(club, playing, "is the champion")
    assert club.board.id == club.messages()[-1].id != final.id
    champion = (await check_places(club, playing))[0]
    assert f"{champion} is the champion\n+150 points" in club.board
    for player in playing:
        is_champion = player.name == champion
        assert f"{'You are' if is_champion else f'{champion} is'} the champion" in player.hand
        assert "mentioned" not in player.hand
    assert organiser.name not in club.board.text.partition("Organiser")[0]


async def test_what_scheduling_refuses(club, ann):
    await club.wait(12 * HOUR)
    assert "has passed" in await ann.slash("tournament", time="9am")
    assert "not a time of day" in await ann.slash("tournament", time="evening")
    assert "Give a time" in await ann.slash("tournament", day="monday")
    assert club.messages() == []
    for hour in range(10):
        await ann.slash("tournament", day="tomorrow", time=str(hour))
    assert "10 tournaments scheduled" in await ann.slash("tournament", time="8pm")
    assert "You are in" in await ann.slash("tournament")


async def test_with_too_few_checked_in_it_is_cancelled(club, four, ann):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start - MINUTE))
    await ann.press("Check in", club.board)
    await club.wait(MINUTE + 1)
    for shown in (club.board, ann.hand):
        assert "was cancelled\nFewer than four people checked in" in shown


async def test_at_short_notice_joining_is_checking_in(club, four, bob):
    await four[0].slash("tournament", time="0:05", invite=bob.actor)
    await bob.press("Join", mentions(club)[0])
    for player in four[2:]:
        await player.press("Check in", club.board)
    await club.wait(5 * MINUTE)
    assert "Round 1 of 3" in club.board


@pytest.mark.parametrize("down_from", [-HOUR, -5 * MINUTE])
@pytest.mark.parametrize("late", [25, 31])
async def test_after_an_outage_check_in_has_its_time_again(club, four, down_from, late):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start + down_from))
    await club.restart(after=late * MINUTE - down_from)
    if late > 30:
        assert len(mentions(club)) == (down_from > -10 * MINUTE)
        assert "was cancelled\nThe bot was away for too long" in club.board
        return
    await club.wait(9 * MINUTE)
    for player in four:
        await player.press("Check in", mentions(club)[-1])
    await club.wait(MINUTE + 2)
    assert "Round 1 of 3" in club.board


async def test_it_takes_the_channel_only_from_check_in(club, four, mod):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start - 15 * MINUTE))
    assert "You are in" in await mod.slash("tournament")
    assert (await mod.slash("end")).labels == ["End", "End"]
    await club.wait(10 * MINUTE)
    assert mentions(club) == []
    question = await mod.slash("leave")
    assert "it is cancelled" in question
    assert "was cancelled\nEveryone left" in await mod.press("Leave", question)
    await club.wait(MINUTE)
    assert "Check in" in mentions(club)[0].labels
    assert "has a tournament" in await mod.slash("tournament")


async def test_an_entrant_takes_over_from_an_organiser_who_presses_nothing(club, four, ann, bob):
    await ann.slash("tournament")
    await club.wait(5 * MINUTE)
    for player in four[1:]:
        await player.press("Join", club.board)
    await club.wait(100)
    await ann.press("My hand", club.board)
    await club.wait(100)
    assert "Take over" not in club.board.labels
    await club.wait(21)
    assert "the organiser" in await bob.press("Take over", club.board)
    assert "the organiser" not in ann.hand
    hand = await bob.press("Start")
    assert hand.cards
    assert [shown.id for shown in bob.private] == [hand.id]


async def test_whoever_comes_back_through_their_hand_stays_in(club, four, bob):
    await begin(club, four)
    await bob.play("Leave", "Leave")
    assert "~~Bob~~" in club.board
    await bob.press("Leave", club.board)
    await bob.press("Stay")
    await bob.press("Rejoin")
    assert "~~" not in club.board
    await play_until(club, four, "Round 2")
    assert bob.hand.cards
