"""What a hand is showing besides the game itself. None of it has to survive a restart."""

from dataclasses import dataclass

from bot.tables.play import Moment
from bot.tables.refusal import Refused
from engine.ai.coach import Advice


@dataclass(frozen=True, slots=True)
class Focus:
    page: int | None = None  # None opens on a page with a playable card
    leaving_since: int | None = None  # when the player was asked whether to leave

    # These hold only while the game stays at `moment`.
    moment: Moment | None = None
    refused: Refused | None = None
    choosing: int | None = None  # the place of an eight that waits for its suit
    asking_hint: bool = False
    advice: Advice | None = None

    def at(self, moment: Moment) -> "Focus":
        return self if moment == self.moment else Focus(self.page, self.leaving_since, moment)
