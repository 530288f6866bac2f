"""Powers on other ranks than the usual ones. Seat 0 is to move."""

from engine import Rank, Suit
from tests.support.stacking import cards, legal, played, position


def test_the_wild_rank_names_a_suit_and_the_eight_is_ordinary():
    deal = position("JS 8S 8H", "JD 8D 4C", top="7H", rules="wild=J")
    assert legal(deal) == {"JS>S", "JS>H", "JS>D", "JS>C", "8H", "draw"}
    assert legal(played(deal, "JS>C")) == {"JD>S", "JD>H", "JD>D", "JD>C", "4C", "draw"}
    assert deal.view(None).wild is Rank.JACK


def test_the_wild_is_worth_50_and_a_plain_eight_8():
    assert played(position("3H", "JD 8D", top="7H", rules="wild=J"), "3H").score == 58


def test_only_the_draw_two_rank_answers_a_debt():
    deal = played(position("7H 9C", "7S JH 2H", top="9H", rules="wild=J,draw2=7"), "7H")
    assert legal(deal) == {"7S", "draw"}
    assert not deal.view(1).fits(*cards("JH"))
    assert played(deal, "7S").debt == 4


def test_skip_and_reverse_follow_their_ranks():
    deal = position("8H JH QH 3C", "2S", "3S", "4S", top="9H", rules="switch")
    assert [played(deal, move).turn for move in ("8H", "JH", "QH")] == [2, 3, 1]


def test_a_view_tells_a_named_suit_from_a_printed_one():
    assert position("3C", "AS", top="8H").view(0).named is None
    deal = played(position("8H 3C", "4H 5C", top="7H", stock="9C"), "8H>H")
    assert deal.view(0).named is Suit.HEARTS
    assert played(deal, "draw").view(0).named is Suit.HEARTS
    assert played(deal, "4H").view(0).named is None
