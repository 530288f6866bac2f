"""The clock, and people who idle, leave and come back."""

import pytest

from tests.support.deals import HEARTS, MISFITS, stack_a_win, win_shared

HALF_HOUR = 30 * 60


async def test_one_reminder_after_a_third_of_the_time(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    assert "Turn ends <t:" in club.board
    await club.wait(19)
    assert not club.reminders
    await club.wait(2)
    [reminder] = club.reminders
    assert reminder.stored.ping_user_ids == [ann.id]
    await club.wait(30)
    assert [shown.id for shown in club.reminders] == [reminder.id]
    assert (await ann.press("My hand", reminder)).my_turn
    await ann.press("3♥")
    assert not club.reminders
    assert not club.board.stored.ping_user_ids


async def test_a_computer_plays_the_turn_when_time_is_up(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, clock="30")
    await club.wait(29)
    assert await club.turns() == 0
    await club.wait(2)
    assert await club.turns() == 1
    assert "Ann's stand-in played 10♥" in club.board
    assert "Time ran out" in ann.hand
    assert bob.hand.my_turn


async def test_a_draw_does_not_restart_the_clock(club, ann, bob, stack):
    stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="KH")
    await club.table(ann, bob)
    await club.wait(50)
    await ann.press("Draw")
    await club.wait(11)
    assert "Ann's stand-in drew, then played K♥" in club.board


async def test_time_runs_out_on_the_suit_chooser(club, ann, bob, stack):
    stack("8S 3H 4C 5C 6C 7C 9C", MISFITS, top="2H")
    await club.table(ann, bob)
    chooser = await ann.press("8♠")
    await club.wait(61)
    assert "Ann's stand-in played 3♥" in club.board
    assert "8♠" in ann.hand.cards
    assert "nothing was played" in await ann.press("Clubs", chooser)
    assert await club.turns() == 1


async def test_two_missed_turns_make_a_player_away_until_any_press(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    old = ann.hand
    for _ in range(2):
        await club.wait(61)
        await bob.press("Draw")
    assert "Ann (away)" in club.board
    assert bob.hand.my_turn  # her third turn was played at once
    assert "Turn ends <t:" not in club.board  # and one person alone has no clock
    back = await ann.press("3♥", old)
    assert "Welcome back" in back
    assert "🚫" not in back
    assert "(away)" not in club.board
    assert "Turn ends <t:" in club.board


async def test_a_move_in_between_clears_a_missed_turn(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    for prompt in (False, True, False):
        await (ann.move() if prompt else club.wait(61))
        await bob.press("Draw")
    assert "(away)" not in club.board


async def test_an_absent_players_seat_going_out_is_their_loss(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await ann.play("Leave", "Leave")
    await bob.play_out()
    assert "Ann's stand-in wins" in club.board
    assert club.results() == [("Ann", 0, 0), ("Bob", 0, 0)]


@pytest.mark.parametrize("leaver", ["sender", "debtor"])
async def test_leaving_does_not_move_a_debt(club, ann, bob, cat, stack, leaver):
    stack("2H 3C 4C 5C 6C", "9D 3D 4D 5D 6D", "9C 3H 4H 5H 6H", top="KH")
    await club.table(ann, bob, cat, rules="twos_draw")
    await ann.press("2♥")
    await (ann if leaver == "sender" else bob).play("Leave", "Leave")
    if leaver == "sender":
        assert "Draw 2" in bob.hand.labels
        await bob.press("Draw")
    assert [len(hand) for hand in (await club.deal()).hands] == [4, 7, 5]
    assert cat.hand.my_turn
    assert "Draw" in cat.hand.labels


@pytest.mark.parametrize("first_card", ["3♥", "A♥"])
async def test_leaving_out_of_turn_does_not_move_the_turn(
    club, ann, bob, cat, mod, stack, first_card
):
    stack("AH 3H 4C 5C 6C", "9D 3D 4D 5D 6D", "9C 7C 4H 5H 6H", "3S 4S 5S 6S 7S", top="KH")
    await club.table(ann, bob, cat, mod, rules="aces_reverse")
    await ann.press(first_card)
    before = await club.deal()
    assert before.turn == (1 if first_card == "3♥" else 3)
    await cat.play("Leave", "Leave")
    await ann.play("Leave", "Leave")
    assert await club.deal() == before


async def test_rejoining_gives_back_the_same_seat_cards_and_total(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    await club.wait(31)
    await bob.move()
    while bob.hand.my_turn:
        await bob.move()
    cards = bob.hand.cards
    left = await bob.play("Leave", "Leave")
    assert left.labels == ["Rejoin"]
    assert "Bob (left)" in club.board
    await bob.press("My hand", club.board)
    assert "Bob (left)" in club.board  # only Rejoin undoes leaving
    hand = await bob.press("Rejoin", club.board)
    assert hand.cards == cards
    assert "(left)" not in club.board
    assert "Bob 95" in club.board


async def test_deals_sat_out_entirely_do_not_count(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="150")
    await bob.play("Leave", "Leave")
    stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
    await ann.press("Next deal")
    await ann.play(*HEARTS.split())
    assert club.results() == [("Ann", 1, 50), ("Bob", 0, 0), ("Ann", 1, 30)]


async def test_an_absent_player_is_not_credited_with_the_match(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, target="50")
    await ann.play("Leave", "Leave")
    await bob.play_out()
    assert (
        "Ann (left) finishes first\nThe game counts for the one who stayed.\n"
        "Bob leads Ann 1–0\nThe match is not counted" in club.board
    )
    assert club.sql("SELECT * FROM match_wins") == []


async def test_the_last_person_to_leave_closes_the_table(club, ann):
    await club.table(ann, computers=["Easy", "Easy"])
    await ann.play("Leave", "Leave")
    assert "everyone left" in club.board
    assert await club.turns() == 0
    assert club.results() == [("Ann", 0, 0)]


async def test_one_idle_person_is_waited_for_half_an_hour(club, ann):
    await club.table(ann, computers=["Easy"])
    await club.wait(HALF_HOUR - 10)
    await ann.press("My hand", club.board)
    await club.wait(HALF_HOUR - 10)
    assert "My hand" in club.board.labels
    assert not club.reminders
    await club.wait(20)
    assert "Closed" in club.board
    assert await club.turns() == 0
    assert club.results() == [("Ann", 0, 0)]


async def test_computers_wait_while_the_only_person_is_away(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(61)
    await bob.press("Draw")
    await club.wait(61)
    await bob.play("Leave", "Leave")
    await club.wait(HALF_HOUR - 10)
    assert await club.turns() == 3
    assert "Waiting for a player" in club.board
    assert (await ann.slash("hand")).my_turn
    assert await club.turns() == 4
