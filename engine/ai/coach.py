"""The coach, who sorts a player's choices. Every judgement is made from the view that they had.

It advises Expert's move, which a player can make sense of, unless Master's is better by a margin.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.ai import reasons
from engine.ai.calibrated import is_calibrated
from engine.ai.expert import expert
from engine.ai.explain import reason_for
from engine.ai.features import describe
from engine.ai.levels import goes_out, needs_call, winning_move, without_call
from engine.ai.master import candidates, preferred, shipped_network
from engine.ai.reading import BIT, unseen
from engine.ai.reasons import Reason
from engine.cards import EVERY_CARD, Card
from engine.deal import MISSED_CALL_PENALTY
from engine.legality import following
from engine.moves import CALL, PASS, Move
from engine.view import View

# A smaller gap than this is within the network's own error.
CLEARLY_BETTER = 0.05
MARGIN = 0.04  # docs/computer-players.md says how it was chosen.
_MOST_SLIPS = 3
_PENALTIES_SAMPLED = 12


class Worse(NamedTuple):
    move: Move
    chance: float | None
    reason: Reason | None  # What the advised move has that this one lacks.


class Sorting(NamedTuple):
    """A chance is that of winning the deal. It is None under rules where it is not calibrated."""

    advised: Move
    chance: float | None
    as_good: tuple[Move, ...]
    worse: tuple[Worse, ...]  # The least bad comes first.


@dataclass(frozen=True, slots=True)
class Advice:
    choices: Sorting  # A wild card is in it once, with the suit to name. The call never is.
    suits: Mapping[Card, Sorting]  # For each wild card that can be played.
    calls_first: bool
    is_forced: bool

    @property
    def move(self) -> Move:
        """The next one to make."""
        return CALL if self.calls_first else self.choices.advised


@dataclass(frozen=True, slots=True)
class Slip:
    place: int  # among the moves reviewed
    view: View
    played: Worse
    better: Advice


@dataclass(frozen=True, slots=True)
class Review:
    moves: int  # how many were reviewed
    chances: tuple[float, ...]  # after each move; empty under rules where they are not calibrated
    slips: tuple[Slip, ...]  # the costliest, in the order of play


def advise(view: View, margin: float = MARGIN) -> Advice:
    chances = _chances(view)
    advised = _advised(view, chances, margin)
    choices, suits = [], {}
    for card in dict.fromkeys(move.card for move in chances):
        moves = [move for move in chances if move.card == card]
        if card is None or len(moves) == 1:
            choices += moves
            continue
        only_this_card = view._replace(moves=tuple(moves))
        best = advised if advised in moves else _advised(only_this_card, chances, margin)
        suits[card] = _sorted(view, best, moves, chances)
        choices.append(best)
    sorting = _sorted(view, advised, choices, chances)
    return Advice(sorting, suits, needs_call(view, advised), len(view.moves) == 1)


def _advised(view: View, chances: dict[Move, float], margin: float) -> Move:
    offered = without_call(view)
    if winner := winning_move(offered):
        return winner
    masters = preferred(view, {move: chances[move] for move in candidates(offered)})
    experts = expert(offered, Random(0))  # It decides without chance.
    return masters if chances[masters] - chances[experts] >= margin else experts


def _sorted(view: View, advised: Move, moves: list[Move], chances: dict[Move, float]) -> Sorting:
    others = sorted((move for move in moves if move != advised), key=lambda move: -chances[move])
    worse = [move for move in others if chances[advised] - chances[move] >= CLEARLY_BETTER]
    return Sorting(
        advised,
        _shown(view, chances[advised]),
        tuple(move for move in others if move not in worse),
        tuple(Worse(m, _shown(view, chances[m]), reason_for(view, advised, m)) for m in worse),
    )


def review(moves: Iterable[tuple[View, Move, bool]]) -> Review:
    """Takes a seat's moves, each with its view and whether the player chose it themselves."""
    shown: list[float | None] = []
    costs: list[tuple[float, Slip]] = []
    for place, (view, move, own) in enumerate(moves):
        chances = _chances(view)
        advised = _advised(view, chances, MARGIN)
        # A call commits the player to a play, and is judged as the best of them.
        meant = _best_play(view, chances) if move == CALL else move
        forgot = _is_penalised(view, move)
        chance = _chance_after_penalty(view, move) if forgot else chances[meant]
        shown.append(_shown(view, chance))
        if own and (cost := chances[advised] - chance) >= CLEARLY_BETTER:
            only_forgot = forgot and needs_call(view, advised)
            reason = reasons.LastCard() if only_forgot else reason_for(view, advised, meant)
            costs.append((cost, Slip(place, view, Worse(move, shown[-1], reason), advise(view))))
    costliest = [slip for _, slip in sorted(costs, key=lambda pair: -pair[0])[:_MOST_SLIPS]]
    return Review(
        moves=len(shown),
        chances=tuple(chance for chance in shown if chance is not None),
        slips=tuple(sorted(costliest, key=lambda slip: slip.place)),
    )


def _chances(view: View) -> dict[Move, float]:
    """The chance to win after each legal move but the call, which is taken as made."""
    moves = without_call(view).moves
    forecasts = shipped_network().chances(describe(view, moves))
    return {
        move: 1.0 if goes_out(view, move) else forecast
        for move, forecast in zip(moves, forecasts, strict=True)
    }


def _best_play(view: View, chances: dict[Move, float]) -> Move:
    return preferred(view, {move: chance for move, chance in chances.items() if move.card})


def _is_penalised(view: View, move: Move) -> bool:
    """Whether the move ends a turn of play with one card in hand and no call."""
    stops_at_one = move == PASS and bool(view.laid) and len(view.hand) == 1
    return needs_call(view, move) or (stops_at_one and view.rules.call and not view.called)


def _chance_after_penalty(view: View, move: Move) -> float:
    """The chance after playing without a call, averaged over cards that the penalty may bring."""
    mask = unseen(view)
    # They come after the turn, so none must look as if it could go down with the move's card.
    too_late = following(move.card or view.top, view.rules)
    hidden = [card for card in EVERY_CARD if BIT[card] & mask and card not in too_late]
    count = min(MISSED_CALL_PENALTY, len(hidden))
    rng = Random(0)  # so that a review reads the same each time
    rows = []
    for _ in range(_PENALTIES_SAMPLED):
        hand = (*view.hand, *rng.sample(hidden, count))
        rows += describe(view._replace(hand=hand, stock=max(0, view.stock - count)), [move])
    return fmean(shipped_network().chances(rows))


def _shown(view: View, chance: float) -> float | None:
    return chance if is_calibrated(view.rules, len(view.counts)) else None
