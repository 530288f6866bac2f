"""Cards on a screen: always in text, with a picture beside it where one has been uploaded."""

from dataclasses import dataclass, field

from discord import PartialEmoji

from engine import Card, Move, Rank, Suit

BACK = "card_back"

_SYMBOLS = "♠♥♦♣"
_COURT = {Rank.ACE: "an ace", Rank.EIGHT: "an eight"}
_COURT |= {rank: f"a {rank.name.lower()}" for rank in (Rank.JACK, Rank.QUEEN, Rank.KING)}


def emoji_name(pictured: Card | Suit) -> str:
    return f"card_{pictured}" if isinstance(pictured, Card) else f"suit_{pictured}"


def label(card: Card) -> str:
    return f"{card.rank}{_SYMBOLS[card.suit]}"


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
        return f"{emoji}\u00a0{label(card)}" if emoji else label(card)

    def suit(self, suit: Suit) -> str:
        return str(self.emoji(suit) or _SYMBOLS[suit])

    def back(self) -> str:
        emoji = self.emojis.get(BACK)
        return f"{emoji}\u00a0" if emoji else ""

    def move(self, move: Move) -> str:
        """As an instruction: "play 7♥", "draw"."""
        if move.card is None:
            return move.kind
        naming = "" if move.named is None else f" and name {suit_name(move.named).lower()}"
        return f"play {self.card(move.card)}{naming}"


TEXT_ONLY = Faces()
