"""A tournament and its standings."""

from dataclasses import dataclass, field, replace
from enum import Enum
from math import inf
from typing import Any, NamedTuple

from engine.rules import Rules
from engine.table.log import Turns
from engine.table.model import DEFAULT_LANGUAGE

PEOPLE = range(4, 49)
ROUNDS, USUAL_ROUNDS = range(1, 6), 3  # before the final
FINALISTS = 4
TURN_SECONDS = 30
BREAK_SECONDS = 20
SIGN_UP_SECONDS = 3600  # without a press, after which it is called off
AFTER_OUTAGE_SECONDS = 30 * 60  # the same, for one that waits after an outage
CHECK_IN_SECONDS = 10 * 60
MOST_LATE_SECONDS = 30 * 60  # A scheduled one starts no later than this after its time.


class Stage(Enum):
    SIGN_UP = "sign-up"  # until its organiser starts it
    SCHEDULED = "scheduled"  # a sign-up for a set time
    CHECK_IN = "check-in"
    PLAYING = "playing"
    BREAK = "break"  # the next round is yet to be dealt
    DECIDED = "decided"
    CANCELLED = "cancelled"


class Finish(Enum):
    """How a tournament was decided, or why it was cancelled."""

    WENT_OUT = "went out"
    LOWEST_VALUE = "lowest value"  # in a final in which nobody went out
    BEST_IN_PERSON = "best in person"  # a stand-in came first in the final
    FINAL_CALLED_OFF = "final called off"
    TOO_FEW_LEFT = "too few left"
    NO_TITLE = "no title"

    BY_ORGANISER = "organiser"
    BY_MODERATOR = "moderator"
    NOT_STARTED = "not started"
    EVERYONE_LEFT = "everyone left"
    TOO_FEW_CHECKED_IN = "too few checked in"
    OUTAGE = "outage"
    CHANNEL_LOST = "channel lost"
    PLAYING_ELSEWHERE = "playing elsewhere"
    SET_ASIDE = "set aside"  # What is stored of it cannot be read.


class Absence(Enum):
    """Why someone who signed up was given no seat."""

    NO_SHOW = "no show"
    ELSEWHERE = "elsewhere"  # They were playing in another tournament.


class Holder(NamedTuple):
    user_id: int
    name: str


class Weekly(NamedTuple):
    """What one week's tournament hands on to the next."""

    minute: int  # Of the week, from Monday's midnight in the server's zone.
    first_id: int | None = None  # None in the first week.
    thin_weeks: int = 0  # Those just before this one that had too few players.
    holder: Holder | None = None


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str
    lot: float  # drawn on entering; it sets the first round's seats and breaks ties
    chose_in: int = 0  # the round during or after which they last joined or left, away from a table
    dropped: bool = False  # they get no seat until they press Join again
    excused: bool = False  # they were in it before an outage, and have not been seen since
    wins: int = 0
    value: int = 0  # of the cards left in hand, over all rounds
    turns: Turns = field(default_factory=Turns)
    checked_in: bool = False
    tables: tuple[str, ...] = ()  # where they were dealt in, each as "round.table"
    final_place: int | None = None

    @property
    def took_part(self) -> bool:
        """Whether they had turns, and played at least half of them."""
        return self.turns.total > 0 and self.turns.mostly_own

    def is_in_round(self, number: int) -> bool:
        """Whether they were dealt in."""
        return any(table.startswith(f"{number}.") for table in self.tables)


@dataclass(frozen=True, slots=True)
class Tournament:
    """The standings change only when a round is closed. Storing fills in `id` and what follows."""

    guild_id: int
    channel_id: int
    organiser_id: int | None  # None once they are forgotten, if nobody follows them
    rules: Rules
    rounds: int  # before the final
    language: str = DEFAULT_LANGUAGE  # of whoever opened it
    entrants: tuple[Entrant, ...] = ()
    stage: Stage = Stage.SIGN_UP
    round: int = 0  # the latest that has been dealt
    missed_value: int = 0  # what having missed every closed round counts as
    champion_id: int | None = None
    finish: Finish | None = None
    scheduled_for: int | None = None  # on the wall clock
    starts_at: int | None = None  # the same, unless it has had to be put off
    weekly: Weekly | None = None
    left_out: tuple[tuple[int, Absence], ...] = ()  # By user id, until they join again.
    id: int = 0
    active_at: float = 0
    titles: int = 0  # The champion's: of this weekly night, or else in the server.
    brought_feat: bool = False  # It was the champion's first in the server.
    next_id: int | None = None  # Next week's.

    @property
    def over(self) -> bool:
        return self.stage in (Stage.DECIDED, Stage.CANCELLED)

    @property
    def in_final(self) -> bool:
        return self.round > self.rounds

    @property
    def signing_up(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.SCHEDULED, Stage.CHECK_IN)

    @property
    def takes_latecomers(self) -> bool:
        return not self.over and self.round < self.rounds

    @property
    def has_finalists(self) -> bool:
        """Whether the final's places have been given, so that nobody may come back for one."""
        is_next = self.stage is Stage.BREAK and self.round == self.rounds
        return self.in_final or (is_next and len(self.remaining) >= FINALISTS)

    @property
    def still_playing(self) -> set[int]:
        """The user ids of those who have been dealt in, and are in a deal or have one to come."""
        if not self.under_way:
            return set()
        if self.in_final:
            return {e.user_id for e in self.remaining if e.is_in_round(self.round)}
        in_it = self.remaining[:FINALISTS] if self.has_finalists else self.remaining
        return {entrant.user_id for entrant in in_it if entrant.tables}

    @property
    def has_standings(self) -> bool:
        """Whether a round has been counted. Until then the order is only that of the lots."""
        return any(entrant.wins or entrant.value for entrant in self.entrants)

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
        """In the end the champion and the other finalists come first."""

        def order(e: Entrant) -> tuple[float, ...]:
            in_the_end = e.user_id != self.champion_id, e.final_place or inf
            return *in_the_end, -e.wins, e.value, not e.took_part, e.lot

        return sorted(self.entrants, key=order)

    @property
    def remaining(self) -> list[Entrant]:
        """Those who have not dropped out, in the order of the standings."""
        return [entrant for entrant in self.standings if not entrant.dropped]

    @property
    def busy_elsewhere(self) -> list[int]:
        """The user ids of those who were left out because they were playing in another."""
        return [user_id for user_id, why in self.left_out if why is Absence.ELSEWHERE]

    def entrant(self, user_id: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def with_entrant(self, user_id: int, **changes: Any) -> "Tournament":
        entrants = (replace(e, **changes) if e.user_id == user_id else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def cancelled(self, why: Finish) -> "Tournament":
        return replace(self, stage=Stage.CANCELLED, finish=why)

    def without(self, user_id: int) -> "Tournament":
        entrants = tuple(entrant for entrant in self.entrants if entrant.user_id != user_id)
        return replace(self, entrants=entrants).with_absence(user_id, None)

    def with_absence(self, user_id: int, why: Absence | None) -> "Tournament":
        others = [absent for absent in self.left_out if absent[0] != user_id]
        return replace(self, left_out=tuple(sorted([*others, (user_id, why)] if why else others)))
