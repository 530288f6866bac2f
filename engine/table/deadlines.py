"""What is due when at a table that waits for hours or days, and so does that on disk.

All times here are on the wall clock. A live table has a `clock.Clock` instead.
"""

from dataclasses import replace
from typing import NamedTuple

from engine.table.actions import Action, CallOff, CloseIdle, TimeOut
from engine.table.model import Ending, Phase, Table

_HOUR, _DAY = 3600, 24 * 3600
SLOW_LOBBY_SECONDS = 3 * _DAY
IDLE_SLOW_HOST_SECONDS = _DAY
EXPIRES_AFTER_SECONDS = 7 * _DAY
AFTER_OUTAGE_SECONDS = 12 * _HOUR  # the least that a slow game has left then


class Deadline(NamedTuple):
    at: float
    action: Action


def next_deadline(table: Table) -> Deadline | None:
    if table.ending or table.is_live:
        return None
    if table.daily:
        return Deadline(table.daily.closes_at, CallOff(Ending.EXPIRED))
    if table.deadline is None:  # a solo game, or a slow one in which nobody can be reminded
        return Deadline(table.active_at + EXPIRES_AFTER_SECONDS, CallOff(Ending.EXPIRED))
    if table.challenged:
        return Deadline(table.deadline, CallOff(Ending.LAPSED))
    has_turn = table.phase is Phase.PLAYING and table.present
    return Deadline(table.deadline, TimeOut() if has_turn else CloseIdle())


def with_deadline(old: Table | None, new: Table, pressed_by: int | None = None) -> Table:
    """`new` as it is to be stored, at its `active_at`. A draw in mid-turn moves no deadline."""
    seconds = _time_allowed(new)
    if seconds is None:
        return new if new.deadline is None else replace(new, deadline=None)
    is_open_lobby = new.phase is Phase.LOBBY and not new.challenged
    if is_open_lobby and (old is None or new.host_id == pressed_by or new.host_id != old.host_id):
        new = replace(new, host_seen_at=new.active_at)
    if old and _wait(old) == _wait(new) and not is_open_lobby:
        return new
    return replace(new, deadline=new.active_at + seconds)


def after_outage(table: Table, ended_at: float) -> Table:
    """Leaves time to notice that the bot is back, unless the table has changed since then."""
    if table.deadline is None or not table.is_slow or table.active_at >= ended_at:
        return table
    return replace(table, deadline=max(table.deadline, ended_at + AFTER_OUTAGE_SECONDS))


def announcement(table: Table) -> str | None:
    """A name for what the table's plain message is about. None if it has an ordinary board."""
    if table.challenged:
        return "challenge"
    if not (table.is_slow and table.log):
        return None
    return "result" if table.ending else f"turn {len(table.log.deal.history)}"


def _time_allowed(table: Table) -> int | None:
    if table.ending:
        return None
    if table.challenged:
        return SLOW_LOBBY_SECONDS if table.is_slow else _HOUR
    if not table.is_slow:
        return None
    if table.phase is Phase.LOBBY:
        return SLOW_LOBBY_SECONDS
    return None if table.is_without_bot else table.turn_seconds


def _wait(table: Table) -> object:
    return announcement(table), bool(table.present)
