"""How long a table has waited, and what is due when.

A clock is told what happened and returns a new clock. It counts only time in which the players
could have acted: it starts when they are shown what the table waits for, and after any break in
play it starts again with the full time.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.table.actions import Action, CallOff, CloseIdle, DealAgain, TimeOut
from engine.table.model import Ending, Phase, Table

LOBBY_SECONDS = 10 * 60
IDLE_SECONDS = 30 * 60
NOT_SHOWN_SECONDS = 30 * 60
BETWEEN_DEALS_SECONDS = 30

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
    limit: int | None  # in seconds; None where nobody is hurried

    @staticmethod
    def of(table: Table) -> "Wait":
        phase, limit = table.phase, None
        if phase is Phase.PLAYING and table.present >= 2:
            limit = table.turn_seconds
        elif phase is Phase.BETWEEN_DEALS and table.present:
            limit = BETWEEN_DEALS_SECONDS
        turn = len(table.log.deal.history) if table.log else 0
        return Wait(phase, table.deal_number, turn, limit)

    @property
    def timed_turn(self) -> str | None:
        """A name for the turn, if it is one with a time limit."""
        return f"{self.deal}.{self.turn}" if self.phase is Phase.PLAYING and self.limit else None


class Alarm(NamedTuple):
    at: float  # on the monotonic clock
    action: Action | None  # None for the reminder, which does not change the table


@dataclass(frozen=True, slots=True)
class Clock:
    wait: Wait
    started: Instant | None = None  # None while nobody can play
    shown_at: float | None = None
    pressed_at: float | None = None
    promised: float | None = None  # the deadline for the screens, never later than the real one
    reminded: bool = False

    @property
    def running(self) -> bool:
        return self.started is not None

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

    def shown(self, pictured: "Clock", now: Instant) -> "Clock":
        """The players have been sent a screen, which was drawn when the clock was `pictured`."""
        is_current = (pictured.wait, pictured.started) == (self.wait, self.started)
        if not (is_current and self.running) or self.shown_at is not None:
            return self
        return replace(self, shown_at=now.monotonic, promised=self.deadline(now))

    def pressed(self, now: Instant) -> "Clock":
        """Someone who is present has pressed something, so the table is not idle."""
        return replace(self, pressed_at=now.monotonic) if self.running else self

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
        allowed = wait.limit or (LOBBY_SECONDS if wait.phase is Phase.LOBBY else IDLE_SECONDS)
        if not self.reminded:
            return Alarm(self.shown_at + allowed / 3, None)
        if wait.timed_turn:
            return Alarm(self.shown_at + allowed, TimeOut())
        return Alarm(max(self.shown_at, self.pressed_at or self.shown_at) + allowed, CloseIdle())
