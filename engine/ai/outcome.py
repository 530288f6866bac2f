"""Where a move leads, as far as the player can tell before making it."""

from typing import NamedTuple

from engine.cards import Card, Cards, Rank, Suit, without
from engine.legality import following
from engine.moves import Move
from engine.order import debt_after, effect_of, order_after
from engine.powers import Power
from engine.view import View


def suit_lengths(hand: Cards, wild: Rank | None) -> list[int]:
    """Cards of each suit. Wilds belong to none."""
    lengths = [0, 0, 0, 0]
    for suit, rank in hand:
        if suit is not None and rank is not wild:
            lengths[suit] += 1
    return lengths


class Outcome(NamedTuple):
    """The position at the end of the turn. A card that the move draws is unknown, and left out.

    Where more cards may follow the move's, it supposes that all do, ending in the longest suit.
    """

    move: Move
    played: Cards
    hand: Cards
    lengths: list[int]  # of the suits in `hand`
    top: Card
    named: Suit | None
    suit: Suit | None  # the active one
    effect: Power | None
    debt: int
    follower: int  # who moves next

    @property
    def held(self) -> int:
        """How many cards of the active suit are left in the hand."""
        return 0 if self.suit is None else self.lengths[self.suit]


def outcome(view: View, move: Move) -> Outcome:
    seats = len(view.counts)
    hand, played = view.hand, list[Card]()
    top, named, effect = view.top, view.named, None
    if move.card:
        hand = without(hand, move.card)
        if more := following(move.card, view.rules):
            played = [card for card in hand if card in more]
            hand = tuple(card for card in hand if card not in more)
            played.sort(key=lambda last: sum(card.suit is last.suit for card in hand))
        played.insert(0, move.card)
        top, named = played[-1], move.named
        effect = effect_of(top, view.rules, seats, view.debt)
    return Outcome(
        move=move,
        played=tuple(played),
        hand=hand,
        lengths=suit_lengths(hand, view.wild),
        top=top,
        named=named,
        suit=top.suit if named is None else named,
        effect=effect,
        debt=debt_after(effect, view.debt),
        follower=order_after(view.turn, effect, view.direction, seats).turn,
    )
