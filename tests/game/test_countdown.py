"""A deal of Countdown. Seat 0 is to move."""

from engine import Deal, Rank, Rules
from engine.shuffle import shuffled
from tests.support.stacking import cards, legal, played, position

COUNTDOWN = Rules.parse("countdown")


def table(*hands, counts, top="9H", **layout):
    return position(*hands, top=top, rules="countdown", counts=counts, **layout)


def test_everyone_starts_on_the_highest_count():
    deal = Deal.start(Rules(countdown=4), 3, bytes(32), 0)
    assert deal.view(None).counts == deal.view(None).countdown == (4, 4, 4)


def test_dealing_passes_over_full_hands():
    deal = Deal.start(COUNTDOWN, 3, bytes(32), dealer=0, counts=(3, 1, 2))
    a, b, c, d, e, f, top, *_ = shuffled(COUNTDOWN.deck(3), bytes(32), 0)
    assert list(map(set, deal.hands)) == [{c, e, f}, {a}, {b, d}]
    assert deal.top == top


def test_a_players_wild_is_their_count_with_the_ace_for_one():
    deal = table("5S 8S AS", "5D 8D AD", counts=(5, 1))
    assert [deal.view(seat).wild for seat in (0, 1, None)] == [Rank.FIVE, Rank.ACE, None]
    assert legal(deal) == {"5S>S", "5S>H", "5S>D", "5S>C", "draw"}
    assert list(filter(deal.view(1).fits, deal.hands[1])) == list(cards("AD"))


def test_a_wild_names_a_suit_even_when_it_matches_but_not_as_the_last_card():
    assert "5H" not in legal(table("5H 2C", "KS", counts=(5, 8)))
    assert legal(table("5S", "KS", counts=(5, 8))) == {"5S", "draw"}


def test_under_a_named_suit_the_rank_no_longer_counts():
    deal = played(table("5S 2C", "5D 5C 3S 4C", counts=(5, 3)), "5S>C")
    assert legal(deal) == {"5C", "4C", "3S>S", "3S>H", "3S>D", "3S>C", "draw"}


def test_my_wild_rank_played_by_another_is_an_ordinary_card():
    deal = played(table("5H 2C", "2H 2S", "5D KS", counts=(8, 5, 7)), "5H")
    assert legal(deal) == {"2H", "draw"}
    assert legal(played(deal, "draw")) == {"5D", "draw"}


def test_the_upturned_card_is_matched_by_rank_whoever_has_it_wild():
    assert legal(table("5D KS", "2S", counts=(8, 5), top="5H")) == {"5D", "draw"}


def test_a_view_knows_whether_a_drawn_card_fitted():
    view = played(table("5S 2C", "KS", counts=(5, 3), stock="5D"), "5S>C draw").view(1)
    fitted = [card for card in cards("5D 3D 9C") if view.fitted(card, view.history[-1])]
    assert fitted == list(cards("3D 9C"))


def test_cards_have_no_value():
    assert played(table("2H", "KS 8S", counts=(8, 8)), "2H").score == 0
