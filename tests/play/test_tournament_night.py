"""Tournaments at a set time, and what each person's screens say along the way."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.screens.kit.language import ENGLISH
from cogs.common.start_times import Day, start_times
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
    starts = start_times(ENGLISH, day, typed, BERLIN, FRIDAY_NOON)
    return ", ".join(datetime.fromtimestamp(at, BERLIN).strftime("%d %H:%M") for at in starts)


@pytest.mark.parametrize(
    ("ways", "start"),
    [
        (
            "20:00|8pm| 8 PM |8 p.m.|20h|20|2000|20 Uhr|20時|晚上8点|晚上八点|午後8時|godz. 20",
            "27 20:00",
        ),
        (
            "8 Uhr abends|8h du soir|a las 8 de la noche|8 вечера|akşam 8|alle 8 di sera|20u",
            "27 20:00",
        ),
        (
            "20.30|8:30pm|20h30|20:30 h|\uff12\uff10\uff1a\uff13\uff10|20時半|20時30分|今晚8点半",
            "27 20:30",
        ),
        (
            "00:00|12am|24:00|midnight|Mitternacht|minuit|午夜|12 at night|晚上12点|12 midnight",
            "28 00:00",
        ),
        ("medianoche|二十四点|12 de la noche", "28 00:00"),
        ("noon|12pm|12|正午|mediodía|Mittag|中午|午後0時", "28 12:00"),
        ("2 de la tarde|下午两点|十四点|2 Uhr mittags|2 дня|2 da tarde", "27 14:00"),
        ("11 Uhr mittags|中午11点|11 часов дня", "28 11:00"),
        ("3 at night|凌晨3点|3 de la madrugada|3 da madrugada|3 ночи", "28 03:00"),
        ("5 tonight|今晚5点|5 in the afternoon", "27 17:00"),
        ("上午12点|12 de la mañana", "28 00:00, 28 12:00"),
        ("0:30|24:30|12:30am|晚上12点半|夜12時半|12:30 at night", "28 00:30"),
        ("08:00|8am|午前8時", "28 08:00"),
        ("8:30|830", "28 08:30, 27 20:30"),
    ],
)
def test_times_are_read_as_people_type_them(ways, start):
    assert {typed: read(typed) for typed in ways.split("|")} == dict.fromkeys(
        ways.split("|"), start
    )


def test_a_time_on_a_day_and_what_is_no_time():
    assert [read(t, Day.FRIDAY) for t in ("13:00", "11am")] == ["27 13:00", "03 11:00"]
    assert [read(t, Day.TODAY) for t in ("8", "midnight")] == ["27 20:00", "28 00:00"]
    assert read("12:30 tonight", Day.TODAY) == "28 00:30"
    assert read("8pm", Day.SUNDAY) == "29 20:00"
    for typed in ("", "soon", "24:60", "25", "20:60", "25pm", "13am", "8:5", "8pm EST"):
        with pytest.raises(Refused, match="TIME_UNREADABLE"):
            read(typed)


async def test_an_hour_with_two_readings_is_offered_both_ways_and_asked_about(club, ann):
    offered = await ann.actor.autocomplete(club.channel, "tournament", "time", "8")
    assert [choice["value"] for choice in offered] == ["20:00", "08:00"]
    question = await ann.slash("tournament", time="8", weekly=True)
    assert club.messages() == []
    await ann.press("20:00", question)
    assert club.sql("SELECT starts_at % 86400, weekly_minute % 1440 FROM tournaments") == [
        (72000, 1200)
    ]


async def schedule(club, players, **options):
    """For 20:00 on the first day, unless the options say otherwise. Returns its start."""
    await players[0].slash("tournament", **{"time": "20:00", **options})
    for player in players:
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
    assert "Table 1: all on 5 cards" in club.board and "Value" not in club.board
    assert "missed the check-in" in await no_show.slash("hand")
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
    knocked_out = next(player for player in playing if player.name not in top)
    assert "Place " in await knocked_out.press("My hand", final)
    await play_until(club, playing, "is the champion")
    assert club.board.id == club.messages()[-1].id != final.id
    champion = (await check_places(club, playing))[0]
    assert (
        f"{champion} is the champion\nThat is title number 1 in this server.\n+150 points"
        in club.board
    )
    for player in playing:
        is_champion = player.name == champion
        assert f"{'You are' if is_champion else f'{champion} is'} the champion" in player.hand
        assert "mentioned" not in player.hand
    assert organiser.name not in club.board.text.partition("Organiser")[0]


async def test_what_scheduling_refuses(club, ann, mod):
    await club.wait(12 * HOUR)
    assert "has passed" in await ann.slash("tournament", day="today", time="9am")
    assert "not a time of day" in await ann.slash("tournament", time="evening")
    assert "Give a time" in await ann.slash("tournament", day="monday")
    assert "Give a time" in await ann.slash("tournament", weekly=True)
    assert club.messages() == []
    for hour in range(10):
        await (ann if hour < 2 else mod).slash("tournament", day="tomorrow", time=f"0{hour}")
        if hour == 1:
            assert "You have scheduled 2" in await ann.slash("tournament", time="8pm")
    assert "10 tournaments scheduled" in await mod.slash("tournament", time="8pm")
    assert "You are in" in await ann.press("Open another", await ann.slash("tournament"))


async def test_with_too_few_checked_in_it_is_cancelled(club, four, ann):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start - MINUTE))
    await ann.press("Check in", club.board)
    await club.wait(MINUTE + 1)
    for shown in (club.board, ann.hand):
        assert "was cancelled\nFewer than four people checked in" in shown
    assert "is cancelled" in mentions(club)[-1]
    assert mentions(club)[-1].pinged == {player.id for player in four}


async def test_an_organiser_who_is_not_entered_hears_that_nobody_came(club, ann):
    assert "Every week" in await ann.slash("tournament", time="20:00", weekly=True)
    await club.wait(9 * DAY)
    assert [shown.pinged for shown in mentions(club)] == [{ann.id}] * 2
    assert "It will not come round again" in mentions(club)[-1]


async def test_at_short_notice_joining_is_checking_in(club, four, bob):
    await four[0].slash("tournament", time="0:05", invite=bob.actor)
    await bob.press("Join", mentions(club)[0])
    for player in (four[0], *four[2:]):
        await player.press("Check in", club.board)
    await club.wait(5 * MINUTE)
    assert "Round 1 of 3" in club.board


@pytest.mark.parametrize("down_from", [-HOUR, -5 * MINUTE])
@pytest.mark.parametrize("late", [25, 29])
async def test_after_an_outage_check_in_has_its_time_again(club, four, down_from, late):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start + down_from))
    await club.restart(after=late * MINUTE - down_from)
    if late > 28:
        assert len(mentions(club)) == 1 + (down_from > -10 * MINUTE)
        assert "was cancelled\nThe bot was away for too long" in club.board
        return
    await club.wait(4 * MINUTE)
    for player in four:
        await player.press("Check in", mentions(club)[-1])
    await club.wait(MINUTE + 2)
    assert "Round 1 of 3" in club.board


async def test_it_starts_on_time_beside_a_stray_sign_up(club, four, ann, mod):
    start = await schedule(club, four)
    await club.wait(seconds_until(club, start - 15 * MINUTE))
    listed = await mod.slash("tournament")
    assert listed.labels == ["Join", "Open another"] and len(club.messages()) == 1
    for _ in range(2):
        await mod.press("Open another", listed)
    assert (await mod.slash("end")).labels == ["End", "End"]
    await ann.press("Join", stray := club.board)
    await club.wait(10 * MINUTE)
    for player in four:
        await player.press("Check in", mentions(club)[0])
    await club.wait(seconds_until(club, start) + 1)
    assert all(player.hand.cards for player in four[1:])
    assert "Ann" not in next(shown for shown in club.messages() if shown.id == stray.id)
    assert "playing in another tournament" in await ann.press("My hand", stray)


async def test_a_second_for_the_same_hour_is_asked_about_and_nobody_plays_in_both(club, four, bob):
    start = await schedule(club, four)
    question = await bob.slash("tournament", time="20:00")
    assert "at about that time" in question
    await bob.press("Open another", question)
    others = [club.member(name) for name in ("Eve", "Fay", "Gus")]
    for player in (bob, *others):
        await player.press("Join", club.board)
    await club.wait(seconds_until(club, start - MINUTE))
    for call in mentions(club):
        for player in (player for player in (*four, *others) if player.id in call.pinged):
            await player.press("Check in", call)
    await club.wait(MINUTE + 2)
    assert club.sql("SELECT count(*), count(DISTINCT user_id) FROM seats") == [(7, 7)]
    assert sum("Left out" in shown for shown in mentions(club)) == 1


async def test_start_works_for_an_entrant_once_the_organiser_is_idle(club, four, ann, bob):
    await ann.slash("tournament")
    for player in four[1:]:
        await player.press("Join", club.board)
    await club.wait(100)
    await ann.press("My hand", club.board)
    await club.wait(100)
    assert "Only the organiser" in await bob.press("Start", club.board)
    await club.wait(21)
    assert (await bob.press("Start", club.board)).cards
    assert club.sql("SELECT organiser_id FROM tournaments") == [(bob.id,)]


async def test_three_weeks_of_a_weekly_night_across_a_change_to_summer_time(club, four, ann, mod):
    await mod.slash("settings", timezone="Berlin")
    await club.restart(after=seconds_until(club, FRIDAY_NOON - 7 * DAY))
    await schedule(club, four, weekly=True, rounds=1)
    champions = []
    for day in ((3, 20), (3, 27), (4, 3)):
        start = datetime(2026, *day, 20, tzinfo=BERLIN).timestamp()
        assert club.sql("SELECT starts_at FROM tournaments WHERE ended_at IS NULL") == [(start,)]
        await club.restart(after=seconds_until(club, start - 11 * MINUTE))
        await club.wait(10 * MINUTE)
        for player in four:
            await player.press("Check in", mentions(club)[-1])
        await club.wait(MINUTE + 1)
        await play_until(club, four, "Play goes on")
        await club.wait(21)
        while player := next((player for player in four if player.hand.my_turn), None):
            await player.move()
        await club.wait(1)
        result = [shown for shown in club.messages() if "is the champion" in shown][-1]
        champions.append(re.search(r"(\w+) is the champion", result.text)[1])
        assert f"title number {champions.count(champions[-1])} on this game night" in result
        assert ("New feat: Title holder" in result) == (champions.count(champions[-1]) == 1)
        for player in four:
            await player.press("Join next week's", result)
        sign_up = next(shown for shown in club.messages() if "Every week" in shown)
        assert f"Holder: {champions[-1]}" in sign_up and "4 of 48" in sign_up
    question = await ann.press("Cancel", sign_up)
    assert "will not come round again" in question
    await ann.press("Cancel the tournament", question)
    assert club.sql("SELECT id FROM tournaments WHERE ended_at IS NULL") == []


async def test_a_weekly_night_stays_a_week_apart_and_an_old_join_leads_to_the_open_one(
    club, ann, mod
):
    start = await schedule(club, [ann], weekly=True)
    first = club.board
    await mod.slash("settings", timezone="New York")
    await club.wait(seconds_until(club, start) + 1)
    assert "If that happens again next week" in mentions(club)[-1]
    assert f"<t:{start + 7 * DAY + 5 * HOUR}:f>" in await ann.press_id(
        first.button("Join")["custom_id"], ann.hand
    )


async def test_watching_shows_no_hand_and_gives_way_to_ones_own(club, four, mod):
    players = [*four, *(club.member(name) for name in ("Eve", "Fay"))]
    await begin(club, players)
    first = await mod.press("Watch", club.board)
    assert "Table 1" in first and len(first.cards_named()) == 1 and not first.cards
    assert "Table 2" in await mod.press("Next table", first)
    before = mod.private[-1].text
    for player in [player for player in players if player.hand.my_turn]:
        while player.hand.my_turn:
            await player.move()
    assert mod.private[-1].text != before
    while not (done := next((p for p in players if "Watch" in p.hand.labels), None)):
        await next(player for player in players if player.hand.my_turn).move()
    assert "Stop watching" in (await done.press("Watch")).labels
    await club.wait(5)
    assert re.search(r"Table \d: .* on (one|\d+) card", club.board.text)
    await play_until(club, players, "Round 2 of 3")
    assert done.hand.cards and not any("Stop watching" in shown.labels for shown in done.private)


async def test_someone_who_is_out_for_idling_is_told_why_and_can_join(club, four, bob):
    await begin(club, four)
    while "Play goes on" not in club.board:
        due = next((p for p in four if p is not bob and p.hand.my_turn), None)
        await (due.move() if due else club.wait(31))
    hand = await bob.press_id(f"hand:{club.game_id}", club.board)
    assert "A stand-in played most of your turns" in hand
    assert "Tournament in" in await bob.slash("games")
    assert "mentioned for round 2" in await bob.press("Join", hand)


async def test_whoever_comes_back_through_their_hand_stays_in(club, four, bob):
    await begin(club, four)
    await bob.play("Leave", "Leave")
    assert "~~Bob~~" in await four[0].press("Standings", club.board)
    await bob.press("Leave", club.board)
    await bob.press("Stay")
    await bob.press("Rejoin")
    assert "~~" not in await four[2].press("Standings", club.board)
    await play_until(club, four, "Round 2")
    assert bob.hand.cards
