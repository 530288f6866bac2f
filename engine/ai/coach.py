"""Master as a teacher. Every judgement is made from the view that the player had."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from engine.ai import reasons
from engine.ai.calibrated import is_calibrated
from engine.ai.explain import reason_for, reason_to_name
from engine.ai.features import describe
from engine.ai.levels import goes_out, needs_call, winning_move, without_call
from engine.ai.master import candidates, preferred, shipped_network
from engine.ai.outcome import outcome
from engine.ai.reading import BIT, unseen
from engine.ai.reasons import Reason
from engine.cards import EVERY_CARD
from engine.deal import MISSED_CALL_PENALTY
from engine.legality import following
from engine.moves import CALL, PASS, Move
from engine.view import View

# A smaller gap than this is within the network's own error.
CLEARLY_BETTER = 0.05
_ABOUT_EQUAL = 0.01
_MOST_SLIPS = 3
_PENALTIES_SAMPLED = 12


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    chance: float | None  # to win the deal after it; None under rules where it is not calibrated
    reason: Reason | None = None
    instead_of: Move | None = None  # the move that the reason compares it with
    then: Move | None = None  # the play that is to follow, if `move` is the call
    suit_reason: Reason | None = None  # for the suit that a wild names, against the next best


@dataclass(frozen=True, slots=True)
class Slip:
    place: int  # among the moves reviewed
    view: View
    played: Advice
    better: Advice

    @property
    def reason(self) -> Reason | None:
        """Why the better move beats the one played."""
        return self.better.reason


@dataclass(frozen=True, slots=True)
class Review:
    moves: int  # how many were reviewed
    chances: tuple[float, ...]  # after each move; empty under rules where they are not calibrated
    slips: tuple[Slip, ...]  # the costliest, in the order of play


def advise(view: View) -> Advice:
    """Master's move, and why it beats the best one of another kind."""
    chances = _chances(view)
    best = _best(view, chances)
    advice = _explained(view, best, chances)
    other = advice.instead_of
    spends_wild = best.named is not None and advice.reason in (None, reasons.EitherWillDo())
    # A wild is not worth spending for a gain that cannot be named and may not be there.
    if other and spends_wild and chances[best] - chances[other] < CLEARLY_BETTER:
        return _explained(view, other, chances)
    return advice


def _explained(view: View, best: Move, chances: dict[Move, float]) -> Advice:
    ranked = sorted(chances, key=lambda move: (move.card is None, -chances[move]))  # plays first
    unlike = [move for move in ranked if _kind(view, move) != _kind(view, best)]
    other_suits = [move for move in unlike if move.card and move.card == best.card]
    # Whether to spend a wild is one question, and which suit to name is another.
    others = [move for move in unlike if move.named is None] if other_suits else unlike
    advice = _advice(view, best, chances[best])
    if other_suits and not goes_out(view, best):
        advice = replace(advice, suit_reason=reason_to_name(view, best, other_suits[0]))
    plays = {move.card for move in chances if move.card}
    if advice.then and not (others and others[0].card):
        others = []  # whoever is about to call has decided to play
    if not others:
        alone = reasons.OnlyCard() if len(plays) == 1 else reasons.Alike()
        return replace(advice, reason=reasons.Forced() if len(view.moves) == 1 else alone)
    reason = reason_for(view, best, others[0])
    if reason is None and abs(chances[best] - chances[others[0]]) < _ABOUT_EQUAL:
        reason = reasons.EitherWillDo()
    return replace(advice, reason=reason, instead_of=others[0])


def review(moves: Iterable[tuple[View, Move, bool]]) -> Review:
    """Takes a seat's moves, each with its view and whether the player chose it themselves."""
    shown: list[float | None] = []
    costs: list[tuple[float, Slip]] = []
    for place, (view, move, own) in enumerate(moves):
        chances = _chances(view)
        best = _best(view, chances)
        # A call commits the player to a play, and is judged as the best of them.
        meant = _best_play(view, chances) if move == CALL else move
        forgot = _is_penalised(view, move)
        chance = _chance_after_penalty(view, move) if forgot else chances[meant]
        shown.append(_shown(view, chance))
        if own and chances[best] - chance >= CLEARLY_BETTER:
            only_forgot = forgot and needs_call(view, best)
            reason = reasons.LastCard() if only_forgot else reason_for(view, best, meant)
            better = replace(_advice(view, best, chances[best]), reason=reason, instead_of=meant)
            slip = Slip(place, view, Advice(move, shown[-1]), better)
            costs.append((chances[best] - chance, slip))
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


def _best(view: View, chances: dict[Move, float]) -> Move:
    allowed = {move: chances[move] for move in candidates(without_call(view))}
    return winning_move(view) or preferred(view, allowed)


def _best_play(view: View, chances: dict[Move, float]) -> Move:
    return preferred(view, {move: chance for move, chance in chances.items() if move.card})


def _kind(view: View, move: Move) -> object:
    """Moves of one kind, such as two plain cards of a suit, look much the same to a player."""
    after = outcome(view, move)
    return len(after.played), move.named is None, after.suit, after.effect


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


def _advice(view: View, move: Move, chance: float) -> Advice:
    advice = Advice(move, _shown(view, chance))
    return replace(advice, move=CALL, then=move) if needs_call(view, move) else advice


def _shown(view: View, chance: float) -> float | None:
    return chance if is_calibrated(view.rules, len(view.counts)) else None
