"""Jokers by example. Seat 0 is to move."""

from engine import JOKER, Card, Deal, Power, Rules, Suit
from engine.cards import DECK, SHORT_DECK
from tests.support.stacking import cards, legal, played, position

NAMING = {"JK>S", "JK>H", "JK>D", "JK>C"}


def test_two_jokers_follow_each_decks_last_club():
    assert Rules(jokers=True).deck(2) == (*DECK, JOKER, JOKER)
    assert Rules(jokers=True).deck(6) == (*DECK, JOKER, JOKER) * 2
    assert Rules(jokers=True, short=True).deck(5) == (*SHORT_DECK, JOKER, JOKER) * 2


def test_a_joker_has_no_suit_and_sorts_last():
    assert JOKER.suit is None
    assert tuple(sorted(cards("JK KC AS JK"))) == cards("AS KC JK JK")
    assert max(cards("KC JK AS")) == JOKER


def test_a_joker_goes_on_anything_and_names_a_suit():
    deal = position("JK 3C", "4D 4S 8C JK", top="7H", jokers=True)
    assert legal(deal) == NAMING | {"draw"}
    assert deal.view(0).power_of(JOKER) is Power.WILD
    eights = {"8C>S", "8C>H", "8C>D", "8C>C"}
    assert legal(played(deal, "JK>D")) == NAMING | eights | {"4D", "draw"}


def test_as_the_last_card_it_names_no_suit_and_has_no_effect():
    deal = played(position("JK", "4D", top="7H", rules="party"), "JK")
    assert (deal.winner, deal.debt, deal.score) == (0, 0, 4)


def test_it_is_worth_fifty_and_no_other_power_changes_a_value():
    deal = played(position("3H", "JK 2S QS 8S", top="7H", rules="party"), "3H")
    assert deal.score == 50 + 2 + 10 + 50


def test_any_card_fits_an_upturned_joker_until_one_is_played():
    deal = position("3C 9S", "4D 5H", top="JK", rules="party", stock="6D 7D")
    assert (deal.suit, deal.debt, deal.view(1).upturned) == (None, 0, True)
    deal = played(deal, "draw pass")
    assert (legal(deal), deal.view(1).upturned) == ({"4D", "5H", "call", "draw"}, True)
    deal = played(deal, "call 4D")
    assert (deal.suit, deal.view(1).upturned) == (Suit.DIAMONDS, False)
    assert legal(deal) == {"6D", "draw"}


def test_the_deal_turns_up_a_joker_like_any_card():
    seeds = (bytes([n]) * 32 for n in range(256))
    deals = (Deal.start(Rules.parse("pesten"), 2, seed, dealer=1) for seed in seeds)
    deal = next(deal for deal in deals if deal.top == JOKER)
    assert (deal.suit, deal.debt, deal.turn) == (None, 0, 0)
    assert {move.card for move in deal.legal_moves()} >= set(deal.hands[0])


def test_a_joker_without_a_draw_power_is_no_answer_to_a_debt():
    deal = position("2H 3C", "JK 4D", top="7H", rules="jokers,draw2=2,stack=any")
    assert legal(played(deal, "2H")) == {"draw"}


def test_a_drawing_joker_names_a_suit_that_stands_after_the_debt():
    deal = played(position("JK 3C 3D", "4D 5D 6D", top="7H", rules="party"), "JK>C")
    assert (deal.debt, deal.history[-1].effect) == (4, Power.DRAW_FOUR)
    deal = played(deal, "draw")
    assert (len(deal.hands[1]), deal.suit) == (7, Suit.CLUBS)
    assert legal(deal) == {"3C", "call", "draw"}


def test_every_comparison_puts_jokers_last():
    two = Card.parse("2H")
    assert two <= JOKER <= JOKER and JOKER >= JOKER >= two
    assert not (JOKER <= two or two >= JOKER)  # noqa: SIM300
