"""A table: who sits where, under which rules, and the log of its latest deal."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from hashlib import blake2s
from typing import Any, NamedTuple

from engine.ai import Level
from engine.feats import Feat
from engine.rules import SEATS, Rules
from engine.table.kinds import Kind
from engine.table.log import Log, Turns
from engine.view import View

DIRECT_MESSAGES = 0  # The server id of games that began in a DM, or anywhere without the bot.
DEFAULT_LANGUAGE = "en"
SLOW_FROM_SECONDS = 24 * 3600  # a turn


class Presence(Enum):
    PRESENT = "present"
    AWAY = "away"  # timed out twice running; any press brings them back
    LEFT = "left"  # gone by choice, until they rejoin
    WAITING = "waiting"  # a latecomer, who has no seat yet
    EXPECTED = "expected"  # challenged, or at a rematch, and yet to confirm


class Ending(Enum):
    PLAYED_OUT = "played out"
    RESIGNED = "resigned"
    IDLE = "idle"
    EXPIRED = "expired"
    DESERTED = "deserted"
    FINISHED_EARLY = "finished early"
    MODERATOR = "moderator"
    CHANNEL_LOST = "channel lost"
    NOT_SHOWN = "not shown"
    STOPPED = "stopped"  # its kind's time for a deal ran out
    CANCELLED = "cancelled"  # with its tournament
    DECLINED = "declined"  # this and the next two are of a challenge
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    SET_ASIDE = "set aside"  # what is stored of it does not replay


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_DEALS = auto()
    CLOSED = auto()


class Moment(NamedTuple):
    """A point in a game as one seat sees it. A control carries the moment that it was drawn at."""

    deal: int
    step: int
    # Stands for the seat's cards and the pile, since a restored game can reach the same step with
    # others. It is keyed with the deal's seed, so it tells nothing about them.
    seal: int = 0


class DailyTry(NamedTuple):
    day: int
    par: int
    closes_at: int  # on the wall clock
    ended_at: int = 0  # filled in when the ended try is stored


class DailyAward(NamedTuple):
    points: int
    place: int | None  # None for someone who is on no board
    streak: int
    feats: tuple[Feat, ...] = ()


class Form(NamedTuple):
    """A person's last few deals against one level."""

    won: int
    played: int
    has_feat: bool


class Rivalry(NamedTuple):
    """The score between two people in one place. The wins are in the order of their seats."""

    wins: tuple[int, int]
    run: int  # How many of the latest games in a row went to one of them.


class Tally(NamedTuple):
    """One person's wins tonight."""

    user_id: int
    name: str
    wins: int


