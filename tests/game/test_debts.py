"""Draw cards, the three ways to answer them, and cancelling. Seat 0 is to move."""

import pytest

from engine import JOKER, Power, Rank
from tests.support.stacking import cards, legal, played, position

NAMING = {"JK>S", "JK>H", "JK>D", "JK>C"}


@pytest.mark.parametrize("amount", range(1, 6))
def test_a_draw_card_adds_its_amount(amount):
    deal = played(position("3H 9C", "3S 9D", top="7H", rules=f"draw{amount}=3"), "3H")
    assert deal.debt == deal.history[-1].debt == amount
    deal = played(deal, "3S draw")
    assert (len(deal.hands[0]), deal.debt, deal.turn) == (1 + 2 * amount, 0, 1)


@pytest.mark.parametrize(
    ("stack", "answers"),
    [("rank", {"2C"}), ("any", {"2C", "QS", *NAMING}), ("none", set())],
)
def test_the_stacking_rule_says_which_draw_cards_answer(stack, answers):
    rules = f"jokers,draw2=2,draw5=QS,draw4=JK,must_play,stack={stack}"
    deal = position("2H 9C", "2C QS QH JK 8H 3H", top="7H", rules=rules)
    assert legal(played(deal, "2H")) == answers | {"draw"}


def test_by_rank_a_joker_answers_only_a_joker():
    deal = played(position("JK 9C 9D", "JK AH 3H", top="7H", rules="huit"), "JK>H")
    assert legal(deal) == NAMING | {"draw"}
    assert played(deal, "JK>S").debt == 10


def test_by_rank_a_card_without_a_draw_power_is_no_answer():
    deal = position("QS 9C", "QH QC 3S", top="7S", rules="skip=Q,draw5=QS,draw1=QC")
    assert legal(played(deal, "QS")) == {"QC", "draw"}
    assert played(deal, "QS QC").debt == 6


def test_any_draw_card_answers_whatever_suit_was_named():
    deal = played(position("JK 9C 9D", "2S 3H 4H", top="7H", rules="party"), "JK>H 2S")
    assert (deal.debt, deal.named) == (6, None)


@pytest.mark.parametrize(
    ("first", "answers"), [("2H", {"JH"}), ("2S", set()), ("JS", {"JH", "JD"})]
)
def test_a_cancel_card_must_fit_by_suit_or_rank(first, answers):
    deal = position(f"{first} 9C 9D", "JH JD AH", top=f"7{first[-1]}", rules="black-jack")
    assert legal(played(deal, first)) == answers | {"draw"}


def test_a_cancel_card_fits_by_the_named_suit_even_when_nothing_stacks():
    deal = position("JK 9C", "KH KD", top="7H", rules="jokers,draw4=JK,cancel=K,stack=none")
    assert legal(played(deal, "JK>D")) == {"KD", "draw"}


def test_cancelling_ends_the_debt_and_the_turn():
    deal = position("JS 9C 9D", "JH 3H 4H", "5H", top="7S", rules="black-jack")
    deal = played(deal, "JS JH")
    assert (deal.debt, deal.turn, deal.hands[1]) == (0, 2, cards("3H 4H"))
    assert (deal.history[-1].effect, deal.history[-1].owed) == (Power.CANCEL, 5)


def test_without_a_debt_a_cancel_card_does_nothing_but_still_has_a_power():
    deal = played(position("KH KD 3C", "5H", top="7H", rules="cancel=KH,multi"), "KH")
    assert (deal.turn, deal.history[-1].effect) == (1, None)


@pytest.mark.parametrize(
    ("rules", "first", "answers"),
    [
        ("party", "2H", (Rank.TWO, JOKER)),
        ("huit", "JK>H", (JOKER,)),
        ("black-jack", "2H", (Rank.TWO, *cards("JH"))),
        ("draw2=2,stack=none", "2H", ()),
        ("classic", "2H", ()),
    ],
)
def test_a_view_says_what_would_answer_the_debt(rules, first, answers):
    deal = position(f"{first.partition('>')[0]} 9C 9D", "5C", top="7H", rules=rules)
    assert played(deal, first).view(1).answers == answers
