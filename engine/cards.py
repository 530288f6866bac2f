"""Cards, their notation (`10H`) and their penalty values."""

from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    def __str__(self) -> str:
        return "SHDC"[self]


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
        return _RANK_LETTERS[self - 1]


_RANK_LETTERS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
SUITS = tuple(Suit)
WILD_VALUE = 50


class Card(NamedTuple):
    """Sorts by suit, then rank, with jokers last. Twins from two decks are equal, as are jokers."""

    suit: Suit | None  # a joker has no suit and no rank
    rank: Rank | None

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NOTATION[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card; write it like 10H, QS or JK") from None

    @property
    def face_value(self) -> int:
        """Its value unless its rank is wild."""
        return WILD_VALUE if self.rank is None else min(int(self.rank), 10)

    def is_wild(self, wild: Rank | None) -> bool:
        """Whether it is a joker, or of the rank that is wild for its holder."""
        return self.rank is None or self.rank is wild

    def __lt__(self, other: "Card") -> bool:  # type: ignore[override]
        return _PLACES[self] < _PLACES[other]

    def __gt__(self, other: "Card") -> bool:  # type: ignore[override]
        return other < self

    def __le__(self, other: "Card") -> bool:  # type: ignore[override]
        return not other < self

    def __ge__(self, other: "Card") -> bool:  # type: ignore[override]
        return not self < other

    def __str__(self) -> str:
        return _NOTATION[self]

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

# Stored games are replayed from this order, so it can never change.
DECK: Cards = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
SHORT_DECK: Cards = tuple(card for card in DECK if card.rank not in range(Rank.TWO, Rank.SEVEN))
JOKER = Card(None, None)
JOKERS_A_DECK = 2
EVERY_CARD: Cards = (*DECK, JOKER)

_NOTATION = {card: f"{card.rank}{card.suit}" for card in DECK} | {JOKER: "JK"}
_BY_NOTATION = {text: card for card, text in _NOTATION.items()}
_PLACES = {card: place for place, card in enumerate(EVERY_CARD)}


def without(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of this one."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
