"""What a hand is showing besides the game itself. None of it has to survive a restart."""

from dataclasses import dataclass, replace

from engine.table.model import Moment
from engine.table.step import Answer, Question


@dataclass(frozen=True, slots=True)
class More:
    """The menu behind the More button, which takes the place of the cards."""

    reminders: bool  # whether the person has them on


@dataclass(frozen=True, slots=True)
class Focus:
    page: int | None = None  # None opens on a page with a playable card
    more: More | None = None
    answer: Answer | None = None  # to the person's latest press
    moment: Moment | None = None  # when it was given, in the game
    answered_at: int = 0  # and on the wall clock

    def at(self, moment: Moment) -> "Focus":
        """An answer goes when the game moves on. A question stays, so that it can be answered."""
        stays = self.answer is None or moment == self.moment or isinstance(self.answer, Question)
        return self if stays else replace(self, answer=None)
