"""Moves and their notation, which is also how games are stored."""

from typing import Literal, NamedTuple

from engine.cards import DECK, EIGHT, SUITS, Card, Suit


class Move(NamedTuple):
    """`7H`, `8S>D` (an eight naming diamonds), `8S` (an eight as the last card), `draw`, `pass`."""

    kind: Literal["play", "draw", "pass"]
    card: Card | None = None
    named: Suit | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        try:
            return _BY_NOTATION[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a move; write 7H, 8S>D, draw or pass") from None

    def __str__(self) -> str:
        if self.card is None:
            return self.kind
        return str(self.card) if self.named is None else f"{self.card}>{self.named}"

    def __repr__(self) -> str:
        return str(self)


DRAW = Move("draw")
PASS = Move("pass")

# The ways to put a card down: as the last of a hand, and at any other time.
LAST_PLAY = {card: Move("play", card) for card in DECK}
PLAYS = {
    card: tuple(Move("play", card, suit) for suit in SUITS) if card.rank is EIGHT else (move,)
    for card, move in LAST_PLAY.items()
}

_BY_NOTATION = {
    str(move): move
    for moves in ((DRAW, PASS), LAST_PLAY.values(), *PLAYS.values())
    for move in moves
}
