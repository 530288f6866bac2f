"""Handing out the cards at the start of a deal."""

from collections.abc import Sequence

from engine.cards import Card, Cards
from engine.rules import Rules


def opening_counts(rules: Rules, seats: int, counts: Sequence[int] | None) -> tuple[int, ...]:
    """Each seat's Countdown count, checked. Without `counts` all have the highest."""
    if not rules.countdown:
        if counts is not None:
            raise ValueError("only Countdown has counts")
        return ()
    if counts is None:
        return (rules.countdown,) * seats
    if len(counts) != seats or not all(1 <= count <= rules.countdown for count in counts):
        raise ValueError(f"each of the {seats} seats needs a count from 1 to {rules.countdown}")
    return tuple(counts)


def deal_out(deck: Cards, sizes: Sequence[int], first: int) -> tuple[tuple[Cards, ...], Cards]:
    """The sorted hands, and the rest of the deck.

    Cards go out one at a time from seat `first`, passing over the hands that are full.
    """
    seats = len(sizes)
    hands: list[list[Card]] = [[] for _ in sizes]
    cards = iter(deck)
    for place in range(seats * max(sizes)):
        seat = (first + place) % seats
        if len(hands[seat]) < sizes[seat]:
            hands[seat].append(next(cards))
    return tuple(tuple(sorted(hand)) for hand in hands), tuple(cards)
