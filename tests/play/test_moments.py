"""Headlines, the line on what stood out, and what an onlooker is offered."""

import pytest

from engine.table.highlights import highlights
from tests.support.deals import HEARTS, stack_a_win
from tests.support.stacking import played, position


def stood_out(moves, *hands, **options):
    return highlights(played(position(*hands, **options), moves).view(None))


def test_a_deal_that_is_not_won_has_no_highlights():
    assert stood_out("3H", "3H 4H", "AS", top="2H") is None


def test_a_comeback_counts_the_cards_at_the_end_of_a_turn():
    moves = "draw draw draw 3H draw 3C draw 9C"
    found = stood_out(moves, "3C", "KD", top="2H", stock="9C QD 3H JD 10D")
    assert (found.dealt, found.most_held, found.never_drew) == (1, 2, False)


def test_a_stack_is_the_winners_only_if_somebody_else_drew_it():
    options = {"top": "9H", "rules": "twos_draw", "stock": "KS KC KD QS QC QD JS"}
    found = stood_out("2H 2S 2C draw 8C", "2H 2C 8C", "2S 4D", **options)
    assert found == (3, 3, True, True, 6, None)
    found = stood_out("3H 4H 2H", "3H 2H", "4H 4D", **options)
    assert (found.biggest_stack, found.rival, found.out_on_a_wild) == (0, 1, False)


async def test_a_comeback_is_told(ann, stack):
    drawn = "3H 4H 5H 6H 7H 9H"
    stack("AH JH QH", "AS JS QS", top="2H", stock=" ".join(f"{c} {c[0]}C" for c in drawn.split()))
    await ann.solo("pass,hand=3")
    await ann.play(*["Draw"] * 6)
    assert "!\nA comeback from 9 cards\n" in await ann.play_out()  # both have drawn six


@pytest.mark.parametrize(
    ("last", "said"), [("8♦", "Out on a wild, with Bob on"), ("7♥", "Won without drawing a card")]
)
async def test_a_close_finish_names_the_rival_and_no_card(club, ann, bob, stack, last, said):
    stack(f"3H 5H {'8D' if last == '8♦' else '7H'}", "4H 6H KS", top="2H")
    await club.table(ann, bob, rules="hand=3")
    for mine, theirs in (("3♥", "4♥"), ("5♥", "6♥")):
        await ann.press(mine)
        await bob.press(theirs)
    assert "## Bob is on one card!" in club.board
    assert "Bob is on one card!" in ann.hand and "## You are on one card!" in bob.hand
    await ann.press(last)
    assert said in club.board and "K♠" not in club.board
    assert said.replace("Bob", "you") in bob.hand


async def test_a_result_says_when_a_stand_in_went_out_and_what_was_charged(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    for card in HEARTS.split()[:-1]:
        await ann.press(card)
        await bob.press("Draw")
    await club.wait(61)
    assert "Your stand-in went out\n+50 points" in ann.hand
    assert "Ann's stand-in went out\nRecorded as a loss" in bob.hand
    assert "Won without drawing a card" not in club.board


async def test_the_lobby_leads_with_how_it_stands(club, ann, bob):
    await ann.slash("eights")
    assert club.board.text.startswith("## Who will take on Ann?")
    await bob.press("Join", club.board)
    assert club.board.text.startswith("## Ready to deal")


async def test_an_onlooker_is_offered_the_rules_and_a_hand(club, ann, bob, cat):
    await club.table(ann, bob, game="Switch")
    offer = await cat.press("My hand", club.board)
    assert "A is wild" in await cat.press("How to play", offer)
    assert (await cat.press("Try a quick hand", offer)).my_turn


async def test_the_call_is_asked_for_only_when_it_can_be_made(ann, stack):
    stack("4H 5H 6H", "7H 9H 10H", top="3H")
    hand = await ann.solo("call,hand=3")
    assert "Last card!" in hand.labels and "Call first" not in hand
    assert "Two left? Call first" in await ann.press("4♥")
    assert "Call first" not in await ann.press("Last card!")


async def test_someone_who_left_is_told_that_first_and_spared_the_story(club, ann, bob, cat, stack):
    stack("4H 5H 6H 7H 9H", "4S 5S 6S 7S 9S", "4C 5C 6C 7C 9C", top="3H")
    await club.table(ann, bob, cat, rules="pass")
    await bob.play("Leave", "Leave")
    assert bob.hand.text.splitlines()[1] == "You left, and a computer plays your cards."
    assert "You are next" not in bob.hand
    for player in (ann, cat) * 3:
        await player.press("Draw")
    assert "… 5 more turns …" in bob.hand
