"""What one seat may know of a deal. Screens and computer players get nothing else."""

from typing import NamedTuple

from engine.cards import Card, Cards, Rank, Suit
from engine.legality import fitting
from engine.moves import Move
from engine.order import debt_after, effect_of, order_after
from engine.powers import Power
from engine.rules import Rules

_STEPS_A_TURN = 3  # a draw, a call and a play


class Turn(NamedTuple):
    """A finished turn as the whole table saw it.

    A drawn card that was kept and one that did not fit leave the same record.
    """

    seat: int
    top: Card  # `top`, `top_named` and `owed` are what the player faced
    top_named: Suit | None
    owed: int
    drew: int  # before playing or passing, so without the penalty
    card: Card | None
    named: Suit | None
    effect: Power | None  # the power that acted on the others
    neighbour: int  # who sat next once the card was down, and so took its effect
    called: bool
    penalty: int  # cards drawn after the play, for a missed call
    reshuffled: bool

    @property
    def suit(self) -> Suit:
        """The active suit that the player faced."""
        return self.top.suit if self.top_named is None else self.top_named

    @property
    def debt(self) -> int:
        """What the turn left the next player owing."""
        return debt_after(self.effect, self.owed)


class Reshuffle(NamedTuple):
    number: int  # counts from 1
    turn: int  # the place in the history of the turn that needed it
    cards: Cards  # in the order in which they were played, not in their new one


class View(NamedTuple):
    """Equal for any two deals that differ only in cards hidden from `seat`."""

    rules: Rules
    seat: int | None  # None for an onlooker
    hand: Cards
    counts: tuple[int, ...]  # the size of each hand
    countdown: tuple[int, ...]  # each seat's count in Countdown; empty in other games
    stock: int
    discard: Cards
    named: Suit | None  # the suit that was named with the top card
    direction: int
    debt: int
    turn: int
    history: tuple[Turn, ...]
    reshuffle: Reshuffle | None  # the latest
    received: Cards  # what this seat drew in its latest turn, before playing or passing
    penalty_cards: Cards  # what it drew after that turn's play, for a missed call
    deciding: bool  # this seat has drawn a playable card, and now plays or keeps it
    called: bool  # this seat has called its last card, and now plays
    moves: tuple[Move, ...]  # the legal ones; empty out of turn
    over: bool
    winner: int | None

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def suit(self) -> Suit:
        """The active suit."""
        return self.top.suit if self.named is None else self.named

    @property
    def wild(self) -> Rank | None:
        """The rank that is wild for this seat. An onlooker has none in Countdown."""
        return self.rules.wild if self.seat is None else self.wild_of(self.seat)

    @property
    def step(self) -> int:
        """Grows with every move that this seat can see."""
        return _STEPS_A_TURN * len(self.history) + self.deciding + self.called

    def wild_of(self, seat: int) -> Rank:
        return wild_rank(self.rules, self.countdown, seat)

    def fits(self, card: Card) -> bool:
        """Whether this seat could put the card on the pile as it lies, whoever is in turn."""
        return card in fitting(self.top, self.named, self.debt > 0, self.wild)

    def fitted(self, card: Card, turn: Turn) -> bool:
        """Whether the card fitted the pile that the player of that turn faced."""
        return card in fitting(turn.top, turn.top_named, turn.owed > 0, self.wild_of(turn.seat))

    def next_after(self, card: Card | None) -> int:
        """Who moves next if the player in turn puts down this card, or none."""
        seats = len(self.counts)
        effect = effect_of(card, self.rules, seats) if card else None
        return order_after(self.turn, effect, self.direction, seats).turn


def wild_rank(rules: Rules, countdown: tuple[int, ...], seat: int) -> Rank:
    """The rank that is wild for a seat: the rules' own, or in Countdown the seat's count."""
    return rules.wild or Rank(countdown[seat])
