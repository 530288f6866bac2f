"""Reading the day and the time for which a tournament is scheduled."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from bot.screens.kit.language import Language
from bot.screens.zones import zone_name
from bot.tables.problems import Problem
from engine.table.refusal import Refused

_TIME = re.compile(
    r"""(?P<hour>[0-9]{1,2}) (?: [:.,hu時点시]? (?P<minute>[0-9]{2}) )?
        (?: (?P<half>[ap]) \.? m? \.? | h | hs | hrs | uhr | u | ч | [時点시分분] )?""",
    re.VERBOSE,
)


class Day(Enum):
    """The days of the week have the numbers that `date.isoweekday` gives them."""

    MONDAY = auto()
    TUESDAY = auto()
    WEDNESDAY = auto()
    THURSDAY = auto()
    FRIDAY = auto()
    SATURDAY = auto()
    SUNDAY = auto()
    TODAY = auto()
    TOMORROW = auto()


def start_time(
    lang: Language, day: Day | None, typed: str | None, zone: ZoneInfo, now: float
) -> int | None:
    """None if neither is given. A day of the week is the next one on which that time is to come."""
    if typed is None:
        if day:
            raise Refused(Problem.TIME_MISSING)
        return None
    today, at = datetime.fromtimestamp(now, zone).date(), _time_of_day(typed)

    def after(days: int) -> int:
        return int(datetime.combine(today + timedelta(days), at, zone).timestamp())

    if day is None or day in (Day.TODAY, Day.TOMORROW):
        start = after(day is Day.TOMORROW)
    else:
        days = (day.value - today.isoweekday()) % 7
        start = after(days) if after(days) > now else after(days + 7)
    if start <= now:
        raise Refused(Problem.TIME_HAS_PASSED, time=float(start), zone=zone_name(lang, zone))
    return start


def _time_of_day(typed: str) -> time:
    found = _TIME.fullmatch("".join(unicodedata.normalize("NFKC", typed).lower().split()))
    if found:
        hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if half and 1 <= hour <= 12:
            hour, half = hour % 12 + 12 * (half == "p"), None
        if hour < 24 and minute < 60 and (half is None or (half == "p" and hour > 12)):
            return time(hour, minute)
    raise Refused(Problem.TIME_UNREADABLE)
