"""Absence that we caused costs nothing, and an ending that a player chose costs them."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.play.test_tournament import begin, play_until
from tests.support.club import DAY
from tests.support.deals import HEARTS, MISFITS, notation, run_hearts, stack_a_loss, stack_a_win

HOUR = 3600


@pytest.fixture
def four(ann, bob, cat, club):
    return [ann, bob, cat, club.member("Dan")]


@pytest.fixture
def back_up(club, tmp_path):
    """Makes a backup, and returns a function that restores it."""

    def back_up():
        path, backup = club.settings.eights_database, tmp_path / "backup.db"
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as copy:
            source.backup(copy)
        return lambda after: club.restart(after, meanwhile=lambda: shutil.copy(backup, path))

    return back_up


def ending(club):
    return club.sql("SELECT ending FROM games")[0][0]


# Idle tables, and outages


async def test_an_idle_table_records_a_loss_only_for_those_who_had_left(club, ann, bob, cat):
    await club.table(ann, bob, cat)
    await cat.play("Leave", "Leave")
    await club.wait(HOUR)
    assert (ending(club), club.results()) == ("idle", [("Cat", 0, 0)])
    assert "Not recorded" in await bob.press_id(f"hand:{club.game_id}", club.board)


@pytest.mark.parametrize(("outage", "recorded"), [(60, [("Ann", 0, 0)]), (8 * HOUR, [])])
async def test_idling_against_computers_is_a_loss_except_after_an_outage(
    club, ann, outage, recorded
):
    await club.table(ann, computers=["Easy"])
    await club.restart(after=outage)
    await club.wait(HOUR)
    assert (ending(club), club.results()) == ("idle", recorded)


@pytest.mark.parametrize(("comes_back", "losers"), [(False, []), (True, [("Bob", 0, 0)])])
async def test_nobody_loses_by_an_outage_until_they_press_again(
    club, ann, bob, stack, comes_back, losers
):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.restart(after=8 * HOUR)
    await club.restart(after=60)  # which does not make the long one forgotten
    if comes_back:
        await bob.slash("hand")
    await ann.slash("hand")
    for card in HEARTS.split():
        while not ann.hand.my_turn:
            await club.wait(61)
        await ann.press(card)
    assert [row for row in club.results() if row[0] == "Bob"] == losers
    assert club.results()[0][:2] == ("Ann", 1)


async def test_a_restore_does_not_turn_a_win_into_a_loss(club, ann, bob, stack, back_up):
    stack_a_win(stack)
    await club.table(ann, bob)
    restore = back_up()
    await run_hearts(ann, bob)
    await restore(after=HOUR)
    await club.wait(HOUR)
    assert (ending(club), club.results()) == ("idle", [])


async def test_a_thread_that_takes_no_request_costs_nobody(club, ann, complaints):
    await club.table(ann, computers=["Easy"])
    for path in ("/channels/*", "/webhooks/*"):
        club.env.inject_error("*", path, status=400, code=50083, times=None)
    await club.wait(HOUR)
    assert (ending(club), club.results()) == ("channel lost", [])
    assert "ERROR" not in complaints.take()


async def test_a_tournament_waits_for_a_press_after_an_outage_and_is_then_called_off(club, four):
    await begin(club, four)
    await club.restart(after=8 * HOUR)
    await club.wait(29 * 60)
    assert "play is paused" in club.board
    assert club.sql("SELECT moves FROM deals") == [("",)]
    await club.wait(2 * 60)
    assert "was cancelled" in club.board
    assert (ending(club), club.results()) == ("cancelled", [])


async def test_one_press_resumes_a_tournament_and_the_absent_lose_nothing(club, four, ann):
    await begin(club, four, rounds=2)
    await club.restart(after=8 * HOUR)
    await ann.press("My hand", club.board)
    assert "Round 1 of 2" in club.board
    while not ending(club):
        await (ann.move() if ann.hand.my_turn else club.wait(31))
    assert [name for name, _, _ in club.results()] == ["Ann"]


# Signs of life


async def test_a_turn_is_not_lost_while_every_request_fails(club, ann, bob, complaints):
    await club.table(ann, bob)
    club.env.inject_error("*", "*", status=503, times=None)
    await club.wait(200)
    assert await club.turns() == 0
    club.env.backend.faults.clear()
    await club.wait(59)
    assert await club.turns() == 0
    await club.wait(45)
    assert await club.turns() == 1
    assert "ERROR" not in complaints.take()


# Endings that a player chooses


async def test_cancelling_costs_the_organiser_the_deal_that_they_sit_in(club, four, ann):
    await begin(club, four)
    question = await ann.press("Cancel", club.board)
    assert "counts as your loss" in question
    assert club.results() == []
    await ann.press("Cancel the tournament", question)
    assert club.results() == [("Ann", 0, 0)]
    assert "was cancelled" in club.board


async def test_a_question_from_before_the_deal_is_asked_again(club, four, ann):
    await ann.slash("tournament")
    for player in four[1:]:
        await player.press("Join", club.board)
    free = await ann.press("Cancel", club.board)
    assert "your loss" not in free
    await ann.press("Start", club.board)
    assert "counts as your loss" in await ann.press("Cancel the tournament", free)
    assert "Round 1" in club.board


async def test_only_a_moderator_cancels_the_final_and_loses_it(club, ann, bob, cat, mod):
    players = [ann, bob, cat, mod]
    await begin(club, players, rounds=1)
    early = await ann.press("Cancel", club.board)
    await play_until(club, players, "'s turn on")
    assert "Cancel" not in club.board.labels
    assert "only a moderator" in await ann.press("Cancel the tournament", early)
    question = await mod.slash("end")
    assert "counts as your loss" in question
    await mod.press("Cancel the tournament", question)
    assert club.results()[4:] == [("Mod", 0, 0)]


# Stakes, and old buttons


async def test_a_passer_by_does_not_lower_the_prize(club, ann, bob, stack):
    blanks = "KC KD 2S 2C 2D 9S 9C 9D"
    stack("3H 4H 5H 6H 7H", "AS AC AD JS JC", "JD QS QC QD KS", top="10H", stock=blanks)
    await club.table(ann, bob, computers=["Master"])
    await bob.play("Leave", "Leave")
    assert "+250 points" in await ann.play_out()


async def test_after_a_restore_a_button_plays_its_own_card_or_none(club, ann, stack, back_up):
    stack(notation(HEARTS), MISFITS, top="2H", stock="QC QD KS KC KD 2S 2C")
    await ann.slash("solo")
    restore = back_up()
    old = await ann.press("3♥")
    await restore(after=60)
    await ann.press("4♥", await ann.slash("hand"))
    now = await ann.press("4♥", old)  # its place in the hand is now that of the 3♥
    assert "nothing was played" in now
    assert "3♥" in now.cards


async def test_guests_who_never_saw_their_cards_take_no_loss(club, ann, bob, cat, stack):
    stack("3H 4H 5H 6H 7H", "AS AC AD JS JC", "JD QS QC QD KS", top="2H", stock="KC KD 2S 2C 2D 9S")
    await club.table(ann, bob, cat, start=False, clock=DAY)
    await club.wait(DAY)
    await ann.choose(club.board, "a turn", "15 seconds a turn")
    await ann.press("Start", club.board)
    await cat.press("My hand", club.board)
    while "Rematch" not in club.board.labels:
        await (ann.move() if ann.hand.my_turn else club.wait(16))
    assert [name for name, *_ in club.results()] == ["Ann", "Cat"]
    assert club.sql("SELECT count(*) FROM totals WHERE user_id = ?", bob.id) == [(0,)]


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_challenger_who_has_gone_offline_loses_only_by_leaving(
    club, ann, bob, stack, leaves
):
    stack_a_loss(stack)
    await ann.slash("challenge", player=bob.actor, pace="live")
    await club.wait(59 * 60)
    await bob.press("Accept", club.plain[-1])
    if leaves:
        await ann.press("Leave", await ann.slash("leave"))
    while "Rematch" not in club.board.labels:
        await (bob.move() if bob.hand.my_turn else club.wait(61))
    assert club.results() == [*[("Ann", 0, 0)] * leaves, ("Bob", 1, 30)]


async def test_beating_a_stand_in_counts_toward_the_days_limit(club, ann, bob, stack):
    for _ in range(9):
        stack_a_win(stack)
        await club.table(ann, bob)
        await bob.play("Leave", "Leave")
        won = await ann.play(*HEARTS.split())
    assert "Toward the week and the month: +10" in won
    by_period = club.sql("SELECT period = 'all', points FROM totals WHERE user_id = ?", ann.id)
    assert sorted(by_period) == [(0, 250), (0, 250), (1, 270)]


@pytest.mark.parametrize("presses", [False, True])
async def test_a_slow_lobby_that_turns_live_costs_only_those_who_press_again(
    club, ann, bob, stack, presses
):
    stack_a_win(stack)
    await club.table(ann, bob, start=False, clock=3 * DAY)
    await ann.choose(club.board, "a turn", "15 seconds a turn")
    await ann.press("Start", club.board)
    assert bob.hand.cards  # by a silent edit, which he has no reason to look for
    if presses:
        await bob.press("More")
    while "Rematch" not in club.board.labels:
        await (ann.move() if ann.hand.my_turn else club.wait(16))
    assert (("Bob", 0, 0) in club.results()) == presses
