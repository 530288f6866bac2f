"""Rematches, and presses on messages that time has overtaken."""

import pytest

from tests.play.test_slow_games import HOUR
from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win, win_shared


def as_it_is_now(player, shown):
    return next(message for message in player.private if message.id == shown.id)


async def test_a_stray_lobby_does_not_change_a_rematch(club, ann, bob, cat, mod):
    await club.table(ann, bob, computers=["Master"], game="Party")
    await mod.slash("end")
    result = club.board
    await cat.slash("eights")
    await cat.press("Leave", club.board)
    await ann.press("Rematch", result)
    assert all(words in club.board for words in ("Party", "Master", "Bob · not confirmed"))


async def test_a_rematch_with_a_slow_clock_is_still_the_rematch(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    result = club.board
    await ann.press("Rematch", result)
    await ann.choose(club.board, "a turn", "1 day a turn")
    await club.restart(after=60)
    await bob.press("Rematch", result)
    assert "2 of 6 seats" in club.board
    assert club.sql("SELECT count(*) FROM games") == [(2,)]


async def test_the_news_of_a_rematch_goes_with_its_lobby(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    await ann.press("Rematch", club.board)
    assert "Ann has asked for a rematch" in bob.hand
    await ann.press("Leave", club.board)
    assert "asked for a rematch" not in bob.hand and "Rematch" in bob.hand.labels


async def test_an_old_result_learns_of_a_rematch_at_any_press(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    result = bob.hand
    await club.restart(after=HOUR)
    await ann.press("Rematch", club.board)
    await club.restart()
    assert "## Review" in await bob.press("Review", result)
    assert "Ann has asked for a rematch" in as_it_is_now(bob, result)


async def test_rematch_on_a_game_that_is_gone_opens_a_table(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    await club.restart(after=31 * DAY)
    assert club.sql("SELECT count(*) FROM games") == [(0,)]
    assert "You have a seat" in await bob.press("Rematch", club.board)
    assert "Bob · host" in club.board


@pytest.mark.parametrize(
    ("how", "said"), [("Decline", "Bob declined"), ("Withdraw", "Ann withdrew"), (None, "lapsed")]
)
async def test_any_press_on_a_private_challenge_that_has_ended_says_how(club, ann, bob, how, said):
    sent = await ann.slash("challenge", player=bob.actor)
    asked = await bob.press("Answer", await bob.slash("games"))
    await club.restart(after=60 if how else 3 * DAY)
    await club.wait(0 if how else 13 * HOUR)
    if how:
        await (bob if how == "Decline" else ann).press(how, club.plain[-1])
    for player, shown in ((ann, sent), (bob, asked)):
        for label in shown.labels:
            await club.restart()
            shown.stored.components = [dict(part) for part in shown.parts[:1]]
            await player.press(label, shown)
            assert said in as_it_is_now(player, shown), label


async def test_the_hand_of_someone_who_was_forgotten_stops_showing_cards(club, ann, bob):
    await club.table(ann, bob)
    hand = bob.hand
    await club.restart()
    await bob.press("Delete my data", await bob.slash("forget-me"))
    await bob.press("More", hand)
    assert "not playing" in as_it_is_now(bob, hand)


async def test_a_live_board_whose_edit_was_refused_is_drawn_again(club, ann, bob, complaints):
    await ann.slash("eights")
    with club.failing("PATCH", "/*", 400, 200000):
        await bob.press("Join", club.board)
    await club.wait(31)
    assert "2 of 16 seats" in club.board
    assert "ERROR" not in complaints.take()


async def test_an_old_menu_of_a_game_that_is_over_says_so(club, ann, mod):
    await ann.slash("eights")
    levels = await ann.press("Add computer", club.board)
    await mod.slash("end")
    await ann.press("Easy", levels)
    assert as_it_is_now(ann, levels).text == "That game is over."


async def test_a_board_that_a_restore_left_behind_shows_the_game_when_pressed(
    club, ann, bob, stack
):
    stack_a_win(stack)
    await club.table(ann, bob, clock=DAY)
    backup = club.back_up()
    await ann.press("3♥")
    orphan = club.plain[-1]
    await club.restore(backup, after=60)
    await club.wait(1)
    await bob.press("My hand", orphan)
    assert ["Ann: 7 cards" in shown for shown in club.plain] == [True, True]


async def test_a_slow_lobby_that_a_restore_brings_back_has_a_board_again(club, ann):
    await club.table(ann, start=False, clock=DAY)
    await club.wait(HOUR)
    backup = club.back_up()
    await ann.press("Leave", club.board)
    await club.restore(backup, after=60)
    await club.wait(1)
    assert "Ann · host" in club.board


@pytest.mark.parametrize("clock", [60, DAY])
async def test_games_go_on_when_the_bot_is_added(club, ann, bob, mod, clients, stack, clock):
    for player in (ann, bob):
        clients.in_a_server_without_the_bot(player, installed_by="1")
    solo = await ann.slash("solo")
    stack_a_win(stack)
    await club.table(ann, bob, clock=clock)
    for player in (ann, bob):
        clients.as_usual(player)
    assert "Ann wins" in (await run_hearts(ann, bob), bob.hand)[1]
    assert "Ann wins" in club.messages()[-1]
    assert club.sql("SELECT DISTINCT guild_id, points FROM results") == [(-club.channel.id, 0)]
    assert (await ann.press("Back", await ann.press("More", solo))).cards == solo.cards


async def test_eights_and_end_find_a_table_from_before_the_bot(club, ann, bob, mod, clients):
    clients.in_a_server_without_the_bot(ann, installed_by="1")
    await ann.slash("eights")
    assert "has a table already" in await bob.slash("eights")
    assert club.posts()
    assert "The table is closed" in await mod.slash("end")


async def test_a_slow_game_gets_deadlines_once_the_bot_is_there(club, ann, bob, clients):
    for player in (ann, bob):
        clients.in_a_server_without_the_bot(player, installed_by="1")
    await club.table(ann, bob, clock=DAY)
    clients.as_usual(bob)
    await bob.press("My hand", club.plain[-1])
    await club.wait(DAY + 60)
    assert await club.turns() == 1


async def test_an_unreadable_tournament_is_cancelled_and_the_next_still_wakes(
    club, ann, bob, complaints
):
    await ann.slash("tournament", time="12:00")
    await bob.slash("tournament", time="13:00")
    damage = "UPDATE tournaments SET rules = 'nonsense' WHERE organiser_id = ?"
    await club.restart(after=60, meanwhile=lambda: club.sql(damage, ann.id))
    await club.wait(12.9 * HOUR)
    assert club.sql("SELECT stage FROM tournaments ORDER BY id") == [("cancelled",), ("check-in",)]
    assert "could not be read" in club.messages()[0]
    assert "cannot be read (ValueError)" in complaints.take()
