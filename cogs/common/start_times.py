"""Reading the day and the time for which a tournament is scheduled."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from enum import Enum, auto
from functools import cache
from itertools import product
from zoneinfo import ZoneInfo

from babel import Locale

from bot.screens.kit.language import CODES, Language
from bot.screens.zones import zone_name
from bot.tables.problems import Problem
from engine.table.refusal import Refused

_TIME = re.compile(
    r"(?P<before>\D*)(?P<hour>\d\d??)(?:[-:.,hu時时点點]?(?P<minute>\d\d|(?<=\D)\d(?=分)))?(?P<after>\D*)",
    re.ASCII,
)
# Our languages' words for "at", "hours" and "o'clock", which say nothing more.
_FILLERS = """at oclock h hs hrs um uhr om u uur à às heure heures alas las hora horas alle ore
    o godz godzina godzinie saat в ч час часа часов 時 时 点 點 分 钟 から"""
_HALF_PAST = "半"
_NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十"
_NUMERALS += " 二十一 二十二 二十三 二十四"
# The first of the twelve hours that each part of the day can mean. Three at night is 03:00.
_FIRST_HOURS = {"am": 0, "morning": 0, "noon": 10, "pm": 12, "afternoon": 12}
_FIRST_HOURS |= {"evening": 15, "tonight": 17, "night": 18, "midnight": 18}
# The words for those parts that Babel lacks, or has for a part that would give other hours.
_OWN_WORDS = {
    "am": "a madrugada damadrugada 凌晨",
    "morning": "上午",
    "noon": "midday mittag mittags дня 中午",
    "pm": "p tarde delatarde",
    "tonight": "tonight 今晚",
    "night": "半夜",
    "midnight": "medianoche",
}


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


def start_times(
    lang: Language, day: Day | None, typed: str, zone: ZoneInfo, now: float
) -> list[int]:
    """The next start for each reading of the time, on that day if one is given."""
    today = datetime.combine(datetime.fromtimestamp(now, zone).date(), time(), zone)
    days = [-1, 0, 1] if day is None else [int(day is Day.TOMORROW)]
    if day and day not in (Day.TODAY, Day.TOMORROW):
        days = [n for n in range(8) if (today + timedelta(n)).isoweekday() == day.value]
    candidates = [
        [int((today + timedelta(days=n, minutes=minutes)).timestamp()) for n in days]
        for minutes in readings(typed)
    ]
    if not candidates:
        raise Refused(Problem.TIME_UNREADABLE)
    starts = [min(coming) for each in candidates if (coming := [at for at in each if at > now])]
    if not starts:
        passed = float(candidates[-1][-1])
        raise Refused(Problem.TIME_HAS_PASSED, time=passed, zone=zone_name(lang, zone))
    return starts


def readings(typed: str) -> list[int]:
    """In minutes from the start of the day. "8" has two, and what is no time of day has none."""
    text = "".join(unicodedata.normalize("NFKC", typed).lower().split()).replace("两", "二")
    for hour, numeral in reversed([*enumerate(_NUMERALS.split(), 1)]):
        text = re.sub(f"{numeral}(?=[時时点點])", str(hour), text)
    if named := {"noon": 12, "midnight": 24}.get(_periods().get(_letters(text), "")):
        return [60 * named]
    found = _TIME.fullmatch(text)
    words = found and _words(_letters(found["before"] + found["after"]))
    if found is None or words is None:
        return []
    minute = int(found["minute"] or 0) + 30 * (_HALF_PAST in words)
    period = next((_periods()[word] for word in words if word in _periods()), None)
    hours = _hours(found["hour"], period) if minute < 60 else []
    return [60 * hour + minute for hour in hours if hour <= 24]


def _hours(digits: str, period: str | None) -> list[int]:
    """24 is the hour that follows the day's end."""
    hour = int(digits)
    if period is None:
        return [hour, hour + 12] if hour < 12 and digits[0] != "0" else [hour]
    if hour > 12:
        return [hour] if _FIRST_HOURS[period] else []
    if (hour, period) == (12, "morning"):  # In Spanish and Chinese that is usually noon.
        return [0, 12]
    meant = _FIRST_HOURS[period] + (hour - _FIRST_HOURS[period]) % 12
    return [meant if meant <= 24 else meant - 24]


def _words(letters: str) -> list[str] | None:
    """None unless the letters are all known words."""
    known = sorted([*_periods(), *_FILLERS.split(), _HALF_PAST], key=len, reverse=True)
    words = re.findall("|".join(known), letters)
    return words if "".join(words) == letters else None


@cache
def _periods() -> dict[str, str]:
    """Babel's names for the parts of the day in all our languages, and what each one means."""
    periods = {word: part for part, words in _OWN_WORDS.items() for word in words.split()}
    for code, use, width in product(CODES, ("format", "stand-alone"), ("wide", "abbreviated")):
        for key, name in Locale.parse(code).day_periods[use][width].items():
            periods.setdefault(_letters(name.lower()), key.rstrip("12"))
    return periods


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
