"""Moves and their notation, which is also how games are stored."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.cards import EVERY_CARD, SUITS, Card, Suit


class Move(NamedTuple):
    """`7H`, `8S>D` (a wild that names diamonds), `draw`, `pass` or `call` ("Last card!")."""

    kind: Literal["play", "draw", "pass", "call"]
    card: Card | None = None
    named: Suit | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        try:
            return _BY_NOTATION[text]
        except KeyError:
            raise ValueError(
                f"{text!r} is not a move; write 7H, 8S>D, draw, pass or call"
            ) from None

    def __str__(self) -> str:
        if self.card is None:
            return self.kind
        return str(self.card) if self.named is None else f"{self.card}>{self.named}"

    def __repr__(self) -> str:
        return str(self)


DRAW = Move("draw")
PASS = Move("pass")
CALL = Move("call")

# Any rank can be wild, so any card may name a suit under some rules.
EVERY_MOVE = (
    DRAW,
    PASS,
    CALL,
    *(Move("play", card, named) for card in EVERY_CARD for named in (None, *SUITS)),
)
_NOTATION = {move: str(move) for move in EVERY_MOVE}
_BY_NOTATION = {text: move for move, text in _NOTATION.items()}


def notation(moves: Iterable[Move]) -> str:
    """Separated by spaces. A lookup keeps it quick, since each press writes the whole log."""
    return " ".join(_NOTATION[move] for move in moves)
