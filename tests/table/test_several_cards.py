"""Debts and turns of several cards at a table."""

import pytest

from engine import Rank
from engine.table import actions
from engine.table.log import Log
from engine.table.refusal import Reason, Refusal
from engine.table.view import table_view
from tests.support.stacking import cards, position
from tests.table.sitting import ANN, BOB, Sitting


@pytest.fixture
def game(chance):
    game = Sitting.shared(chance, ANN, BOB, rules="black-jack")
    game.change(log=Log(1, position("5H 5S 5C 2H 9C", "3H JH 4D", top="7H", rules="black-jack")))
    return game


@pytest.mark.parametrize("move", ["2H", "draw"])
def test_only_the_same_rank_may_follow(game, move):
    game.play(ANN, "5H")
    refusal = Refusal(Reason.ONLY_THE_SAME_RANK, {"rank": Rank.FIVE})
    assert game.ask(game.action(ANN, move)) == refusal


def test_a_second_press_on_the_first_card_plays_nothing(game):
    press = game.action(ANN, "5H")
    game.do(press)
    assert game.refused(press) is Reason.STALE


def test_the_table_is_unchanged_for_the_others_until_the_turn_ends(game):
    before = [table_view(game.table, reader) for reader in (BOB.user_id, None)]
    game.play(ANN, "5H 5S")
    assert [table_view(game.table, reader) for reader in (BOB.user_id, None)] == before


def test_a_timeout_finishes_the_turn(game):
    game.play(ANN, "5H")
    game.do(actions.TimeOut())
    [turn] = game.table.log.deal.history
    assert (sorted(turn.cards), game.table.in_turn) == (list(cards("5S 5H 5C")), BOB.user_id)


def test_a_refused_answer_names_those_that_would_do(game):
    game.play(ANN, "2H")
    refusal = Refusal(Reason.CARDS_OWED, {"answers": (Rank.TWO, *cards("JH"))})
    assert game.ask(game.action(BOB, "3H")) == refusal
