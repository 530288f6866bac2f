"""Which cards fit, and the ways to play them. `Deal.legal_moves()` builds on both."""

from collections.abc import Iterable
from functools import cache, lru_cache

from engine.cards import EVERY_CARD, SUITS, Card, Rank, Suit
from engine.moves import Move
from engine.powers import Power, Powers
from engine.rules import Rules, StackRule


def fitting(
    top: Card, named: Suit | None, owed: bool, wild: Rank | None, rules: Rules
) -> frozenset[Card]:
    """The cards that a player whose wild rank is `wild` may put on `top`.

    `named` is the suit that was named with it, and `owed` says that it carries a debt.
    """
    if owed:
        return _answers(top, named, rules.powers, rules.stack)
    return _matching_or_wild(top, named, wild)


def following(card: Card, rules: Rules) -> frozenset[Card]:
    """The cards that may be put down after this one in the same turn."""
    if not rules.multi or rules.power_of(card):
        return frozenset()
    same_rank = (Card(suit, card.rank) for suit in SUITS)
    return frozenset(other for other in same_rank if not rules.power_of(other))


def plays_of(cards: Iterable[Card], wild: Rank, *, last: bool) -> tuple[Move, ...]:
    """The moves that play these cards, with twins as one. A wild names a suit unless `last`."""
    plays: list[Move] = []
    for card in dict.fromkeys(cards):
        if card.is_wild(wild) and not last:
            plays += [Move("play", card, suit) for suit in SUITS]
        else:
            plays.append(Move("play", card))
    return tuple(plays)


def _matches(card: Card, top: Card, named: Suit | None) -> bool:
    """Whether it fits as an ordinary card. Anything does on a joker that was turned up."""
    if named is not None:
        return card.suit is named
    return top.suit is None or card.suit is top.suit or card.rank is top.rank


@cache
def _matching_or_wild(top: Card, named: Suit | None, wild: Rank | None) -> frozenset[Card]:
    return frozenset(
        card for card in EVERY_CARD if card.is_wild(wild) or _matches(card, top, named)
    )


@lru_cache(maxsize=1024)
def _answers(top: Card, named: Suit | None, powers: Powers, stack: StackRule) -> frozenset[Card]:
    def answers(card: Card) -> bool:
        power = powers.of(card)
        if power and power.draws:
            return stack is StackRule.ANY or (
                stack is StackRule.SAME_RANK and card.rank is top.rank
            )
        return power is Power.CANCEL and _matches(card, top, named)

    return frozenset(filter(answers, EVERY_CARD))
