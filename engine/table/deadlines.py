"""Deadlines of the tables that wait on disk, for hours or days.

All times here are on the wall clock. A live table has a `clock.Clock` instead.
"""

from dataclasses import replace
from typing import NamedTuple

from engine.table import announcements
from engine.table.actions import Action, CallOff, CloseIdle, TimeOut
from engine.table.announcements import Told
from engine.table.model import Ending, Phase, Table

_HOUR, _DAY = 3600, 24 * 3600
SLOW_LOBBY_SECONDS = 3 * _DAY
IDLE_SLOW_HOST_SECONDS = _DAY
EXPIRES_AFTER_SECONDS = 7 * _DAY
AFTER_OUTAGE_SECONDS = 12 * _HOUR  # A slow game has at least this long after an outage.
_ROUNDING_SECONDS = 5 * 60  # A deadline that is shown so much too early is not worth a redraw.


class Deadline(NamedTuple):
    at: float
    action: Action


def next_deadline(table: Table, told: Told) -> Deadline | None:
    """What happens next if nobody presses. A slow turn has no deadline before its last call."""
    if table.ending or table.is_live:
        return None
    if told.failures and told.failures.are_final:
        return Deadline(told.failures.last_at, CallOff(Ending.NOT_SHOWN))
    if table.daily:
        return Deadline(table.daily.closes_at, CallOff(Ending.EXPIRED))
    if table.deadline is None or (table.is_without_bot and table.log):
        # An outage can have put a turn's deadline off beyond the usual time.
        expires_at = max(table.active_at + EXPIRES_AFTER_SECONDS, table.deadline or 0)
        return Deadline(expires_at, CallOff(Ending.EXPIRED))
    if table.phase is Phase.LOBBY:
        return Deadline(table.deadline, CallOff(Ending.LAPSED) if table.challenged else CloseIdle())
    at = turn_ends_at(table, told)
    return None if at is None else Deadline(at, TimeOut() if table.present else CloseIdle())


def turn_ends_at(table: Table, told: Told) -> float | None:
    """When a slow turn is overdue. None until Discord has accepted the call that it needs."""
    if table.is_without_bot:
        was_called = announcements.was_announced(table, told)
    else:
        was_called = announcements.has_had_last_call(table, told)
    if table.deadline is None or not was_called:
        return None
    return max(table.deadline, told.at + _seconds_after_call(table))


def shown_deadline(table: Table, told: Told, now: float) -> float | None:
    """The deadline for a screen that is drawn now. It is never later than the real one."""
    if table.deadline is None or table.phase is not Phase.PLAYING:
        return table.deadline
    earliest = turn_ends_at(table, told) or now + _seconds_after_call(table)
    return earliest if earliest - table.deadline > _ROUNDING_SECONDS else table.deadline


def with_deadline(old: Table | None, new: Table, pressed_by: int | None = None) -> Table:
    """Gives `new` its deadline, counted from its `active_at` if it waits for something new."""
    seconds = _time_allowed(new)
    if seconds is None:
        return new if new.deadline is None else replace(new, deadline=None)
    is_open_lobby = new.phase is Phase.LOBBY and not new.challenged
    if is_open_lobby and (old is None or new.host_id == pressed_by or new.host_id != old.host_id):
        new = replace(new, host_seen_at=new.active_at)
    if old and old.deadline and _wait(old) == _wait(new) and not is_open_lobby:
        return new
    return replace(new, deadline=new.active_at + seconds)


def after_outage(table: Table, ended_at: float) -> Table:
    """Leaves time to notice that the bot is back, unless the table has changed since then."""
    if table.deadline is None or not table.is_slow or table.active_at >= ended_at:
        return table
    return replace(table, deadline=max(table.deadline, ended_at + AFTER_OUTAGE_SECONDS))


def _time_allowed(table: Table) -> int | None:
    if table.ending:
        return None
    if table.challenged:
        return SLOW_LOBBY_SECONDS if table.is_slow else _HOUR
    if not table.is_slow:
        return None
    if table.phase is Phase.LOBBY:
        return SLOW_LOBBY_SECONDS
    return table.turn_seconds


def _seconds_after_call(table: Table) -> float:
    """Without the bot there is no last call, so a turn has its full time from its announcement."""
    return table.turn_seconds if table.is_without_bot else announcements.last_call_seconds(table)


def _wait(table: Table) -> object:
    return announcements.latest(table), bool(table.present)
