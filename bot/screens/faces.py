"""Cards on a screen: always in text, and the important ones with their picture beside it."""

from dataclasses import dataclass, field

from discord import PartialEmoji

from engine import Card, Move, Rank, Suit

BACK = "card_back"

_SYMBOLS = "♠♥♦♣"
# As emojis the black suits vanish on a dark theme, so in text they ask for the text's own colour.
_IN_TEXT = ("♠\ufe0e", "♥", "♦", "♣\ufe0e")
_COURT = {Rank.ACE: "an ace", Rank.EIGHT: "an eight"}
_COURT |= {rank: f"a {rank.name.lower()}" for rank in (Rank.JACK, Rank.QUEEN, Rank.KING)}


def emoji_name(pictured: Card | Suit) -> str:
    return f"card_{pictured}" if isinstance(pictured, Card) else f"suit_{pictured}"


def label(card: Card) -> str:
    return f"{card.rank}{_SYMBOLS[card.suit]}"


def written(card: Card) -> str:
    return f"{card.rank}{_IN_TEXT[card.suit]}"


def instruction(move: Move) -> str:
    """Like "play 7♥" or "draw"."""
    if move.card is None:
        return move.kind
    naming = "" if move.named is None else f" and name {suit_name(move.named).lower()}"
    return f"play {written(move.card)}{naming}"


def suit_name(suit: Suit) -> str:
    return suit.name.title()


def a_rank(rank: Rank) -> str:
    return _COURT.get(rank, f"a {rank}")


@dataclass(frozen=True, slots=True)
class Faces:
    emojis: dict[str, PartialEmoji] = field(default_factory=dict)

    def emoji(self, pictured: Card | Suit) -> PartialEmoji | None:
        return self.emojis.get(emoji_name(pictured))

    def card(self, card: Card) -> str:
        emoji = self.emoji(card)
        return f"{emoji}\u00a0{written(card)}" if emoji else written(card)

    def suit(self, suit: Suit) -> str:
        return str(self.emoji(suit) or _IN_TEXT[suit])

    def back(self) -> str:
        emoji = self.emojis.get(BACK)
        return f"{emoji}\u00a0" if emoji else ""
