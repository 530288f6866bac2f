"""Players who look no further than their own hand. None draws while it can play."""

from random import Random

from engine.ai.outcome import suit_lengths
from engine.cards import SUITS, Card
from engine.moves import Move
from engine.view import View


def easy(view: View, rng: Random) -> Move:
    cards = _playable(view)
    return _play(view, rng.choice(cards), rng) if cards else view.moves[0]


def normal(view: View, rng: Random) -> Move:
    cards = _dearest(view)
    return _play(view, rng.choice(cards), rng) if cards else view.moves[0]


def textbook(view: View, rng: Random) -> Move:
    """The arena's fixed yardstick: Normal, but it leans toward its longest suit."""
    cards = _dearest(view)
    lengths = suit_lengths(view.hand, view.wild)

    def length(move: Move) -> tuple[int, float]:
        assert move.card
        suit = move.card.suit if move.named is None else move.named
        return 0 if suit is None else lengths[suit], rng.random()

    return max(
        (move for move in view.moves if move.card in cards), key=length, default=view.moves[0]
    )


def beginner(view: View, rng: Random) -> Move:
    """A person who does not think: the first card that fits, naming the suit held most.

    It leaves nothing to chance.
    """
    cards = _wilds_last(view)
    if not cards:
        return view.moves[0]
    longest = max(SUITS, key=suit_lengths(view.hand, view.wild).__getitem__)
    return next(
        move for move in view.moves if move.card == cards[0] and move.named in (None, longest)
    )


def _playable(view: View) -> list[Card]:
    return list(dict.fromkeys(move.card for move in view.moves if move.card))


def _wilds_last(view: View) -> list[Card]:
    """The playable cards in the hand's order; wilds only when nothing else fits."""
    cards = _playable(view)
    return [card for card in cards if not card.is_wild(view.wild)] or cards


def _dearest(view: View) -> list[Card]:
    cards = _wilds_last(view)
    highest = max((card.face_value for card in cards), default=0)
    return [card for card in cards if card.face_value == highest]


def _play(view: View, card: Card, rng: Random) -> Move:
    return rng.choice([move for move in view.moves if move.card == card])
