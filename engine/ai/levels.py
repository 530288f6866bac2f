"""The four levels, and what they all do alike: take a win in reach, and call their last card."""

from collections.abc import Callable
from enum import Enum
from random import Random

from engine.ai.expert import expert
from engine.ai.master import master
from engine.ai.simple import easy, normal
from engine.cards import Card, Cards, without
from engine.legality import fitting, following
from engine.moves import CALL, Move
from engine.powers import Power
from engine.view import View

# A strategy chooses among plays, the draw and the pass. It is never offered the call.
Strategy = Callable[[View, Random], Move]

EASY_FORGETS = 0.25  # the share of its calls

# The search for a run to the last card grows fast with the hand, so it stops at this size.
_LONGEST_RUN = 9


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
    if needs_call(view, move):
        forgets = strategy is easy and rng.random() < EASY_FORGETS
        return move if forgets else CALL
    return move


def needs_call(view: View, move: Move) -> bool:
    """Whether this play would end the turn with one card in hand and no call."""
    if move.card is None or CALL not in view.moves:
        return False
    return following(move.card, view.rules).isdisjoint(without(view.hand, move.card))


def without_call(view: View) -> View:
    if CALL not in view.moves:
        return view
    return view._replace(moves=tuple(move for move in view.moves if move != CALL))


def winning_move(view: View) -> Move | None:
    return next((move for move in view.moves if goes_out(view, move)), None)


def goes_out(view: View, move: Move) -> bool:
    """Whether the hand can go out, starting with this move, before anyone else has a turn."""
    if move.card is None or len(view.hand) > _LONGEST_RUN:
        return False
    rules, seats = view.rules, len(view.counts)

    def runs_out(card: Card, hand: Cards) -> bool:
        rest = without(hand, card)
        if following(card, rules).issuperset(rest):
            return True
        power = rules.power_of(card)
        if not (power is Power.AGAIN or (power is Power.SKIP and seats == 2)):
            return False
        fits = fitting(card, None, False, view.wild, rules)
        return any(runs_out(then, rest) for then in fits.intersection(rest))

    return runs_out(move.card, view.hand)
