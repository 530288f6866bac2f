"""Why one move is better than another, as facts that the player could see. Screens word them.

In each description, "the move" is the one advised and "the other" is the one that it is compared
with. A count of a suit is as the player sees it, wilds of that suit included.
"""

from dataclasses import dataclass

from engine.cards import Card, Suit
from engine.powers import Power


@dataclass(frozen=True)
class GoesOut:
    """The move wins the deal: at once, or with a run of cards that lets nobody else move."""

    cards: int  # in the hand; more than one means a run


@dataclass(frozen=True)
class LastCard:
    """The next play leaves one card, and costs a penalty without the call."""


@dataclass(frozen=True)
class PlaysSeveral:
    """The move lets the player put down more cards of a rank in this turn than the other does."""

    cards: int  # the move's own included


@dataclass(frozen=True)
class GoesAgain:
    """The move's card has the power to play again, and the other gives no second turn."""


@dataclass(frozen=True)
class CancelsDebt:
    """The move cancels the debt, and the other draws it."""

    cards: int  # that are owed


@dataclass(frozen=True)
class Attacks:
    """The move skips `seat`, puts a debt on them or turns play away from them."""

    effect: Power
    seat: int  # who would have been next
    cards: int  # in their hand


@dataclass(frozen=True)
class KeepsPower:
    """The other spends this card, whose power is not the reverse. The move spends none like it."""

    card: Card
    power: Power


@dataclass(frozen=True)
class DrewOnSuit:
    """The move leaves a suit on which the next player lately drew. The other does not."""

    seat: int
    suit: Suit


@dataclass(frozen=True)
class NamedSuit:
    """The other leaves the suit that the next player lately named. The move does not."""

    seat: int
    suit: Suit


@dataclass(frozen=True)
class DrewOnTop:
    """The next player has just drawn on this top card, which only the other would cover."""

    seat: int


@dataclass(frozen=True)
class LongerSuit:
    """The move leaves an active suit of which the player holds more than after the other."""

    suit: Suit
    held: int
    other_suit: Suit
    other_held: int


@dataclass(frozen=True)
class LongestSuit:
    """The move names a suit of which the player holds more than of any other."""

    suit: Suit


@dataclass(frozen=True)
class KeepsLink:
    """The other plays `card`, whose rank would let the player change suit with `partner`."""

    card: Card
    partner: Card


@dataclass(frozen=True)
class HarderToFollow:
    """Of the cards that the player cannot see, fewer fit after the move than after the other."""

    seat: int  # who is next after either
    top: Card | Suit  # a suit, if one has been named
    other_top: Card | Suit


@dataclass(frozen=True)
class ReadAsStuck:
    """By their turns so far, the next player is less likely to hold a card that fits."""

    seat: int


@dataclass(frozen=True)
class BuildsSuit:
    """Drawing or keeping a card builds up the player's longest suit, while there is time."""

    suit: Suit


Reason = (
    GoesOut
    | LastCard
    | PlaysSeveral
    | GoesAgain
    | CancelsDebt
    | Attacks
    | KeepsPower
    | DrewOnSuit
    | NamedSuit
    | DrewOnTop
    | LongerSuit
    | LongestSuit
    | KeepsLink
    | HarderToFollow
    | ReadAsStuck
    | BuildsSuit
)
