"""Powers on other ranks than the usual ones. Seat 0 is to move."""

import pytest

from engine import Power, Rank, Suit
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


@pytest.mark.parametrize("others", [["AS"], ["AS", "AD"]])
def test_play_again_gives_the_same_player_a_whole_turn(others):
    deal = played(position("7H 3H 4C", *others, top="9H", rules="again=7"), "7H")
    assert (deal.turn, deal.history[-1].effect, legal(deal)) == (0, Power.AGAIN, {"3H", "draw"})
    assert played(deal, "3H").turn == 1


def test_a_power_can_belong_to_several_ranks():
    deal = position("5H 4H 3H 9C", "AS", top="9H", rules="skip=5+4")
    assert [played(deal, moves).turn for moves in ("5H", "5H 4H", "5H 4H 3H")] == [0, 0, 1]


def test_a_card_named_singly_has_that_power_in_place_of_its_ranks():
    deal = position("QS QH 3C", "AS", "AD", top="QD", rules="skip=Q,draw5=QS")
    spade, heart = played(deal, "QS"), played(deal, "QH")
    assert [(spade.turn, spade.debt), (heart.turn, heart.debt)] == [(1, 5), (2, 0)]


@pytest.mark.parametrize("top", ["7H", "2H", "8H"])
def test_an_upturned_card_of_pesten_has_no_effect(top):
    deal = position("3H 4C 5C", "AS", top=top, rules="pesten")
    assert (legal(deal), played(deal, "3H").turn) == ({"3H", "draw"}, 1)


def test_a_view_knows_the_powers_of_its_own_cards():
    view = position("2H 3H 8H JH JS AH", "KS", top="9H", rules="black-jack").view(0)
    assert {str(card): view.power_of(card) for card in view.hand} == {
        "JS": Power.DRAW_FIVE,
        "AH": Power.WILD,
        "2H": Power.DRAW_TWO,
        "3H": None,
        "8H": Power.SKIP,
        "JH": Power.CANCEL,
    }
    view = position("5H 8H", "KS", top="9H", rules="countdown", counts=(5, 8)).view(0)
    assert list(map(view.power_of, view.hand)) == [Power.WILD, None]
