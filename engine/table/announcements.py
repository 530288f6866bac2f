"""What a game has to say in public. An announcement is owed until Discord has accepted it.

Each announcement is a new message, because an edit notifies nobody. Times are on the wall clock.
"""

from dataclasses import dataclass, replace
from enum import Enum
from math import inf
from typing import NamedTuple

from engine.table.model import Ending, Phase, Presence, Table

GIVE_UP_SECONDS = 7 * 24 * 3600
_SHORTEST_PAUSE_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 4 * 3600


class News(Enum):
    BOARD = "board"  # A lobby, a live game or a tournament is open.
    CHALLENGE = "challenge"
    TURN = "turn"
    LAST_CALL = "last-call"
    RESULT = "result"


class Announcement(NamedTuple):
    news: News
    turn: int = 0  # For a turn or its last call, how many turns came before it.

    @staticmethod
    def parse(text: str) -> "Announcement":
        news, _, turn = text.partition(" ")
        return Announcement(News(news), int(turn or 0))

    def __str__(self) -> str:
        return f"{self.news.value} {self.turn}" if self.turn else self.news.value


class Failures(NamedTuple):
    """A run of attempts to show a game, of which Discord accepted none."""

    first_at: float
    last_at: float

    @property
    def are_final(self) -> bool:
        return self.last_at - self.first_at >= GIVE_UP_SECONDS

    @property
    def retry_at(self) -> float:
        """Each pause is as long as the run so far, so the pauses double up to a limit."""
        so_far = self.last_at - self.first_at
        return self.last_at + min(max(so_far, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)


@dataclass(frozen=True, slots=True)
class Told:
    """The latest announcement that Discord accepted, and the failures since then."""

    announcement: Announcement | None = None
    at: float = 0
    failures: Failures | None = None

    def after_failure(self, now: float) -> "Told":
        first_at = self.failures.first_at if self.failures else now
        return replace(self, failures=Failures(first_at, now))


def latest(table: Table) -> Announcement:
    """The announcement that the table's latest change called for. Time alone brings a last call."""
    if table.ending and (table.log or table.ending in (Ending.DECLINED, Ending.LAPSED)):
        return Announcement(News.RESULT)
    if table.challenged:
        return Announcement(News.CHALLENGE)
    if table.is_slow and table.log:
        return Announcement(News.TURN, len(table.log.deal.history))
    return Announcement(News.BOARD)


def current(table: Table, now: float) -> Announcement:
    announcement = latest(table)
    is_late = now >= last_call_at(table)
    return announcement._replace(news=News.LAST_CALL) if is_late else announcement


def is_owed(table: Table, told: Told, now: float) -> bool:
    if now >= last_call_at(table):
        return not has_had_last_call(table, told)
    return not was_announced(table, told)


def was_announced(table: Table, told: Told) -> bool:
    """A last call announces its turn too, even if the deadline has been put off since."""
    return told.announcement in (latest(table), _last_call(table))


def last_call_seconds(table: Table) -> float:
    """How long before its deadline a slow turn is announced again."""
    return table.turn_seconds / 4


def last_call_at(table: Table) -> float:
    """Returns infinity unless the table waits for a slow turn, and the bot can post unprompted."""
    if table.phase is not Phase.PLAYING or table.deadline is None or table.is_without_bot:
        return inf
    return table.deadline - last_call_seconds(table)


def has_had_last_call(table: Table, told: Told) -> bool:
    """Whether Discord accepted a last call for this turn and its present deadline."""
    return told.announcement == _last_call(table) and told.at >= last_call_at(table)


def with_cause(old: Table, new: Table, pressed_by: int | None) -> Table:
    """Notes whose press it was, if the change calls for a new announcement."""
    if latest(old) == latest(new):
        return new
    return replace(new, caused_by=new.seat_of(pressed_by) if pressed_by else None)


def mentioned(table: Table, announcement: Announcement) -> list[int]:
    """The user ids of those whom a challenge's or a slow game's announcement is for.

    Whoever brought it about by a press knows already. A last call is nobody's doing.
    """
    is_caused = table.caused_by is not None and announcement.news is not News.LAST_CALL
    knows = table.seats[table.caused_by or 0].user_id if is_caused else None
    user_ids = [] if table.challenged and table.is_quiet else [table.awaited]
    if announcement.news is News.RESULT:
        user_ids = [seat.user_id for seat in table.seats if seat.presence is not Presence.LEFT]
    return [user_id for user_id in user_ids if user_id and user_id != knows]


def _last_call(table: Table) -> Announcement:
    return latest(table)._replace(news=News.LAST_CALL)
