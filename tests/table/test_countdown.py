"""Countdown has one result, at the end of the match."""

import pytest

from engine.ai import Level
from engine.table import actions, scoring
from engine.table.costs import Cost, Terms
from engine.table.log import Log
from engine.table.model import Ending, Phase
from tests.support.stacking import position
from tests.table.sitting import ANN, ANYTHING, BOB, CAT, Sitting


def go_out(game, counts):
    """Ann plays her last card in a deal with these counts."""
    others = ["KS", "KD"][: len(counts) - 1]
    deal = position("9H", *others, top="10H", rules=game.table.rules.notation, counts=counts)
    game.change(log=Log(game.table.deal_number, deal))
    for seat, count in enumerate(counts):
        game.table = game.table.with_seat(seat, total=count)
    before = game.table
    game.play(ANN, "9H")
    return scoring.brings_results(before, game.table)


@pytest.fixture
def game(chance):
    return Sitting.shared(chance, ANN, BOB, CAT, rules="countdown")


def test_going_out_lowers_the_count_and_the_next_hand_and_records_nothing(game):
    assert game.table.totals == (8, 8, 8)
    assert not go_out(game, (8, 5, 8))
    assert (game.table.phase, game.table.totals) == (Phase.BETWEEN_DEALS, (7, 5, 8))
    deal = game.do(actions.DealAgain()).log.deal
    assert [len(hand) for hand in deal.hands] == [7, 5, 8]
    assert next(game.table.log.replay(), (deal,))[0] == deal


def test_the_match_is_one_win_worth_three_deals(chance, game):
    assert go_out(game, (1, 2, 3))
    assert game.results() == [("Ann", True, 300), ("Bob", False, 0), ("Cat", False, 0)]
    assert scoring.credited_champion(game.table) == game.seat(ANN)
    solo = Sitting.solo(chance, Level.EXPERT, "countdown")
    go_out(solo, (1, 2))
    assert solo.results() == [("Ann", True, 300)]


def test_a_shorter_one_is_practice(chance):
    game = Sitting.solo(chance, rules="countdown=3")
    go_out(game, (1, 2))
    assert (game.table.ending, game.results()) == (Ending.PLAYED_OUT, [])


def test_leaving_between_deals_is_a_loss_of_the_match(chance, game):
    go_out(game, (8, 8, 8))
    assert game.cost(actions.Leave(BOB, None)) == Cost.STAND_IN | Cost.LOSS_IF_ABSENT
    game.leave(BOB)
    game.do(actions.DealAgain())
    go_out(game, (1, 8, 8))
    assert ("Bob", False, 0) in game.results()
    solo = Sitting.solo(chance, rules="countdown")
    go_out(solo, (8, 8))
    assert solo.cost(actions.Leave(ANN, None)) == Cost.LOSS | Cost.MATCH_ENDS


def test_finishing_early_is_a_loss_for_the_host_and_for_whoever_left(game):
    go_out(game, (8, 8, 8))
    game.leave(CAT)
    assert Cost.LOSS in game.cost(actions.FinishMatch(ANN, None))
    game.do(actions.FinishMatch(ANN, ANYTHING))
    assert game.results() == [("Ann", False, 0), ("Cat", False, 0)]


def test_one_hint_gives_up_the_match_and_later_ones_are_free(chance):
    game = Sitting.solo(chance, rules="countdown")
    game.change(hinted_earlier=True)
    assert game.ask(actions.TakeHint(ANN, Terms(Cost.NOTHING), game.moment(ANN))).move
    go_out(game, (1, 2))
    assert game.results() == []
