"""A tournament and its standings."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from engine.rules import Rules
from engine.table.log import Turns
from engine.table.model import DEFAULT_LANGUAGE

PEOPLE = range(4, 49)
USUAL_ROUNDS = 3  # before the final
TURN_SECONDS = 30
BREAK_SECONDS = 20
SIGN_UP_SECONDS = 3600  # without a press, after which it is called off
AFTER_OUTAGE_SECONDS = 30 * 60  # the same, for one that waits after an outage


class Stage(Enum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    BREAK = "break"  # the next round is yet to be dealt
    DECIDED = "decided"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str
    lot: float  # drawn on entering; it sets the first round's seats and breaks ties
    joined_in: int = 0  # the round during or after which they last pressed Join
    dropped: bool = False  # they get no seat until they press Join again
    excused: bool = False  # they were in it before an outage, and have not been seen since
    wins: int = 0
    value: int = 0  # of the cards left in hand, over all rounds
    turns: Turns = field(default_factory=Turns)

    @property
    def took_part(self) -> bool:
        """Whether they had turns, and played at least half of them."""
        return self.turns.total > 0 and self.turns.mostly_own


@dataclass(frozen=True, slots=True)
class Tournament:
    """The standings change only when a round is closed. Storing it fills in the last two fields."""

    guild_id: int
    channel_id: int
    organiser_id: int | None  # None while nobody is left to take it over
    rules: Rules
    rounds: int  # before the final
    language: str = DEFAULT_LANGUAGE  # of whoever opened it
    entrants: tuple[Entrant, ...] = ()
    stage: Stage = Stage.SIGN_UP
    round: int = 0  # the latest that has been dealt
    missed_value: int = 0  # what having missed every closed round counts as
    champion_id: int | None = None
    id: int = 0
    active_at: float = 0

    @property
    def over(self) -> bool:
        return self.stage in (Stage.DECIDED, Stage.CANCELLED)

    @property
    def in_final(self) -> bool:
        return self.round > self.rounds

    @property
    def under_way(self) -> bool:
        return self.stage in (Stage.PLAYING, Stage.BREAK)

    @property
    def waits_for_a_press(self) -> bool:
        """Whether nobody has been seen since an outage."""
        people = self.remaining
        return self.under_way and bool(people) and all(entrant.excused for entrant in people)

    @property
    def standings(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda e: (-e.wins, e.value, e.lot))

    @property
    def remaining(self) -> list[Entrant]:
        """Those who have not dropped out, in the order of the standings."""
        return [entrant for entrant in self.standings if not entrant.dropped]

    def entrant(self, user_id: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def with_entrant(self, user_id: int, **changes: Any) -> "Tournament":
        entrants = (replace(e, **changes) if e.user_id == user_id else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def without(self, user_id: int) -> "Tournament":
        return replace(self, entrants=tuple(e for e in self.entrants if e.user_id != user_id))
