"""Master as a teacher. Every judgement is made from the view that the player had."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.ai.features import describe
from engine.ai.levels import winning_move, without_call
from engine.ai.master import best_move, shipped_network
from engine.moves import CALL, Move
from engine.view import View

# A smaller gap than this is within the network's own error.
CLEARLY_BETTER = 0.05
_MOST_SLIPS = 3


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    chance: float


@dataclass(frozen=True, slots=True)
class Slip:
    place: int  # among the moves reviewed
    view: View
    played: Advice
    better: Advice

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


@dataclass(frozen=True, slots=True)
class Review:
    chances: tuple[float, ...]  # after each move
    slips: tuple[Slip, ...]  # the costliest, in the order of play


def advise(view: View) -> Advice:
    """Master's move, and its chance to win after it."""
    offered = without_call(view)
    won = winning_move(offered)
    move, chance = (won, 1.0) if won else best_move(offered, shipped_network())
    return Advice(CALL if move.card and CALL in view.moves else move, chance)


def review(moves: Iterable[tuple[View, Move, bool]]) -> Review:
    """Takes a seat's moves, each with its view and whether the player chose it themselves."""
    chances, slips = [], []
    for place, (view, move, own) in enumerate(moves):
        better = advise(view)
        played = better if move == better.move else _judged(view, move)
        chances.append(played.chance)
        if own and better.chance - played.chance >= CLEARLY_BETTER:
            slips.append(Slip(place, view, played, better))
    costliest = sorted(slips, key=lambda slip: -slip.cost)[:_MOST_SLIPS]
    return Review(tuple(chances), tuple(sorted(costliest, key=lambda slip: slip.place)))


def _judged(view: View, move: Move) -> Advice:
    if move == CALL:
        plays = tuple(play for play in view.moves if play.card)
        return Advice(CALL, advise(view._replace(moves=plays)).chance)
    if winning_move(view._replace(moves=(move,))):
        return Advice(move, 1.0)
    return Advice(move, *shipped_network().chances(describe(view, (move,))))
