"""Chat does not bury a live game, and a game does not bury the chat."""

import pytest

from tests.play.test_tournament import begin, in_turn, play_until
from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win


async def chat(player):
    return (await player.actor.send(player.channel, "Nice one")).id


async def take_turn(player):
    await player.press("Draw")
    while player.hand.my_turn:
        await player.move()


def by_turn(*players):
    return sorted(players, key=lambda player: not player.hand.my_turn)


@pytest.mark.parametrize("with_the_bot", [True, False])
async def test_the_hand_and_the_board_move_below_the_chat(
    club, ann, bob, cat, clients, with_the_bot
):
    for player in () if with_the_bot else (ann, bob):
        clients.in_a_server_without_the_bot(player, installed_by="1")
    await club.table(ann, bob, clock=120)
    first, second = by_turn(ann, bob)
    board, own = club.board.id, first.hand.id
    talk = await chat(cat)
    await take_turn(first)
    assert second.hand.my_turn
    assert [shown.id > talk for shown in second.private] == [True]
    assert (club.board.id, first.hand.id) == (board, own)

    await club.wait(60)
    await take_turn(second)
    assert talk < club.board.id < first.hand.id
    assert [len(first.private), sum(not m.content for m in club.messages())] == [1, 1]
    board, hand = club.board.id, first.hand.id
    await club.wait(1)
    await take_turn(first)
    await take_turn(second)
    assert (club.board.id, first.hand.id) == (board, hand)


@pytest.mark.parametrize("waits", [30, 61])
async def test_chat_is_noticed_above_a_reminder_and_when_a_turn_times_out(
    club, ann, bob, cat, waits
):
    await club.table(ann, bob)
    await club.wait(30)
    await take_turn(by_turn(ann, bob)[0])
    await club.wait(35)
    await take_turn(by_turn(ann, bob)[0])
    first, second = by_turn(ann, bob)
    await club.wait(10 if waits < 60 else 25)  # before the reminder, or after it
    talk = await chat(cat)
    await club.wait(waits - (10 if waits < 60 else 25))
    if first.hand.my_turn:
        await take_turn(first)
    assert second.hand.my_turn
    assert talk < club.board.id < second.hand.id


async def test_a_result_is_a_new_message(club, ann, bob, cat, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    talk = await chat(cat)
    await run_hearts(ann, bob)
    assert [("Ann wins" in shown, shown.id > talk) for shown in club.messages()[1:]] == [
        (True, True)
    ]


async def test_in_a_quiet_channel_nothing_moves(club, ann, bob, cat):
    await club.table(ann, bob)
    before = club.board.id, ann.hand.id, bob.hand.id
    for player in by_turn(ann, bob) * 2:
        await club.wait(35)  # which brings a reminder
        await cat.slash("leaderboard")
        await cat.slash("stats")
        await take_turn(player)
    assert (club.messages()[0].id, ann.hand.id, bob.hand.id) == before


async def test_a_slow_games_hand_stays_where_it_is(club, ann, bob, cat):
    await club.table(ann, bob, clock=DAY)
    first, second = by_turn(ann, bob)
    hand = second.hand.id
    await chat(cat)
    await take_turn(first)
    assert (second.hand.my_turn, second.hand.id) == (True, hand)


async def test_a_hand_that_cannot_be_sent_again_is_redrawn_where_it_is(club, ann, bob, cat):
    await club.table(ann, bob)
    first, second = by_turn(ann, bob)
    hand = second.hand.id
    await chat(cat)
    club.env.inject_error("POST", "/webhooks/*", status=400, code=40094, times=None)
    await take_turn(first)
    assert (second.hand.my_turn, second.hand.id) == (True, hand)


async def test_the_finals_board_moves_too(club, ann, bob, cat, mod):
    players = [ann, bob, cat, mod]
    await begin(club, players, rounds=1)
    await play_until(club, players, "'s turn on")
    for _ in range(3):
        await club.wait(21)
        talk = await chat(cat)
        await take_turn(in_turn(players))
    assert talk < club.board.id < in_turn(players).hand.id


async def test_a_fifteen_second_table_mentions_nobody_whose_hand_is_redrawn(club, ann, bob):
    await club.table(ann, bob, clock=15)
    for player in by_turn(ann, bob) * 2:
        await club.wait(14)
        assert club.reminders == []
        await take_turn(player)
