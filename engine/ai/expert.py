"""Expert: weighs each play by the suit it leaves and by whether the next player can follow."""

from functools import cache
from random import Random

from engine.ai.reading import Reading, fitting_mask, unseen
from engine.ai.simple import suit_lengths
from engine.moves import Move
from engine.order import debt_after, effect_of
from engine.powers import Power
from engine.view import View

_SPENDING_A_WILD = -12.0
_PER_CARD_OF_THE_SUIT = 1.0
_KEEPING_THE_SUIT = 1.5
_SPENDING_A_LINK = -2.0  # a rank held twice is a way to change suit later
_PER_POINT_SHED = 0.02
_ATTACK = 1.0
_GOING_AGAIN = 4.0

# How much it matters to stop a player who holds this many cards.
_DANGER = {1: 16.0, 2: 5.0, 3: 2.5}
_LEAST_DANGER = 1.5


def expert(view: View, rng: Random) -> Move:
    wild = view.wild
    lengths = suit_lengths(view.hand, wild)
    ranks = [card.rank for card in view.hand]
    hidden = unseen(view)
    seats = len(view.counts)
    neighbour = view.next_after(None)

    @cache
    def reading(seat: int) -> Reading:
        return Reading(view, seat, [hidden] * view.counts[seat])

    def danger(seat: int) -> float:
        return _DANGER.get(view.counts[seat], _LEAST_DANGER)

    def merit(move: Move) -> float:
        card = move.card
        assert card
        suit = card.suit if move.named is None else move.named
        left = lengths[suit] - (card.rank is not wild)
        merit = _PER_CARD_OF_THE_SUIT * left + _KEEPING_THE_SUIT * (left > 0)
        if card.rank is wild:
            merit += _SPENDING_A_WILD
        else:
            merit += _PER_POINT_SHED * card.face_value + _SPENDING_A_LINK * (
                ranks.count(card.rank) > 1
            )

        effect = effect_of(card, view.rules, seats)
        owed = debt_after(effect, view.debt) > 0
        if owed or effect is Power.SKIP:
            merit += _ATTACK * danger(neighbour)
        follower = view.next_after(card)
        if follower == view.seat:
            return merit + _GOING_AGAIN
        answers = fitting_mask(card, move.named, owed, view.wild_of(follower))
        return merit - danger(follower) * reading(follower).holds(answers)

    best = max((move for move in view.moves if move.card), key=merit, default=view.moves[0])
    # A wild is worth most at the end of a hand, so at a small table draw while there is time.
    unhurried = seats <= 3 and sum(lengths) >= 3 and view.counts[neighbour] not in _DANGER
    if best.named is not None and unhurried:
        return next((move for move in view.moves if move.card is None), best)
    return best
