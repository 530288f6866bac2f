"""How long a table has waited, and what is due when.

A clock is told what happened and returns a new clock. It counts only time in which the players
could have acted: it starts when they are shown what the table waits for, and after any break in
play it starts again with the full time.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.table.actions import Action, CallOff, CloseIdle, DealAgain, Remind, TimeOut
from engine.table.model import Ending, Phase, Table

LOBBY_SECONDS = 3600
IDLE_SECONDS = 30 * 60
NOT_SHOWN_SECONDS = 30 * 60
BETWEEN_DEALS_SECONDS = 30
IDLE_HOST_SECONDS = 2 * 60
SOONEST_REMINDER_SECONDS = 20  # so a shorter turn has none

# A timer that is out by more than this shows that the process was not running.
TOLERANCE_SECONDS = 5
# A deadline on the screens that is early by no more than this is not worth a redraw.
_ROUNDING_SECONDS = 2


class Instant(NamedTuple):
    """Both system clocks. The wall clock can be set, and the monotonic one stops during sleep."""

    wall: float  # for what is shown or stored
    monotonic: float  # for what is measured


@dataclass(frozen=True, slots=True)
class Wait:
    """What a table is waiting for. A draw in the middle of a turn does not change it."""

    phase: Phase
    deal: int
    turn: int
    limit: float | None  # in seconds; None where nobody is hurried
    ends_the_deal: bool = False  # the limit is all that is left of the time for the deal
    host_id: int | None = None  # in a lobby
    has_reminder: bool = True  # only a table with a board has anywhere to post one

    @staticmethod
    def of(table: Table) -> "Wait":
        phase, deal_seconds = table.phase, table.kind.deal_seconds
        turn = len(table.log.deal.history) if table.log else 0
        wait = Wait(phase, table.deal_number, turn, None, has_reminder=table.kind.has_board)
        if phase is Phase.LOBBY:
            return replace(wait, host_id=table.host_id)
        if phase is Phase.BETWEEN_DEALS and table.present:
            return replace(wait, limit=BETWEEN_DEALS_SECONDS)
        if phase is not Phase.PLAYING or not (deal_seconds or table.present >= 2):
            return wait
        if deal_seconds and (left := deal_seconds - table.seconds_played) <= table.turn_seconds:
            return replace(wait, limit=max(left, 1), ends_the_deal=True)
        return replace(wait, limit=table.turn_seconds)

    @property
    def timed_turn(self) -> str | None:
        """A name for the turn, if it is one with a time limit."""
        return f"{self.deal}.{self.turn}" if self.phase is Phase.PLAYING and self.limit else None


class Alarm(NamedTuple):
    at: float  # on the monotonic clock
    action: Action


@dataclass(frozen=True, slots=True)
class Clock:
    wait: Wait
    started: Instant | None = None  # None while nobody can play
    shown_at: float | None = None
    pressed_at: float | None = None
    host_pressed_at: float | None = None
    promised: float | None = None  # the deadline for the screens, never later than the real one
    reminded: bool = False

    @property
    def running(self) -> bool:
        return self.started is not None

    @property
    def awaits_showing(self) -> bool:
        return self.running and self.shown_at is None

    def is_same_run(self, other: "Clock | None") -> bool:
        """Whether both are for the same wait, with no restart between them."""
        return other is not None and (other.wait, other.started) == (self.wait, self.started)

    def stopped(self) -> "Clock":
        """Play has become impossible."""
        return Clock(self.wait)

    def restarted(self, now: Instant) -> "Clock":
        """Play is possible. The wait has its full time, from when it is next shown."""
        limit = self.wait.limit
        return Clock(self.wait, started=now, promised=limit and now.wall + limit)

    def following(self, table: Table, now: Instant) -> "Clock":
        """The table has changed."""
        wait = Wait.of(table)
        if wait == self.wait:
            return self
        return Clock(wait).restarted(now) if self.running else Clock(wait)

    def mark_shown(self, when_drawn: "Clock", now: Instant) -> "Clock":
        """The players have been sent a screen, which was drawn with the clock `when_drawn`."""
        if not (self.is_same_run(when_drawn) and self.awaits_showing):
            return self
        return replace(self, shown_at=now.monotonic, promised=self.deadline(now))

    def pressed(self, user_id: int, now: Instant) -> "Clock":
        """Someone who is present has pressed something, so the table is not idle."""
        if not self.running:
            return self
        by_host = now.monotonic if user_id == self.wait.host_id else self.host_pressed_at
        return replace(self, pressed_at=now.monotonic, host_pressed_at=by_host)

    def host_is_idle(self, now: Instant) -> bool:
        if self.shown_at is None:
            return False
        return now.monotonic - max(self.shown_at, self.host_pressed_at or 0) >= IDLE_HOST_SECONDS

    def add_turn_time(self, table: Table, now: Instant) -> Table:
        """The changed table, with the time of the turn that has ended added to its deal's."""
        limit = self.wait.limit
        if not (table.kind.deal_seconds and limit) or self.shown_at is None:
            return table
        if Wait.of(table) == self.wait:
            return table
        seconds = min(now.monotonic - self.shown_at, limit)
        return replace(table, seconds_played=table.seconds_played + seconds)

    def after_reminder(self) -> "Clock":
        return replace(self, reminded=True)

    def was_suspended(self, alarm: Alarm, now: Instant) -> bool:
        """Ask when an alarm's timer fires. If the process was not running, restart the clock."""
        assert self.started
        late = now.monotonic - alarm.at
        drift = (now.wall - self.started.wall) - (now.monotonic - self.started.monotonic)
        return max(late, abs(drift)) > TOLERANCE_SECONDS

    def deadline(self, now: Instant) -> float | None:
        """The wall time to show as the end of the wait, on a screen that is drawn now."""
        if self.wait.limit is None or self.promised is None or self.shown_at is not None:
            return self.promised
        if_shown_now = now.wall + self.wait.limit
        return if_shown_now if if_shown_now - self.promised > _ROUNDING_SECONDS else self.promised

    def next_alarm(self) -> Alarm | None:
        wait = self.wait
        if self.started is None or wait.phase is Phase.CLOSED:
            return None
        if self.shown_at is None:
            return Alarm(self.started.monotonic + NOT_SHOWN_SECONDS, CallOff(Ending.NOT_SHOWN))
        if wait.limit and not wait.timed_turn:
            return Alarm(self.shown_at + wait.limit, DealAgain())
        if wait.limit and wait.ends_the_deal:
            return Alarm(self.shown_at + wait.limit, CallOff(Ending.STOPPED))
        allowed = wait.limit or (LOBBY_SECONDS if wait.phase is Phase.LOBBY else IDLE_SECONDS)
        if wait.has_reminder and not self.reminded and allowed > SOONEST_REMINDER_SECONDS:
            return Alarm(self.shown_at + max(allowed / 3, SOONEST_REMINDER_SECONDS), Remind())
        if wait.timed_turn:
            return Alarm(self.shown_at + allowed, TimeOut())
        return Alarm(max(self.shown_at, self.pressed_at or self.shown_at) + allowed, CloseIdle())
