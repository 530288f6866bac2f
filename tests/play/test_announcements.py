"""A slow game's announcements are owed until Discord accepts them, and nobody pays meanwhile."""

import re

import pytest

from tests.play.test_slow_games import HOUR, accepted, slow_message
from tests.support.club import DAY
from tests.support.deals import HEARTS, run_hearts, stack_a_slow_win
from tests.support.payloads import change_posted_text

POSTS = "POST", "/channels/*/messages"
FAULTS = [(403, 50013), (400, 200000), (503, 0)]


@pytest.fixture
async def game(club, ann, bob, stack):
    """It is Ann's turn, and she can play all of her hearts."""
    stack_a_slow_win(stack)
    await accepted(club, ann, bob)


def hours_left(club):
    [deadline] = re.findall(r"<t:(\d+):R>", slow_message(club).text)
    return round((int(deadline) - club.env.now().timestamp()) / HOUR, 1)


def endings(club):
    return [ending for (ending,) in club.sql("SELECT ending FROM games")]


async def test_text_that_discord_has_changed_is_not_posted_again(club, ann, bob, monkeypatch):
    change_posted_text(monkeypatch.setattr)
    await accepted(club, ann, bob)
    await club.wait(HOUR)
    assert len(club.posts()) == 2


async def test_a_turn_mentions_at_once_but_not_whoever_brought_it_about(club, ann, bob, game):
    assert slow_message(club).pinged == {ann.id}
    await ann.press("3♥")
    assert slow_message(club).pinged == {bob.id}
    await club.table(ann, computers=["Easy"], clock=DAY)
    assert "Ann's turn" in club.plain[-1] and not club.plain[-1].pinged


async def test_an_ending_mentions_a_loser_who_pressed_a_moment_ago(club, ann, bob, game):
    await run_hearts(ann, bob)
    assert "Ann wins" in slow_message(club)
    assert slow_message(club).pinged == {bob.id}


async def test_the_last_call_comes_with_a_quarter_left(club, ann, game):
    first = slow_message(club)
    await club.wait(18 * HOUR - 60)
    assert slow_message(club).id == first.id
    await club.wait(120)
    call = slow_message(club)
    assert call.id != first.id and call.pinged == {ann.id} and "Last call" in call
    await club.wait(6 * HOUR - 120)
    assert (await club.turns(), slow_message(club).id) == (0, call.id)
    await club.wait(120)
    assert await club.turns() == 1


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_refused_turn_is_tried_again_through_unloading_and_a_restart(
    club, ann, bob, game, complaints, fault
):
    before = len(club.posts())
    with club.failing(*POSTS, *fault):
        await ann.press("3♥")
        await club.wait(2 * HOUR)
        [(due_at,)] = club.sql("SELECT due_at FROM games")
        assert due_at > club.env.now().timestamp()  # which it stores as it leaves memory
        await club.restart(after=60)
        await club.wait(HOUR)
    assert 10 < len(club.posts()) - before < 40  # one with its picture, and then one without
    await club.wait(4 * HOUR)
    assert slow_message(club).pinged == {bob.id}
    assert (endings(club), await club.turns()) == ([None], 1)
    assert complaints.take().count("WARNING") == 1


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_quarter_of_a_turn_is_left_after_discord_is_back(
    club, ann, game, complaints, fault
):
    with club.failing(*POSTS, *fault):
        await club.wait(2 * DAY)
    first = slow_message(club)
    while slow_message(club).id == first.id:
        await club.wait(HOUR / 4)
    assert slow_message(club).pinged == {ann.id}
    assert 5.7 <= hours_left(club) <= 6
    await club.wait(5.7 * HOUR)
    assert await club.turns() == 0
    await club.wait(0.3 * HOUR)
    assert await club.turns() == 1
    assert "ERROR" not in complaints.take()


async def test_seven_days_of_refusals_end_it_unrecorded(club, ann, game, complaints):
    with club.failing(*POSTS, 403, 50013):
        await ann.press("3♥")
        await club.wait(7 * DAY - 60)
        assert (endings(club), await club.turns()) == ([None], 1)
        assert "Bob: 7 cards" in slow_message(club) and "Ann: 6 cards" in slow_message(club)
        await club.wait(5 * HOUR)
        assert (endings(club), club.results()) == (["not shown"], [])
        assert club.sql("SELECT due_at FROM games") == [(None,)]
    assert "ERROR" not in complaints.take()


async def test_a_deleted_channel_ends_it_at_the_next_post(club, ann, game):
    with club.failing(*POSTS, 404, 10003):
        await ann.press("3♥")
    assert (endings(club), club.results()) == (["channel lost"], [])


async def test_a_deadline_that_an_outage_moved_is_redrawn_with_its_mention(club, ann, game):
    await club.wait(15 * HOUR)
    first = slow_message(club)
    await club.restart(after=HOUR)
    await club.wait(1)
    assert (slow_message(club).id, hours_left(club)) == (first.id, 12)
    edit = [r.json for r in club.env.http_requests if r.method == "PATCH"][-1]
    assert edit["allowed_mentions"]["users"] == [ann.id]


async def test_waking_an_unchanged_game_makes_no_request(club, ann, game):
    await club.restart(after=60)
    before = len(club.env.http_requests)
    await club.wait(HOUR)
    assert [r for r in club.env.http_requests[before:] if "/messages" in r.path] == []


@pytest.mark.parametrize("bob_comes_back", [False, True])
async def test_a_restored_game_is_announced_and_excuses_whoever_has_not_pressed_since(
    club, ann, bob, game, bob_comes_back
):
    backup = club.back_up()
    await run_hearts(ann, bob)
    await club.restore(backup, after=60)
    await club.wait(1)
    assert club.plain[-1].pinged == {ann.id} and "Your turn" in club.plain[-1]
    if bob_comes_back:
        await bob.press("My hand", club.plain[-1])
    for card in HEARTS.split():
        await ann.press(card, await ann.press("My hand", club.plain[-1]))
        await club.wait(DAY + 60 if "Bob (away)" not in club.plain[-1] else 0)
    assert club.results() == [("Ann", 1, 30), *[("Bob", 0, 0)] * bob_comes_back]


async def test_an_ordinary_outage_excuses_nobody(club, ann, bob, game):
    await club.restart(after=HOUR)
    for card in HEARTS.split():
        await ann.press(card, await ann.press("My hand", club.plain[-1]))
        await club.wait(DAY + 60 if "Bob (away)" not in club.plain[-1] else 0)
    assert club.results() == [("Ann", 1, 30), ("Bob", 0, 0)]


async def test_a_turn_can_be_ended_if_the_bot_is_removed_after_its_last_call(
    club, ann, bob, stack, clients
):
    stack_a_slow_win(stack)
    await accepted(club, ann, bob)
    await club.wait(19 * HOUR)
    assert "Last call" in club.plain[-1]
    for player in (ann, bob):
        clients.in_a_server_without_the_bot(player, installed_by="1")
    await bob.press("My hand", club.plain[-1])
    await club.wait(DAY)
    await bob.press("Play their turn", club.plain[-1])
    assert await club.turns() >= 1
