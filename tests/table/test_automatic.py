"""The turns of a slow game that are made at once."""

import pytest

from engine.table import actions
from engine.table.log import Turns
from tests.table.sitting import ANN, BOB, Sitting

ANNS = "3H 4H 5H 6H 7H 9H 10H"
MISFITS = "AS AC AD JS JC JD QS"


def slow(chance, bobs, stock="QC QD KS KC", *, anns=ANNS, rules="one", auto_play=False):
    chance.stack(anns, bobs, top="2H", stock=stock)
    game = Sitting.shared(chance, ANN, BOB, start=False, rules=rules)
    game.change(turn_seconds=86400)
    game.auto_players = {BOB.user_id} if auto_play else set()
    game.do(actions.Start(ANN))
    return game


def moves(game):
    """With a star on those that were automatic."""
    log = game.table.log
    return " ".join(f"{m}{'*' * (n in log.automatic_moves)}" for n, m in enumerate(log.moves))


def test_a_draw_with_nothing_to_play_is_made_at_once_and_is_nobodys_turn(chance):
    game = slow(chance, MISFITS)
    game.table = game.table.with_seat(1, missed=1)
    game.play(ANN, "3H")
    assert (moves(game), game.table.in_turn) == ("3H draw*", ANN.user_id)
    assert game.table.log.turns_of(1) == Turns(total=0, by_stand_in=0)
    assert game.seat(BOB).missed == 1


def test_a_live_game_waits_for_the_same_draw(chance):
    game = slow(chance, MISFITS, auto_play=True)
    game.change(turn_seconds=60)
    game.play(ANN, "3H")
    assert (moves(game), game.table.in_turn) == ("3H", BOB.user_id)


def test_the_person_is_called_if_the_drawn_card_fits_and_that_turn_is_their_own(chance):
    game = slow(chance, MISFITS, stock="KH QC")
    game.play(ANN, "3H")
    assert (moves(game), game.table.in_turn) == ("3H draw*", BOB.user_id)
    game.play(BOB, "KH")
    assert game.table.log.turns_of(1) == Turns(total=1, by_stand_in=0)


def test_a_debt_that_cannot_be_answered_is_taken(chance):
    game = slow(chance, MISFITS, anns="2S " + ANNS[3:], rules="party,one")
    game.play(ANN, "2S")
    assert moves(game).startswith("2S draw*")
    assert len(game.table.log.deal.hands[1]) >= 9


@pytest.mark.parametrize(
    ("bobs", "auto_play", "made"),
    [
        ("KH AC AD JS JC JD QS", False, "3H"),
        ("KH AC AD JS JC JD QS", True, "3H KH*"),
        ("KH QH AD JS JC JD QS", True, "3H"),
        ("8S AC AD JS JC JD QS", True, "3H"),
    ],
)
def test_a_lone_card_is_played_for_who_asked_unless_it_is_wild(chance, bobs, auto_play, made):
    game = slow(chance, bobs, auto_play=auto_play)
    game.play(ANN, "3H")
    assert moves(game) == made


def test_a_lone_card_comes_with_its_call_and_the_last_card_is_left_to_its_owner(chance):
    game = slow(chance, "KH 4S 5D 6C 7S 9D 10C", rules="mau-mau,one", auto_play=True)
    log = game.table.log
    hands = (log.deal.hands[0], tuple(c for c in log.deal.hands[1] if str(c) in ("KH", "4S")))
    game.change(log=log._replace(deal=log.deal._replace(hands=hands)))
    game.play(ANN, "3H 4H")
    assert (moves(game), game.table.in_turn) == ("3H call* KH* 4H", BOB.user_id)
