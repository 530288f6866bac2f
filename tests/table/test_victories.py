"""Whom a game counts for and against, in the scores between people."""

from engine.ai import Level
from engine.table import actions
from engine.table.model import Ending
from engine.table.victories import Victory, victory_in
from tests.support.deals import stack_a_win
from tests.table.sitting import ANN, BOB, Sitting


def two(chance, rules="one", **options):
    stack_a_win(chance.stack)
    return Sitting.shared(chance, ANN, BOB, rules=rules, **options)


def test_a_game_counts_once_it_is_over(chance):
    game = two(chance)
    game.run_hearts(cards=6)
    assert victory_in(game.table) is None
    game.run_hearts()
    assert victory_in(game.table) == Victory(0, (1,))


def test_a_match_is_one_game(chance):
    game = two(chance, "to=500")
    game.run_hearts()
    assert victory_in(game.table) is None
    short = two(chance, "to=50")
    short.run_hearts()
    assert victory_in(short.table) == Victory(0, (1,))


def test_the_one_who_stayed_scores_though_the_leavers_stand_in_went_out(chance):
    game = two(chance)
    game.run_hearts(cards=2)
    game.leave(ANN)
    while not game.table.ending:
        game.play(BOB, "draw")
    assert game.table.log.deal.winner == 0
    assert victory_in(game.table) == Victory(1, (0,))


def test_a_game_that_is_called_off_counts_for_nobody(chance):
    game = two(chance)
    game.run_hearts(cards=3)
    assert victory_in(game.do(actions.CallOff(Ending.EXPIRED))) is None


def test_a_solo_game_is_between_no_people(chance):
    stack_a_win(chance.stack)
    game = Sitting.solo(chance, Level.EASY)
    game.run_hearts()
    assert game.table.ending and victory_in(game.table) is None
