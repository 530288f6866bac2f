"""What a hand is showing besides the game itself. None of it has to survive a restart."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from engine.ai.coach import Advice
from engine.table.actions import TakeHint
from engine.table.model import Moment, Presence
from engine.table.refusal import Refusal
from engine.table.step import Answer, Question
from engine.table.view import TableView
from engine.tournament.model import Tournament


@dataclass(frozen=True, slots=True)
class More:
    """The menu behind the More button, which takes the place of the cards."""

    reminders: bool  # Whether the person has them on.
    auto_play: bool


class Hint(NamedTuple):
    """It outlasts the presses that make no move, such as that of a wild card."""

    moment: Moment
    advice: Advice


@dataclass(frozen=True, slots=True)
class HandState:
    page: int | None = None  # None opens on a page with a playable card
    more: More | None = None
    answer: Answer | Refusal | None = None  # to the person's latest press
    table: TableView | None = None  # as it was when the answer was given
    answered_at: int = 0  # on the wall clock
    next_game: int | None = None  # another slow game that awaits the person
    is_elsewhere: bool = False  # The hand is in another channel than its table.
    hint: Hint | None = None
    is_overdue: bool = False  # The other players may end this slow turn.
    rematch_by: str | None = None  # the name of someone else who has opened a rematch
    tournament: Tournament | None = None  # that the table belongs to

    def advice_at(self, table: TableView) -> Advice | None:
        return self.hint.advice if self.hint and self.hint.moment == table.moment else None

    def at(self, table: TableView) -> "HandState":
        """An answer goes when the game moves on. A question stays for as long as it is true."""
        if self.table is None:
            return self
        basis = _what_costs_depend_on if _outlasts_moves(self.answer) else attrgetter("moment")
        return self if basis(self.table) == basis(table) else replace(self, answer=None)


def _outlasts_moves(answer: Answer | Refusal | None) -> bool:
    return isinstance(answer, Question) and not isinstance(answer.action, TakeHint)


def _what_costs_depend_on(table: TableView) -> object:
    return table.number, table.phase, [(s.presence is Presence.LEFT, s.host) for s in table.seats]
