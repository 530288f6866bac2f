"""The four levels, and the one thing that they all do: take a win that is in reach."""

from collections.abc import Callable
from enum import Enum
from random import Random

from engine.ai.expert import expert
from engine.ai.master import master
from engine.ai.simple import easy, normal
from engine.cards import QUEEN, Card
from engine.moves import Move
from engine.view import View

Strategy = Callable[[View, Random], Move]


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
    if len(view.moves) == 1:
        return view.moves[0]
    return winning_move(view) or strategy(view, rng)


def winning_move(view: View) -> Move | None:
    """A move after which the hand goes out before anyone else can play."""
    if len(view.hand) == 1:
        return next((move for move in view.moves if move.card), None)
    if view.rules.queens_skip and len(view.counts) == 2:
        for move in view.moves:
            if move.card and _runs_out(move.card, list(view.hand)):
                return move
    return None


def _runs_out(card: Card, hand: list[Card]) -> bool:
    """Between two players a skipping queen gives another turn, so queens can chain to the end."""
    hand.remove(card)
    return not hand or (
        card.rank is QUEEN
        and any(_runs_out(then, hand.copy()) for then in hand if then.matches(card.suit, QUEEN))
    )
