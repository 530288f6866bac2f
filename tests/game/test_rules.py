"""The rules by example, in card notation. Seat 0 is to move."""

import pytest

from engine import Card, Deal, DrawRule, IllegalMove, Move, Rules
from engine.match import penalties
from engine.shuffle import shuffled
from tests.support.stacking import cards, legal, played, position

UNTIL, THEN_PASS = DrawRule.UNTIL_PLAYABLE, DrawRule.ONE_THEN_PASS


@pytest.mark.parametrize(
    ("seats", "each", "deck"), [(2, 7, 52), (5, 5, 52), (6, 5, 104), (16, 5, 104)]
)
def test_cards_are_dealt_one_at_a_time_from_the_dealers_left(seats, each, deck):
    deal = Deal.start(Rules(), seats, bytes(32), dealer=0)
    order = shuffled(Rules().deck(seats), bytes(32), 0)
    assert len(order) == deck
    assert deal.turn == 1
    assert deal.hands[1] == tuple(sorted(order[0 : seats * each : seats]))
    assert deal.hands[0] == tuple(sorted(order[seats - 1 : seats * each : seats]))
    assert (deal.top, *deal.stock) == order[seats * each :]


def test_a_card_needs_the_suit_or_the_rank_or_is_an_eight():
    deal = position("3H 7C 8S 4D", "AS", top="7H")
    assert legal(deal) == {"3H", "7C", "8S>S", "8S>H", "8S>D", "8S>C", "draw"}


@pytest.mark.parametrize("move", ["4D", "KH", "8S", "pass"])
def test_an_illegal_move_is_refused_without_naming_a_card(move):
    with pytest.raises(IllegalMove, match=r"^that move is not legal now$"):
        played(position("3H 7C 8S 4D", "AS", top="7H"), move)


@pytest.mark.parametrize("top", ["8H", "2H", "QH", "AH"])
def test_the_upturned_card_has_no_effect(top):
    deal = position(
        "3H 4S", "AS", "AD", top=top, queens_skip=True, twos_draw=True, aces_reverse=True
    )
    assert legal(deal) == {"3H", "draw"}
    assert played(deal, "3H").turn == 1


def test_an_eights_printed_suit_no_longer_counts():
    assert legal(played(position("8S 3H", "4S 5D", top="7H"), "8S>D")) == {"5D", "draw"}


def test_the_named_suit_holds_through_a_draw_and_a_reshuffle():
    deal = played(position("8S 3H 4C", "4S 5D", top="7H", under="KD", stock=""), "8S>C draw")
    assert (str(deal.suit), deal.discard, len(deal.stock)) == ("C", cards("8S"), 1)
    assert legal(deal) == {"4C", "draw"}


def test_only_the_drawn_card_may_be_played_after_a_draw():
    assert legal(played(position("3H 4S", "AS", top="7H", stock="9H"), "draw")) == {"9H", "pass"}


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    assert played(position("3H 4S", "AS", top="7H", stock="9C"), "draw").turn == 1


def test_with_nothing_to_draw_a_player_plays_or_passes():
    assert legal(position("3H 4S", "AS", top="7H", stock="")) == {"3H"}
    assert legal(position("3C 4S", "AS", top="7H", stock="")) == {"pass"}


@pytest.mark.parametrize("last", ["8H", "2H", "QH", "AH"])
def test_the_last_card_ends_the_deal_and_has_no_effect(last):
    rules = {"queens_skip": True, "twos_draw": True, "aces_reverse": True}
    deal = played(position(last, "8S KD AC", "7C 10D", top="7H", **rules), last)
    assert (deal.over, deal.winner, deal.score) == (True, 0, 78)
    assert (deal.debt, deal.direction, deal.legal_moves()) == (0, 1, ())
    assert penalties(deal) == (0, 61, 17)


def test_a_deal_is_a_stalemate_after_1000_turns():
    deal = played(position("3C", "AS", top="7H", stock=""), "pass " * 999)
    assert not deal.over
    deal = played(deal, "pass")
    assert (deal.over, deal.winner, deal.score, penalties(deal)) == (True, None, 0, (0, 0))


def test_one_then_pass_ends_the_turn_even_under_must_play():
    deal = position("3C", "AS", top="7H", stock="9H", draw=THEN_PASS, must_play=True)
    assert played(deal, "draw").turn == 1


