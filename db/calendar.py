"""A server's days, which turn at its own midnight. A day is its date as a count since 1970."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.table.daily import GRACE_SECONDS

DEFAULT_ZONE = ZoneInfo("UTC")
DAY_SECONDS = 24 * 3600
SHORTEST_DAY_SECONDS = DAY_SECONDS // 2
_FIRST_DATE = date(1970, 1, 1)


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(days=day)


def day_number(of: date) -> int:
    return (of - _FIRST_DATE).days


def minute_of_week(at: float, zone: ZoneInfo) -> int:
    """From Monday's midnight, by the local clock."""
    local = datetime.fromtimestamp(at, zone)
    return (local.weekday() * 24 + local.hour) * 60 + local.minute


def next_time_of_week(minute: int, zone: ZoneInfo, after: float) -> int:
    """Adding to a local time keeps its hour through a change to or from summer time."""
    today = datetime.fromtimestamp(after, zone).date()
    monday = datetime.combine(today - timedelta(today.weekday()), time(), zone)
    times = (int((monday + timedelta(weeks=n, minutes=minute)).timestamp()) for n in count())
    return next(at for at in times if at > after)


class ZoneChange(NamedTuple):
    """The day on which the zone was last changed, with its bounds as they stood before that."""

    day: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Calendar:
    """Every date comes once and in order, whatever is done to the zone.

    The day of a change lasts at least as long as it was going to. Where the new zone is ahead, the
    next days are shorter, though never under twelve hours, until they have caught up with it.
    """

    zone: ZoneInfo = DEFAULT_ZONE
    change: ZoneChange | None = None

    def start_of(self, day: int) -> int:
        """Before the day of the last change, it is only roughly right."""
        midnight = int(datetime.combine(date_of(day), time(), self.zone).timestamp())
        if self.change is None:
            return midnight
        later = day - self.change.day
        if later <= 0:
            return self.change.start + later * DAY_SECONDS
        return max(midnight, self.change.end + (later - 1) * SHORTEST_DAY_SECONDS)

    def day_of(self, now: float) -> int:
        day = day_number(datetime.fromtimestamp(now, self.zone).date())
        while now < self.start_of(day):
            day -= 1
        while now >= self.start_of(day + 1):
            day += 1
        return day

    def closes_at(self, day: int) -> int:
        """Unfinished tries at that day's deal end then, and the deal stops being a secret."""
        return self.start_of(day + 1) + GRACE_SECONDS

    def last_closed_day(self, now: float) -> int:
        return self.day_of(now - GRACE_SECONDS) - 1

    def moved_to(self, zone: ZoneInfo, now: float) -> "Calendar":
        today = self.day_of(now)
        return Calendar(zone, ZoneChange(today, self.start_of(today), self.start_of(today + 1)))
