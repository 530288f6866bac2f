"""What a picture shows. These values have no room for a hidden card, a name or a sentence."""

from typing import NamedTuple

from engine import Card, Rank, Suit
from engine.cards import Cards
from engine.feats import Feat
from engine.table.daily import Mark


class Face(NamedTuple):
    """A computer's own face, a person's avatar, or else a coloured disc with an initial."""

    colour: int  # Any number. The same one always gives the same colour and the same computer.
    initial: str = ""  # One ASCII letter or digit, or nothing.
    user_id: int | None = None
    is_computer: bool = False


class Sitter(NamedTuple):
    face: Face
    cards: int
    is_away: bool
    wild: Rank | None  # Only in Countdown does each seat have a wild rank of its own.


class TableScene(NamedTuple):
    seats: tuple[Sitter, ...]  # From the left, over the top, to the right.
    turn: int  # A place in `seats`.
    direction: int  # 1 is the order of `seats`.
    discards: Cards  # The last few, ending with the top card.
    named: Suit | None
    debt: int
    stock: int


class Scoreline(NamedTuple):
    rival: Face
    winners: int  # The games that each has won.
    rivals: int


class WinScene(NamedTuple):
    winner: Face
    card: Card | None  # None if the winner did not go out, as in a match that is won on totals.
    score: Scoreline | None = None


class RecordScene(NamedTuple):
    earned: frozenset[Feat]
    days: tuple[Mark | None, ...]  # From a Monday to today, with None for a day without a try.


Scene = TableScene | WinScene | RecordScene


class Picture(NamedTuple):
    scene: Scene
    description: str  # The alt text.