def test_until_playable_draws_through_a_reshuffle_in_one_move():
    deal = played(position("3C", "AS", top="7H", under="9H", stock="4C 5C", draw=UNTIL), "draw")
    assert deal.hands[0] == cards("9H 3C 4C 5C")
    assert legal(deal) == {"9H", "pass"}


def test_until_playable_ends_the_turn_when_the_cards_run_out():
    deal = played(position("3C", "AS", top="7H", stock="4C 5C", draw=UNTIL), "draw")
    assert (deal.turn, len(deal.hands[0])) == (1, 3)


def test_must_play_forbids_drawing_and_keeping():
    assert legal(position("3H 4S", "AS", top="7H", must_play=True)) == {"3H"}
    assert legal(played(position("4S", "AS", top="7H", stock="9H", must_play=True), "draw")) == {
        "9H"
    }


def test_a_queen_skips_and_a_skipped_turn_is_none():
    assert played(position("QH 4S", "AS", "AD", top="7H", queens_skip=True), "QH").turn == 2
    deal = played(position("QH 4S", "AS", top="7H", queens_skip=True), "QH")
    assert (deal.turn, len(deal.history)) == (0, 1)


def test_an_ace_reverses_except_between_two():
    assert played(position("AH 4S", "AS", "AD", top="7H", aces_reverse=True), "AH").turn == 2
    assert played(position("AH 4S", "AS", top="7H", aces_reverse=True), "AH").turn == 1


def test_only_a_two_answers_a_two_and_the_debt_may_always_be_taken():
    deal = position("2H 4S", "2S 8D 3H", top="7H", twos_draw=True, must_play=True)
    assert legal(played(deal, "2H")) == {"2S", "draw"}


def test_three_twos_cost_six_cards_once():
    deal = position("2H 4C", "2S 5S", "2C 6S", "7S", top="7H", twos_draw=True)
    deal = played(deal, "2H 2S 2C draw")
    assert (len(deal.hands[3]), deal.turn, deal.debt) == (7, 0, 0)
    assert legal(deal) == {"4C", "draw"}


def test_a_debt_beyond_the_cards_that_exist_is_forgiven():
    deal = played(position("2H 4C", "5S", top="7H", stock="", twos_draw=True), "2H draw")
    assert (deal.hands[1], deal.debt, deal.turn) == (cards("5S 7H"), 0, 0)


def test_twins_are_one_move():
    deal = position("3H 3H 8S 8S", *["AS", "AD", "AC", "AH", "KS"], top="7H")
    assert len(deal.legal_moves()) == 6
    assert played(deal, "3H").hands[0] == cards("8S 8S 3H")


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Rules(hand_size=2), "3 to 10"),
        (lambda: Rules(target=1001), "50 to 1000"),
        (lambda: Rules.parse("partners"), "not a rule"),
        (lambda: Rules.parse("hand=many"), "not a rule"),
        (lambda: Rules.parse("wild=1"), "not a rank"),
        (lambda: Rules.parse("until,switch"), "must come first"),
        (lambda: Rules.parse("deals=10"), "2 to 9"),
        (lambda: Rules.parse("countdown=2"), "3 to 8"),
        (lambda: Rules.parse("countdown=0"), "3 to 8"),
        (lambda: Deal.start(Rules(), 2, bytes(32), 0, (8, 8)), "only Countdown"),
        (lambda: Deal.start(Rules(countdown=5), 2, bytes(32), 0, (6, 5)), "from 1 to 5"),
        (lambda: Deal.start(Rules(countdown=5), 2, bytes(32), 0, (0, 5)), "from 1 to 5"),
        (lambda: Deal.start(Rules(countdown=5), 3, bytes(32), 0, (5, 5)), "each of the 3"),
        (lambda: Deal.start(Rules(), 17, bytes(32), 0), "2 to 16"),
        (lambda: Deal.start(Rules(), 2, bytes(31), 0), "32 bytes"),
        (lambda: Deal.start(Rules(), 2, bytes(32), 2), "dealer"),
        (lambda: Deal.start(Rules(hand_size=9), 5, bytes(32), 0), "fewer than 10"),
        (lambda: Move.parse("7H>X"), "not a move"),
        (lambda: Card.parse("1H"), "not a card"),
    ],
)
def test_bad_arguments_name_the_problem(make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make()


def test_a_deal_prints_without_its_secrets():
    assert repr(Deal.start(Rules(), 2, bytes(32), 0)) == "<Deal of 2 seats after 0 turns>"
