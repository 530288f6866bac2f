"""Expert: weighs each play by the suit it leaves and by whether the next player can follow."""

from functools import cache
from random import Random

from engine.ai.outcome import outcome, suit_lengths
from engine.ai.reading import Reading, fitting_mask, unseen
from engine.moves import Move
from engine.powers import Power
from engine.view import View

_SPENDING_A_WILD = -12.0
_PER_CARD_OF_THE_SUIT = 1.0
_KEEPING_THE_SUIT = 1.5
_SPENDING_A_LINK = -2.0  # a rank held twice is a way to change suit later
_PER_POINT_SHED = 0.02
_ATTACK = 1.0
_GOING_AGAIN = 4.0
_PER_FURTHER_CARD = 5.0  # of those that go down in one turn

# How much it matters to stop a player who holds this many cards.
_DANGER = {1: 16.0, 2: 5.0, 3: 2.5}
_LEAST_DANGER = 1.5


def expert(view: View, rng: Random) -> Move:
    wild = view.wild
    ranks = [card.rank for card in view.hand]
    hidden = unseen(view)

    @cache
    def reading(seat: int) -> Reading:
        return Reading(view, seat, [hidden] * view.counts[seat])

    def danger(seat: int) -> float:
        return _DANGER.get(view.counts[seat], _LEAST_DANGER)

    def merit(move: Move) -> float:
        after = outcome(view, move)
        card = after.top
        merit = _PER_CARD_OF_THE_SUIT * after.held + _KEEPING_THE_SUIT * (after.held > 0)
        if card.is_wild(wild):
            merit += _SPENDING_A_WILD
        elif len(after.played) > 1:
            merit += _PER_FURTHER_CARD * (len(after.played) - 1)
        else:
            merit += _PER_POINT_SHED * card.face_value + _SPENDING_A_LINK * (
                ranks.count(card.rank) > 1
            )

        if after.debt or after.effect is Power.SKIP:
            merit += _ATTACK * danger(view.neighbour)
        if after.follower == view.seat:
            return merit + _GOING_AGAIN
        answers = fitting_mask(
            card, move.named, after.debt > 0, view.wild_of(after.follower), view.rules
        )
        return merit - danger(after.follower) * reading(after.follower).holds(answers)

    best = max((move for move in view.moves if move.card), key=merit, default=view.moves[0])
    # A wild is worth most at the end of a hand, so at a small table draw while there is time.
    unhurried = (
        len(view.counts) <= 3
        and sum(suit_lengths(view.hand, wild)) >= 3
        and view.counts[view.neighbour] not in _DANGER
    )
    if best.named is not None and unhurried and not view.debt:
        return next((move for move in view.moves if move.card is None), best)
    return best
