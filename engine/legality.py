"""Which cards fit, and the ways to play them. `Deal.legal_moves()` builds on both."""

from collections.abc import Iterable
from functools import cache

from engine.cards import DECK, SUITS, Card, Rank, Suit
from engine.moves import Move


@cache
def fitting(top: Card, named: Suit | None, owed: bool, wild: Rank | None) -> frozenset[Card]:
    """The cards that a player whose wild rank is `wild` may put on `top`.

    `named` is the suit that was named with it, and `owed` says that it carries a debt.
    """
    if owed:
        return frozenset(card for card in DECK if card.rank is top.rank)
    if named is not None:
        return frozenset(card for card in DECK if card.suit is named or card.rank is wild)
    return frozenset(
        card for card in DECK if card.suit is top.suit or card.rank in (top.rank, wild)
    )


def plays_of(cards: Iterable[Card], wild: Rank, *, last: bool) -> tuple[Move, ...]:
    """The moves that play these cards, with twins as one. A wild names a suit unless `last`."""
    plays: list[Move] = []
    for card in dict.fromkeys(cards):
        if card.rank is wild and not last:
            plays += [Move("play", card, suit) for suit in SUITS]
        else:
            plays.append(Move("play", card))
    return tuple(plays)
