"""A table in memory, and the clock of whatever it is waiting for."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum, auto

from db.table import Phase, Posts, Table

LOBBY_SECONDS = 10 * 60
IDLE_SECONDS = 30 * 60
BETWEEN_DEALS_SECONDS = 30
UNLOAD_SECONDS = 15 * 60  # by then Discord lets no hand of the game be redrawn


class Alarm(Enum):
    REMIND = auto()
    TIME_OUT = auto()
    NEXT_DEAL = auto()
    IDLE = auto()
    NOT_SHOWN = auto()
    UNLOAD = auto()


@dataclass(eq=False, slots=True)
class Wait:
    """One stretch of waiting, such as a turn. Its time runs only once the players can see it."""

    subject: tuple[Phase, int, int, int | None]
    since: float
    shown_at: float | None = None
    promised: float | None = None  # the deadline on the screens, never later than the real one
    overdue: bool = False  # a third of its time has gone

    @staticmethod
    def at(table: Table, now: float) -> "Wait":
        number, turns = (table.log.number, len(table.log.deal.history)) if table.log else (0, 0)
        return Wait((table.phase, number, turns, _time_allowed(table)), now)

    @property
    def allowed(self) -> int | None:
        """Seconds on the clock, or None where none runs."""
        return self.subject[3]

    @property
    def timed_turn(self) -> str | None:
        """A name for the turn, if one is on the clock."""
        phase, number, turns, allowed = self.subject
        return f"{number}.{turns}" if phase is Phase.PLAYING and allowed else None


def _time_allowed(table: Table) -> int | None:
    if table.solo:
        return None
    if table.phase is Phase.PLAYING and table.present >= 2:
        return table.clock
    if table.phase is Phase.BETWEEN_DEALS and table.present:
        return BETWEEN_DEALS_SECONDS
    return None


@dataclass(eq=False, slots=True)
class Live:
    table: Table  # always what is on disk
    posts: Posts
    wait: Wait
    pressed_at: float
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    holders: int = 0  # presses and alarms under way, which keep it in memory
    timer: asyncio.TimerHandle | None = None

    def deadline(self, now: float) -> float | None:
        """The deadline to put on a screen that is being drawn now."""
        wait = self.wait
        if wait.allowed and wait.shown_at is None:
            wait.promised = now + wait.allowed
        return wait.promised

    def next_alarm(self) -> tuple[float, Alarm]:
        wait = self.wait
        if self.table.solo:
            return self.pressed_at + UNLOAD_SECONDS, Alarm.UNLOAD
        if wait.shown_at is None:
            return wait.since + IDLE_SECONDS, Alarm.NOT_SHOWN
        if wait.allowed is None:
            patience = LOBBY_SECONDS if self.table.phase is Phase.LOBBY else IDLE_SECONDS
            if not wait.overdue:  # nobody is mentioned, but a deleted board comes back
                return wait.shown_at + patience / 3, Alarm.REMIND
            return max(wait.shown_at, self.pressed_at) + patience, Alarm.IDLE
        if not wait.timed_turn:
            return wait.shown_at + wait.allowed, Alarm.NEXT_DEAL
        if not wait.overdue:
            return wait.shown_at + wait.allowed / 3, Alarm.REMIND
        return wait.shown_at + wait.allowed, Alarm.TIME_OUT

    def stop_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
