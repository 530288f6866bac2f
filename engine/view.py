"""What one seat may know of a deal. Screens and computer players get nothing else."""

from typing import NamedTuple

from engine.cards import JOKERS_A_DECK, SUITS, Card, Cards, Rank, Suit
from engine.legality import fitting, following
from engine.moves import Move
from engine.order import debt_after
from engine.powers import Holder, Power
from engine.rules import Rules

_STEPS_A_TURN = 16  # room for a draw, a call and eight cards of a rank


class Turn(NamedTuple):
    """A finished turn as the whole table saw it.

    A drawn card that was kept and one that did not fit leave the same record. So do a player
    who chose to put down no more cards of a rank and one who had no more.
    """

    seat: int
    top: Card  # `top`, `top_named` and `owed` are what the player faced
    top_named: Suit | None
    owed: int
    drew: int  # before playing or passing, so without the penalty
    cards: Cards  # in the order played; more than one only under `multi`
    named: Suit | None
    effect: Power | None  # the power that took effect
    neighbour: int  # who sat next once the card was down, and so took its effect
    called: bool
    penalty: int  # cards drawn after the play, for a missed call
    reshuffled: bool

    @property
    def card(self) -> Card | None:
        """The card that the turn left on top, if it played any."""
        return self.cards[-1] if self.cards else None

    @property
    def suit(self) -> Suit | None:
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
    laid: Cards  # what this seat has put down in a turn that it may now add to or end
    called: bool  # this seat has called its last card in this turn
    moves: tuple[Move, ...]  # the legal ones; empty out of turn
    over: bool
    winner: int | None

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def suit(self) -> Suit | None:
        """The active suit. There is none on a joker that was turned up."""
        return self.top.suit if self.named is None else self.named

    @property
    def wild(self) -> Rank | None:
        """The rank that is wild for this seat. An onlooker has none in Countdown."""
        return self.rules.wild if self.seat is None else self.wild_of(self.seat)

    @property
    def neighbour(self) -> int:
        """Who sits next after the player in turn."""
        return (self.turn + self.direction) % len(self.counts)

    @property
    def upturned(self) -> bool:
        """Whether the top card is still the one turned up at the deal, which has no effect."""
        return not self.laid and not any(turn.cards for turn in self.history)

    @property
    def answers(self) -> tuple[Holder, ...]:
        """What would answer the debt, but for what lies on the pile: whole ranks, then cards."""
        if not self.debt:
            return ()
        fitting, decks = self._fitting, self.rules.decks(len(self.counts))
        copies = {card: decks * (1 if card.rank else JOKERS_A_DECK) for card in fitting}
        cards = [card for card in fitting if self.discard.count(card) < copies[card]]
        whole = [rank for rank in Rank if all(Card(suit, rank) in fitting for suit in SUITS)]
        ranks = [rank for rank in whole if any(card.rank is rank for card in cards)]
        return (*ranks, *sorted(card for card in cards if card.rank not in ranks))

    @property
    def step(self) -> int:
        """Grows with every move that this seat can see."""
        # Playing a drawn card ends `deciding`, so a card has to count for more than that.
        return _STEPS_A_TURN * len(self.history) + 2 * len(self.laid) + self.deciding + self.called

    def wild_of(self, seat: int) -> Rank:
        return wild_rank(self.rules, self.countdown, seat)

    def power_of(self, card: Card) -> Power | None:
        """The card's power in this seat's hand. A joker with a draw power is wild as well."""
        return self.rules.power_of(card) or (Power.WILD if card.is_wild(self.wild) else None)

    def fits(self, card: Card) -> bool:
        """Whether this seat could put the card on the pile as it lies, whoever is in turn."""
        return card in self._fitting

    def fitted(self, card: Card, turn: Turn) -> bool:
        """Whether the card fitted the pile that the player of that turn faced."""
        wild = self.wild_of(turn.seat)
        return card in fitting(turn.top, turn.top_named, turn.owed > 0, wild, self.rules)

    @property
    def _fitting(self) -> frozenset[Card]:
        if self.laid:
            return following(self.top, self.rules)
        return fitting(self.top, self.named, self.debt > 0, self.wild, self.rules)


def wild_rank(rules: Rules, countdown: tuple[int, ...], seat: int) -> Rank:
    """The rank that is wild for a seat: the rules' own, or in Countdown the seat's count."""
    return rules.wild or Rank(countdown[seat])
