"""Several cards of a rank in one turn. Seat 0 is to move."""

import pytest

from engine import Suit
from engine.table.events import events_from
from tests.support.stacking import cards, legal, played, position


def table(hand, rules="multi", **more):
    return position(hand, "KS KD QD", top="7H", rules=rules, **more)


def test_the_turn_goes_on_while_more_of_the_rank_is_held():
    deal = played(table("5H 5S 5C 3H 8D"), "5H")
    assert (deal.turn, legal(deal), deal.view(0).laid) == (0, {"5S", "5C", "pass"}, cards("5H"))
    deal = played(deal, "5C 5S")
    [turn] = deal.history
    assert (deal.turn, deal.suit) == (1, Suit.SPADES)
    assert (turn.cards, str(turn.card), str(turn.top)) == (cards("5H 5C 5S"), "5S", "7H")


def test_twins_from_two_decks_go_down_together():
    deal = position("5H 5H 9C", "AS", "AS", "AD", "AD", "AC", top="7H", multi=True)
    assert played(deal, "5H 5H").history[-1].cards == cards("5H 5H")


@pytest.mark.parametrize(
    ("rules", "hand", "move"),
    [
        ("classic", "5H 5S 9C", "5H"),
        ("multi", "8H 8S 9C", "8H>H"),
        ("multi,jokers", "JK JK 9C", "JK>H"),
        ("multi,reverse=5", "5H 5S 9C", "5H"),
        ("multi,draw1=5H", "5H 5S 9C", "5H"),
        ("multi,draw1=5S", "5H 5S 9C", "5H"),
    ],
)
def test_a_card_with_a_power_neither_leads_nor_follows(rules, hand, move):
    assert played(table(hand, rules), move).turn == 1


def test_must_play_does_not_force_the_further_cards():
    assert legal(played(table("5H 5S 9C", "multi,must_play"), "5H")) == {"5S", "pass"}


def test_it_applies_after_a_drawn_card():
    deal = played(table("5S 9C 9D", stock="5H 2C"), "draw 5H")
    assert (legal(deal), deal.view(0).deciding) == ({"5S", "pass"}, False)
    turn = played(deal, "5S").history[-1]
    assert (turn.drew, turn.cards) == (1, cards("5H 5S"))


@pytest.mark.parametrize("seat", [1, None])
def test_the_others_see_nothing_until_the_turn_ends(seat):
    deal = table("5S 5C", "multi,call", stock="5H 2C")
    for moves in ("draw", "draw 5H", "draw 5H call", "draw 5H call 5S"):
        assert played(deal, moves).view(seat) == deal.view(seat)


def test_stopping_looks_like_having_no_more():
    stopped, ran_out = played(table("5H 5S 9C"), "5H pass"), played(table("5H 4S 9C"), "5H")
    assert stopped.view(1) == ran_out.view(1)


def test_an_earlier_turn_is_not_told_with_the_cards_of_one_in_progress():
    deal = played(table("5S 9C 9D", stock="2C 3C 5H"), "draw draw draw 5H")
    assert [event.drawn for event in events_from(0, deal.view(0), ())] == [(), ()]


def test_the_call_comes_at_two_cards_and_a_play_must_follow_it():
    deal = table("5H 5S 9C", "multi,call")
    assert "call" not in legal(deal)
    assert legal(played(deal, "5H")) == {"5S", "call", "pass"}
    assert legal(played(deal, "5H call")) == {"5S"}


def test_after_the_call_and_a_play_the_turn_may_end_but_not_be_called_again():
    assert legal(played(table("5H 5S", "multi,call"), "call 5H")) == {"5S", "pass"}


@pytest.mark.parametrize(
    ("hand", "moves", "penalty", "winner"),
    [
        ("5H 5S 9C", "5H 5S", 2, None),
        ("5H 5S 9C", "5H call 5S", 0, None),
        ("5H 5S 9C", "5H pass", 0, None),
        ("5H 5S", "5H pass", 2, None),
        ("5H 5S", "call 5H pass", 0, None),
        ("5H 5S", "5H 5S", 0, 0),
    ],
)
def test_the_penalty_is_for_ending_on_one_card_without_a_call(hand, moves, penalty, winner):
    deal = played(table(hand, "multi,call"), moves)
    assert ([turn.penalty for turn in deal.history], deal.winner) == ([penalty], winner)
