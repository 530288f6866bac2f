"""Cards on a screen: always in text, and the important ones with their picture beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from babel.lists import format_list
from discord import PartialEmoji

from bot.screens.kit.language import Language, phrase
from engine import Card, Rank, Suit

_SYMBOLS = "♠♥♦♣"
# As emojis the black suits vanish on a dark theme, so in text they ask for the text's own colour.
_IN_TEXT = ("♠\ufe0e", "♥", "♦", "♣\ufe0e")
_SUIT_NAMES = (phrase("Spades"), phrase("Hearts"), phrase("Diamonds"), phrase("Clubs"))
_CARD_NAMES = (
    phrase("{rank} of Spades"),
    phrase("{rank} of Hearts"),
    phrase("{rank} of Diamonds"),
    phrase("{rank} of Clubs"),
)
_RANK_NAMES = {
    Rank.ACE: phrase("Ace"),
    Rank.JACK: phrase("Jack"),
    Rank.QUEEN: phrase("Queen"),
    Rank.KING: phrase("King"),
}


@cache
def emoji_name(pictured: Card | Suit) -> str:
    """In words, such as `seven_of_hearts`. A new picture needs a new name to be uploaded."""
    if isinstance(pictured, Suit):
        return pictured.name.lower()
    if pictured.rank is None or pictured.suit is None:
        return "joker"
    return f"{pictured.rank.name}_of_{pictured.suit.name}".lower()


@cache
def written(lang: Language, card: Card | Rank) -> str:
    if isinstance(card, Rank):
        return lang.say(_RANK_NAMES[card]) if lang.in_words and card in _RANK_NAMES else str(card)
    if card.rank is None or card.suit is None:
        return lang.say("Joker")
    if lang.in_words:
        return lang.say(_CARD_NAMES[card.suit], rank=written(lang, card.rank))
    return f"{card.rank}{_IN_TEXT[card.suit]}"


def all_written(lang: Language, cards: Iterable[Card | Rank]) -> str:
    each = [written(lang, card) for card in cards]
    return lang.listing(each) if lang.in_words else " ".join(each)


def any_of(lang: Language, cards: Iterable[Card | Rank]) -> str:
    """Like "2, J♥, or Joker"."""
    return format_list([written(lang, card) for card in cards], "or", lang.code)


def suit_name(lang: Language, suit: Suit) -> str:
    return lang.say(_SUIT_NAMES[suit])


def with_named(lang: Language, cards: str, named: Suit | None, symbol: str = "") -> str:
    """Written cards, followed by any suit that was named with them: its `symbol`, or its name."""
    if named is None:
        return cards
    if lang.in_words:
        return lang.say("{card}, with {suit} named", card=cards, suit=suit_name(lang, named))
    return f"{cards} →\u00a0{symbol or suit_name(lang, named)}"


@dataclass(frozen=True, slots=True)
class Faces:
    """The pictures that have been uploaded so far. Text takes the place of any that is missing."""

    emojis: dict[str, PartialEmoji] = field(default_factory=dict)

    def emoji(self, lang: Language, pictured: Card | Suit) -> PartialEmoji | None:
        return None if lang.in_words else self.emojis.get(emoji_name(pictured))

    def card(self, lang: Language, card: Card) -> str:
        emoji = self.emoji(lang, card)
        return f"{emoji}\u00a0{written(lang, card)}" if emoji else written(lang, card)

    def suit(self, lang: Language, suit: Suit) -> str:
        if lang.in_words:
            return suit_name(lang, suit)
        return str(self.emoji(lang, suit) or _IN_TEXT[suit])

    def on_button(self, lang: Language, card: Card) -> tuple[str, PartialEmoji | None]:
        """A label and an emoji."""
        if card.suit is None or lang.in_words:
            return written(lang, card), self.emoji(lang, card)
        emoji = self.emoji(lang, card.suit)
        return str(card.rank) if emoji else f"{card.rank}{_SYMBOLS[card.suit]}", emoji
