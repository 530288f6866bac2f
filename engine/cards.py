"""Cards, their notation (`10H`) and their penalty values."""

from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    def __str__(self) -> str:
        return self.name[0]


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @staticmethod
    def parse(text: str) -> "Rank":
        for rank in Rank:
            if str(rank) == text:
                return rank
        raise ValueError(f"{text!r} is not a rank; write A, 2 to 10, J, Q or K")

    def __str__(self) -> str:
        return str(self.value) if 2 <= self <= 10 else self.name[0]


SUITS = tuple(Suit)
WILD_VALUE = 50


class Card(NamedTuple):
    """Sorts by suit, then rank. Twins from two decks are equal."""

    suit: Suit
    rank: Rank

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NOTATION[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card; write it like 10H or QS") from None

    @property
    def face_value(self) -> int:
        """Its value when it is not wild."""
        return min(int(self.rank), 10)

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

# Stored games are replayed from this order, so it can never change.
DECK: Cards = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
SHORT_DECK: Cards = tuple(card for card in DECK if not Rank.TWO <= card.rank <= Rank.SIX)
_BY_NOTATION = {str(card): card for card in DECK}
