"""What one seat may know of a deal. Screens and computer players get nothing else."""

from typing import NamedTuple

from engine.cards import Card, Cards, Suit
from engine.moves import Move
from engine.order import Effect, effect_of, order_after
from engine.rules import Rules

__all__ = ["Effect", "Reshuffle", "Turn", "View"]


class Turn(NamedTuple):
    """A finished turn as the whole table saw it.

    A drawn card that was kept and one that did not fit leave the same record.
    """

    seat: int
    top: Card  # `top`, `suit` and `owed` are what the player faced
    suit: Suit
    owed: int
    drew: int
    card: Card | None
    named: Suit | None
    effect: Effect | None
    neighbour: int  # who sat next once the card was down, and so took its effect


class Reshuffle(NamedTuple):
    number: int  # counts from 1
    turn: int  # the place in the history of the turn that needed it
    cards: Cards  # in the order in which they were played, not in their new one


class View(NamedTuple):
    """Equal for any two deals that differ only in cards hidden from `seat`."""

    rules: Rules
    seat: int | None  # None for an onlooker
    hand: Cards
    counts: tuple[int, ...]
    stock: int
    discard: Cards
    suit: Suit
    direction: int
    debt: int
    turn: int
    history: tuple[Turn, ...]
    reshuffle: Reshuffle | None  # the latest
    received: Cards  # what this seat drew in its latest turn
    deciding: bool  # this seat has drawn a playable card, and now plays or keeps it
    moves: tuple[Move, ...]  # the legal ones; empty out of turn
    over: bool
    winner: int | None

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def step(self) -> int:
        """Grows with every move that this seat can see."""
        return 2 * len(self.history) + self.deciding

    def next_after(self, card: Card | None) -> int:
        """Who moves next if the player in turn puts down this card, or none."""
        seats = len(self.counts)
        effect = effect_of(card, self.rules, seats) if card else None
        return order_after(self.turn, effect, self.direction, seats).turn