class InTournament(NamedTuple):
    id: int
    round: int
    is_final: bool


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed or typed, and where. It comes from the interaction, never from an id."""

    user_id: int
    name: str
    guild_id: int
    channel_id: int
    language: str = DEFAULT_LANGUAGE  # the code of the one that they read

    @property
    def place_id(self) -> int:
        """As `Table.place_id`, for a table that they would open where they are."""
        return self.guild_id if self.has_bot else -self.channel_id

    @property
    def has_bot(self) -> bool:
        """Whether they are in a server of which the bot is a member."""
        return self.guild_id != DIRECT_MESSAGES


@dataclass(frozen=True, slots=True)
class Seat:
    """A computer has a level. A person has a user id and a name, until they are forgotten."""

    user_id: int | None = None
    name: str = ""
    level: Level | None = None
    host: bool = False
    presence: Presence = Presence.PRESENT
    missed: int = 0  # turns in a row on which their time ran out
    ready: bool = False  # for the next deal of a match
    took_part: bool = True  # present at some moment of this deal, or in Countdown of the match
    excused: bool = False  # They cannot lose until they press again, as after an outage.
    saw_cards: bool = True  # They have been shown a hand of this game.
    saw_the_end: bool = True  # present when the latest finished deal ended
    total: int = 0  # in the match; in Countdown, the seat's count
    turns: Turns = field(default_factory=Turns)  # in the game's finished deals

    @property
    def here(self) -> bool:
        """Whether a person is playing this seat."""
        return self.level is None and self.presence is Presence.PRESENT


@dataclass(frozen=True, slots=True)
class Award:
    """What a recorded deal did for one person. A rank is None for someone not on the board."""

    user_id: int
    won: bool
    points: int
    rank_before: int | None
    rank_after: int | None
    over_limit: int = 0  # those of the points that count for neither the week nor the month
    feats: tuple[Feat, ...] = ()  # Those that the deal brought.
    form: Form | None = None  # Only in a solo game.


@dataclass(frozen=True, slots=True)
class Table:
    """The fields from `id` on are filled in when the table is stored."""

    kind: Kind
    guild_id: int
    channel_id: int
    rules: Rules
    turn_seconds: int
    seats: tuple[Seat, ...]
    unseated: tuple[Seat, ...] = ()  # people who are waiting or expected
    language: str = DEFAULT_LANGUAGE  # of whoever opened it, or now of its owner
    parent_id: int | None = None  # if the channel is a thread, the channel that it is in
    tournament: InTournament | None = None
    daily: DailyTry | None = None
    has_bot: bool = True  # The bot can write in the channel unprompted. That can change.
    caused_by: int | None = None  # The seat whose press brought the latest announcement about.
    is_quiet: bool = False  # It is a challenge that may not mention the person who is asked.
    seconds_played: float = 0  # counted only for a kind that limits it
    log: Log | None = None  # None in the lobby
    hinted_earlier: bool = False  # in a deal before the one in `log`
    ending: Ending | None = None
    id: int = 0
    active_at: float = 0
    deadline: float | None = None  # on the wall clock, of a slow turn or of a challenge
    host_seen_at: float = 0  # in a slow lobby
    awards: tuple[Award, ...] = ()  # of the deal in `log`
    daily_award: DailyAward | None = None
    # These two are read from the record, in a lobby and once the game is over.
    rivalry: Rivalry | None = None  # At a table of two people who have a score.
    tonight: tuple[Tally, ...] = ()  # At any other table with a board.

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.CLOSED
        if self.log is None:
            return Phase.LOBBY
        return Phase.BETWEEN_DEALS if self.log.deal.over else Phase.PLAYING

    @property
    def deal_number(self) -> int:
        """0 in the lobby."""
        return self.log.number if self.log else 0

    @property
    def practice(self) -> bool:
        """Whether it is recorded only in the scores between its people."""
        return self.rules.is_practice(max(len(self.seats), SEATS[0]))

    @property
    def belongs_to_chat(self) -> bool:
        """Whether it is a table that began in a DM, or in a server that the bot was not in."""
        return self.kind.has_board and self.guild_id == DIRECT_MESSAGES

    @property
    def place_id(self) -> int:
        """Whose record the game goes in: a server's id, or a chat's channel id made negative.

        An old server's first channel has the server's own id, and the sign keeps the two apart.
        """
        return -self.channel_id if self.belongs_to_chat else self.guild_id

    @property
    def is_without_bot(self) -> bool:
        """Whether its public message can be written only in answer to a press."""
        return self.kind.has_board and not self.has_bot

    @property
    def has_plain_message(self) -> bool:
        """Whether its public message is the kind that a phone can notify of."""
        return self.challenged is not None or (self.is_slow and self.log is not None)

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds >= SLOW_FROM_SECONDS

    @property
    def is_live(self) -> bool:
        """Whether its waits are short, and so are timed by a `Clock`."""
        return self.kind.has_clock and not self.is_slow and self.challenged is None

    @property
    def takes_the_channel(self) -> bool:
        """A channel has one such table open at a time."""
        return self.kind.has_board and not (self.kind.is_challenge or self.is_slow)

    @property
    def challenged(self) -> Seat | None:
        """The person who was challenged, unless they have accepted. Nameless once forgotten."""
        if self.log or not self.kind.is_challenge:
            return None
        return next(iter(self.unseated), Seat(None, "", presence=Presence.LEFT))

    @property
    def awaited(self) -> int | None:
        """The user id of the person who has to move, or to answer a challenge."""
        if self.challenged and not self.ending:
            return self.challenged.user_id
        has_left = {seat.user_id for seat in self.seats if seat.presence is Presence.LEFT}
        return None if self.in_turn in has_left else self.in_turn

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(seat.total for seat in self.seats)

    @property
    def present(self) -> int:
        """How many people are playing their seats."""
        return sum(seat.here for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        """The seats that are not a computer's, and the person who is challenged."""
        seats = (*self.seats, self.challenged) if self.challenged else self.seats
        return [seat for seat in seats if seat.level is None]

    @property
    def playing(self) -> set[int]:
        """The user ids of those who have a seat and have not left it, or are waiting for one."""
        seats = (*self.seats, *self.waiting)
        return {s.user_id for s in seats if s.user_id and s.presence is not Presence.LEFT}

    @property
    def waiting(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.unseated if seat.presence is Presence.WAITING)

    @property
    def host_id(self) -> int | None:
        return next((seat.user_id for seat in self.seats if seat.host), None)

    @property
    def in_turn(self) -> int | None:
        """The user id of the person whose turn it is."""
        if self.log is None or self.phase is not Phase.PLAYING:
            return None
        return self.seats[self.log.deal.turn].user_id

    def is_within_reach(self, person: Person) -> bool:
        """Whether the person may act in the game from where they are.

        Its own channel always counts, because the bot can join or leave that channel's server.
        """
        is_in_channel = person.channel_id in (self.channel_id, self.parent_id)
        return is_in_channel or (person.guild_id == self.guild_id and not self.belongs_to_chat)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def unseated_as(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.unseated if seat.user_id == user_id), None)

    def has_hand_for(self, user_id: int) -> bool:
        """Whether the person has a seat, is waiting for one, or has been challenged."""
        waiting = any(seat and seat.user_id == user_id for seat in (*self.waiting, self.challenged))
        return waiting or self.seat_of(user_id) is not None

    def is_present(self, user_id: int) -> bool:
        return any(seat.user_id == user_id and seat.here for seat in self.seats)

    def moment_of(self, seat: int | None) -> Moment:
        return self.moment_in(self.log.deal.view(seat)) if self.log else Moment(0, 0)

    def moment_in(self, view: View) -> Moment:
        """`view` is of the latest deal."""
        assert self.log
        seen = repr((view.top, view.hand)).encode()
        seal = blake2s(seen, key=self.log.deal.seed, digest_size=4).digest()
        return Moment(self.log.number, view.step, int.from_bytes(seal))

    def without_unseated(self, user_id: int) -> "Table":
        return replace(self, unseated=tuple(s for s in self.unseated if s.user_id != user_id))

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))
