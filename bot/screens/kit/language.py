"""The language of a screen: its sentences through gettext, and its numbers and lists by Babel.

Give `say`, `say_as`, `plural` and `phrase` a literal, so that it can be extracted. Give them a
whole sentence or label, never a part of one, because word order differs between languages.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from gettext import NullTranslations, translation
from pathlib import Path
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_date, format_skeleton, get_timezone_location
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from db.calendar import date_of
from engine.table.model import DEFAULT_LANGUAGE

LOCALES = Path(__file__).parents[2] / "locales"
CODES = (DEFAULT_LANGUAGE, *sorted(folder.name for folder in LOCALES.glob("*/")))

_BOLD = re.compile(r"\*\*(.+?)\*\*")
_SECONDS_IN = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}


class Language:
    def __init__(self, code: str, catalogue: NullTranslations, *, in_words: bool = False) -> None:
        self.code = code
        self.in_words = in_words  # for a screen reader: no picture or symbol may carry meaning
        self._locale = Locale.parse(code)
        self._catalogue = catalogue

    @property
    def name(self) -> str:
        """In the language itself."""
        return (self._locale.display_name or self.code).title()

    @cached_property
    def spelled_out(self) -> "Language":
        """The same language for someone who has chosen words instead of pictures."""
        return Language(self.code, self._catalogue, in_words=True)

    def say(self, message: str, /, **gaps: object) -> str:
        """Fills each `{gap}`. Whole numbers are written as the language writes them."""
        return self._filled(self._catalogue.gettext(message), gaps)

    def say_as(self, context: str, message: str, /) -> str:
        """For a word that English uses in several senses. Translators see the context."""
        return self._catalogue.pgettext(context, message)

    def plural(self, one: str, many: str, n: int, /, **gaps: object) -> str:
        """As `say`, in the plural form for `n`, which fills the gap `{n}`."""
        return self._filled(self._catalogue.ngettext(one, many, n), {**gaps, "n": n})

    def number(self, number: int) -> str:
        return _number(number, self._locale)

    def percent(self, share: float) -> str:
        """Only all and nothing are written as 100% and 0%."""
        shown = share if share in (0, 1) else min(max(share, 0.01), 0.99)
        return format_percent(shown, locale=self._locale)

    def date(self, day: int) -> str:
        return format_date(date_of(day), locale=self._locale)

    def month(self, day: int) -> str:
        """The one that has this day, with its year."""
        return format_skeleton("yMMMM", date_of(day), locale=self._locale)

    def city(self, zone: ZoneInfo) -> str:
        """The one that the zone is named after."""
        return get_timezone_location(zone, self._locale, return_city=True)

    def country(self, code: str) -> str:
        return str(self._locale.territories.get(code, code))

    def listing(self, items: Sequence[str]) -> str:
        """Like "a, b, and c"."""
        return format_list(items, locale=self._locale)

    def labelled(self, label: str, value: object) -> str:
        """With a colon between them, before which French has a space."""
        return self.say("{label}: {value}", label=label, value=value)

    def decorated(self, symbol: str, text: str) -> str:
        """With the symbol in front, except in words. The text must be enough without it."""
        return text if self.in_words else f"{symbol} {text}"

    def duration(self, seconds: int) -> str:
        """In the largest unit that measures it exactly, such as "90 seconds" or "3 days"."""
        unit = next(unit for unit, length in _SECONDS_IN.items() if seconds % length == 0)
        text = format_unit(seconds // _SECONDS_IN[unit], f"duration-{unit}", locale=self._locale)
        return text.replace(" ", "") if self.code == "ja" else text

    def _filled(self, text: str, gaps: dict[str, object]) -> str:
        written = {k: self.number(v) if type(v) is int else v for k, v in gaps.items()}
        filled = text.format_map(written)
        return _BOLD.sub(_kept_bold, filled) if "**" in filled else filled


def _kept_bold(found: re.Match[str]) -> str:
    """Markdown ignores asterisks between a letter and a sign, as Japanese and Chinese put them.

    A zero-width space on their inner side makes them count.
    """
    text, inner = found.string, found[1]
    before, after = text[: found.start()][-1:], text[found.end() :][:1]
    opening = "\u200b" * (before.isalnum() and not inner[0].isalnum())
    closing = "\u200b" * (after.isalnum() and not inner[-1].isalnum())
    return f"**{opening}{inner}{closing}**"


def phrase(message: str) -> str:
    """Marks a message in a constant for extraction. `Language.say` translates it later."""
    return message


@lru_cache(maxsize=1024)
def _number(number: int, locale: Locale) -> str:
    return format_decimal(number, locale=locale)


ENGLISH = Language(DEFAULT_LANGUAGE, NullTranslations())


@cache
def language_of(locale: str) -> Language:
    """For one of `CODES`, or a locale of Discord's such as "es-419". English if it is unknown."""
    codes = {code.lower(): code for code in CODES}
    wanted = locale.lower().replace("-", "_")
    code = codes.get(wanted) or codes.get(wanted.partition("_")[0], DEFAULT_LANGUAGE)
    if code == DEFAULT_LANGUAGE:
        return ENGLISH
    return Language(code, translation("messages", LOCALES, [code]))
