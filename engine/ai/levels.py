"""The four levels, and what they all do alike: take a win in reach, and call their last card."""

from collections.abc import Callable
from enum import Enum
from random import Random

from engine.ai.expert import expert
from engine.ai.master import master
from engine.ai.simple import easy, normal
from engine.cards import Card
from engine.legality import fitting
from engine.moves import CALL, Move
from engine.powers import Power
from engine.view import View

# A strategy chooses among plays, the draw and the pass. It is never offered the call.
Strategy = Callable[[View, Random], Move]

EASY_FORGETS = 0.25  # the share of its calls


class Level(Enum):
    """From the weakest to the strongest."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"
    MASTER = "master"


STRATEGIES: dict[Level, Strategy] = {
    Level.EASY: easy,
    Level.NORMAL: normal,
    Level.EXPERT: expert,
    Level.MASTER: master,
}


def choose(view: View, level: Level, rng: Random) -> Move:
    """A legal move for the seat whose turn it is."""
    return decide(view, STRATEGIES[level], rng)


def decide(view: View, strategy: Strategy, rng: Random) -> Move:
    if not view.moves:
        raise ValueError("it is not this seat's turn")
    offered = without_call(view)
    if len(offered.moves) == 1:
        move = offered.moves[0]
    else:
        move = winning_move(offered) or strategy(offered, rng)
    if move.card and CALL in view.moves:
        forgets = strategy is easy and rng.random() < EASY_FORGETS
        return move if forgets else CALL
    return move


def without_call(view: View) -> View:
    if CALL not in view.moves:
        return view
    return view._replace(moves=tuple(move for move in view.moves if move != CALL))


def winning_move(view: View) -> Move | None:
    return next((move for move in view.moves if goes_out(view, move)), None)


def goes_out(view: View, move: Move) -> bool:
    """Whether the hand can go out, starting with this move, before anyone else has a turn."""
    return move.card is not None and _runs_out(view, move.card, list(view.hand))


def _runs_out(view: View, card: Card, hand: list[Card]) -> bool:
    """Between two players a skip gives another turn, so skips can chain to the last card."""
    hand.remove(card)
    if not hand:
        return True
    if len(view.counts) > 2 or view.rules.power_of(card.rank) is not Power.SKIP:
        return False
    fits = fitting(card, None, False, view.wild)
    return any(_runs_out(view, then, hand.copy()) for then in hand if then in fits)
