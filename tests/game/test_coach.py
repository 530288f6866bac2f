"""Hints and reviews. Seat 0 is to move."""

import pytest

from engine import Move, Rules
from engine.ai import reasons
from engine.ai.calibrated import is_calibrated
from engine.ai.coach import advise, review
from engine.moves import CALL, DRAW, PASS
from tests.support.stacking import played, position


def test_a_thrown_away_win_is_a_slip_but_not_in_a_stand_ins_move():
    view = position("3H", "AS 2S", top="7H").view(0)
    assert (str(advise(view).move), advise(view).choices.chance) == ("3H", 1.0)
    [slip] = review([(view, DRAW, True)]).slips
    assert (str(slip.played.move), str(slip.better.move)) == ("draw", "3H")
    assert slip.played.reason == reasons.GoesOut(cards=1)
    assert not review([(view, DRAW, False)]).slips
    assert len(review([(view, DRAW, True)] * 5).slips) == 3


def test_a_wild_that_is_not_advised_gets_the_suit_that_a_player_expects():
    view = position("3H 8C 5H KD 2H", "4H 6H KS 9C 9D", top="7H", rules="twos_draw").view(0)
    [suits], [masters] = advise(view).suits.values(), advise(view, margin=0).suits.values()
    assert (str(suits.advised), str(masters.advised)) == ("8C>H", "8C>D")


def test_a_forced_move_says_so():
    assert advise(position("3C 4C", "AS", top="7H").view(0)).is_forced


def test_a_hint_calls_before_the_second_last_card():
    deal = position("3H 4H", "AS 2S 3S", top="7H", rules="switch")
    advice = advise(deal.view(0))
    assert advice.move == CALL
    assert advise(played(deal, "call").view(0)).move == advice.choices.advised


def test_a_missed_call_is_a_slip_and_a_call_is_not():
    deal = position("3H AC", "5S 2S", top="7H", rules="switch")
    play = Move.parse("3H")
    [slip] = review([(deal.view(0), play, True)]).slips
    assert (slip.better.move, slip.better.choices.advised, slip.played.reason) == (
        CALL,
        play,
        reasons.LastCard(),
    )
    called = review([(deal.view(0), CALL, True), (played(deal, "call").view(0), play, True)])
    assert not called.slips
    assert called.chances == pytest.approx([slip.better.choices.chance] * 2, abs=1e-4)


def test_going_out_with_a_pair_needs_no_call_and_stopping_short_is_a_slip():
    deal = position("5H 5S", "KS 2S", top="7H", rules="black-jack")
    advice = advise(deal.view(0))
    assert (str(advice.move), advice.choices.worse[0].reason) == ("5H", reasons.GoesOut(cards=2))
    assert not review([(deal.view(0), advice.move, True)]).slips
    [slip] = review([(played(deal, "5H").view(0), PASS, True)]).slips
    assert (str(slip.better.move), slip.played.reason) == ("5S", reasons.GoesOut(cards=1))


def test_rules_without_a_calibrated_forecast_get_advice_but_no_figures():
    view = position("3H", "AS 2S", top="7H", rules="wild=K,until,hand=3").view(0)
    assert (str(advise(view).move), advise(view).choices.chance) == ("3H", None)
    found = review([(view, DRAW, True)])
    [slip] = found.slips
    assert (found.moves, found.chances) == (1, ())
    assert (slip.played.chance, slip.better.choices.chance) == (None, None)


def test_the_length_of_a_match_does_not_hide_the_figure_but_a_hand_size_does():
    assert is_calibrated(Rules.parse("hand=7,deals=3"), 2)
    assert not is_calibrated(Rules.parse("hand=7,deals=3"), 3)
