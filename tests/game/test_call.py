"""The last-card call. Seat 0 is to move."""

import pytest

from tests.support.stacking import cards, legal, played, position


def table(hand, *others, rules="call", top="7H", **layout):
    return position(hand, *(others or ["AS KS QS"]), top=top, rules=rules, **layout)


def test_a_call_needs_the_rule_two_cards_and_a_play():
    assert legal(table("3H 4C")) == {"3H", "draw", "call"}
    assert "call" not in legal(table("3H 4C", rules="classic"))
    for hand in ("3H", "3H 4C 5C", "3C 4C"):
        assert "call" not in legal(table(hand))


def test_after_a_call_only_plays_are_legal():
    assert legal(played(table("3H 7C"), "call")) == {"3H", "7C"}


def test_a_card_just_drawn_counts():
    deal = played(table("4C", stock="9H 2C 3C"), "draw")
    assert legal(deal) == {"9H", "pass", "call"}
    assert legal(played(deal, "call")) == {"9H"}
    assert "call" not in legal(played(table("4C 5C", stock="9H"), "draw"))


def test_the_others_learn_of_a_call_when_the_turn_ends():
    deal = table("3H 4C")
    called = played(deal, "call")
    assert (called.view(1), called.view(None)) == (deal.view(1), deal.view(None))
    assert called.view(0).called
    done = played(called, "3H")
    [turn] = done.view(1).history
    assert (turn.called, turn.penalty, done.hands[0]) == (True, 0, cards("4C"))


def test_a_missed_call_costs_two_cards_which_only_their_owner_sees():
    deal = played(table("4C", stock="9H 2C 3C 5C"), "draw 9H")
    [turn] = deal.history
    assert (turn.drew, turn.called, turn.penalty, deal.turn) == (1, False, 2, 1)
    assert (deal.view(0).received, deal.view(0).penalty_cards) == (cards("9H"), cards("2C 3C"))
    assert deal.view(1).penalty_cards == ()


@pytest.mark.parametrize(("card", "turn", "debt"), [("8H", 2, 0), ("2H", 1, 2), ("JH", 2, 0)])
def test_the_card_has_its_effect_despite_a_missed_call(card, turn, debt):
    deal = played(table(f"{card} 4C", "3S", "4S", rules="switch"), card)
    assert (deal.turn, deal.debt, len(deal.hands[0])) == (turn, debt, 3)


def test_answering_a_debt_needs_a_call_too():
    deal = played(table("2H 4C 5C", "2S 9D", rules="switch"), "2H")
    assert legal(deal) == {"2S", "draw", "call"}


def test_a_call_lasts_for_one_turn():
    deal = played(table("3H 4C", "5H KS QS", stock="9H 2C 3C"), "call 3H 5H draw 9H")
    assert deal.history[-1].penalty == 2


def test_the_penalty_reshuffles_and_what_is_lacking_is_forgiven():
    deal = played(table("3H 4C", stock=""), "3H")
    assert (deal.hands[0], deal.discard) == (cards("7H 4C"), cards("3H"))
    assert (deal.history[-1].penalty, deal.history[-1].reshuffled) == (1, True)


def test_a_debt_is_forgiven_when_the_penalty_took_the_last_card():
    deal = played(table("2H 4C", "9S", stock="", rules="switch"), "2H draw")
    assert (deal.hands[1], deal.debt, deal.turn) == (cards("9S"), 0, 0)
