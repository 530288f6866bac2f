"""A game as it is stored: who sits where, the rules, and the log of the current deal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from engine import Deal, Move, Rules
from engine.ai import Level

DIRECT_MESSAGES = 0  # the server id of games played in a DM


class Presence(Enum):
    PRESENT = "present"
    AWAY = "away"  # timed out twice running; any press brings them back
    LEFT = "left"  # away by choice, until they rejoin


class Ending(Enum):
    PLAYED_OUT = "played out"
    RESIGNED = "resigned"
    IDLE = "idle"
    DESERTED = "deserted"
    FINISHED_EARLY = "finished early"
    MODERATOR = "moderator"
    CHANNEL_LOST = "channel lost"
    NOT_SHOWN = "not shown"
    SET_ASIDE = "set aside"


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_DEALS = auto()
    CLOSED = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    """A computer has a level. A person has a user id, unless they asked to be forgotten."""

    user_id: int | None = None
    name: str = ""
    level: Level | None = None
    host: bool = False
    presence: Presence = Presence.PRESENT
    missed: int = 0  # turns in a row on which their time ran out
    ready: bool = False  # for the next deal of a match
    took_part: bool = True  # present at some moment of this deal
    total: int = 0  # match penalties

    @property
    def here(self) -> bool:
        """Whether a person is playing this seat."""
        return self.level is None and self.presence is Presence.PRESENT


@dataclass(frozen=True, slots=True, repr=False)
class Log:
    """A deal of a game, and the moves that lead to it."""

    number: int
    deal: Deal
    moves: tuple[Move, ...] = ()
    covered: tuple[int, ...] = ()  # places in `moves` that a stand-in played for a person
    hinted: bool = False

    def after(self, move: Move, *, covered: bool = False) -> "Log":
        return Log(
            self.number,
            self.deal.after(move),
            (*self.moves, move),
            (*self.covered, len(self.moves)) if covered else self.covered,
            self.hinted,
        )

    def replay(self) -> Iterator[tuple[Deal, Move]]:
        """Each move, with the deal as it stood before."""
        deal = self.deal
        deal = Deal.start(deal.rules, len(deal.hands), deal.seed, deal.dealer)
        for move in self.moves:
            yield deal, move
            deal = deal.after(move)


@dataclass(frozen=True, slots=True)
class Award:
    """What a recorded deal did for one person. A rank is None for someone not on the board."""

    user_id: int
    won: bool
    points: int
    rank_before: int | None
    rank_after: int | None


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    guild_id: int
    channel_id: int  # a solo game's follows its player
    solo: bool
    rules: Rules
    clock: int  # seconds a turn
    seats: tuple[Seat, ...]
    active_at: float
    log: Log | None = None  # None in the lobby
    ending: Ending | None = None
    awards: tuple[Award, ...] = ()  # of the deal in `log`

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.CLOSED
        if self.log is None:
            return Phase.LOBBY
        return Phase.BETWEEN_DEALS if self.log.deal.over else Phase.PLAYING

    @property
    def present(self) -> int:
        return sum(seat.here for seat in self.seats)

    @property
    def in_turn(self) -> int | None:
        """The user id of the person whose turn it is."""
        if self.log is None or self.phase is not Phase.PLAYING:
            return None
        return self.seats[self.log.deal.turn].user_id

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))


@dataclass(frozen=True, slots=True)
class Posts:
    """A shared table's messages in its channel."""

    board_id: int | None = None
    reminder_id: int | None = None
    reminder_turn: str | None = None  # the turn that has had its one reminder
