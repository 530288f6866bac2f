"""What players, levels and games are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count

import regex

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.markup import channel_links, date_and_time, dots
from engine.ai import Level
from engine.table.daily import is_hard
from engine.table.model import DailyTry, Presence
from engine.table.view import TableView

_MARKUP = re.compile(r"[\\*_~`|>#\[\]:]|^[-+]|(?<=\d)\.(?= )")
_LINKS = re.compile(r"(?<=[<@])|(?=/)")  # mentions, timestamps and links break at these places
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")

_SHORT, _KEPT_OF_EACH_END = 18, 6

_LEVELS = {
    Level.EASY: phrase("Easy"),
    Level.NORMAL: phrase("Normal"),
    Level.EXPERT: phrase("Expert"),
    Level.MASTER: phrase("Master"),
}


def as_label(name: str) -> str:
    """A display name for a menu or a thread, where Discord reads no markup."""
    return _CONTROLS.sub("", name).strip() or "?"


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A display name that shows as typed: no markup, no ping, no link, no reversal of its line."""
    name = as_label(name)
    text = _LINKS.sub("\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return f"\u2068{text}\u2069"
    return text


@lru_cache(maxsize=4096)
def short(name: str) -> str:
    """As `plain`, cut so that a list of 48 fits a message and each fits a phone's line."""
    return plain(cut(as_label(name), _SHORT))


def cut(text: str, most: int) -> str:
    """At most that many code points. A flag, or a letter with its accents, stays or goes whole."""
    if len(text) <= most:
        return text
    end = max(found.start() for found in regex.finditer(r"\X", text) if found.start() < most)
    return f"{text[:end]}…"


def told_apart(names: Mapping[int, str], write: Callable[[str], str] = plain) -> dict[int, str]:
    """The names as `write` gives them. Those that then look the same get a number, as "Sam (2)".

    The numbers go by the keys, such as user ids, so they do not change with the order of a list.
    """
    written = {key: write(name) for key, name in names.items()}
    uses = Counter(map(_appearance, written.values()))
    for key, name in sorted(written.items()):
        if uses[_appearance(name)] > 1:
            numbered = (f"{name} ({number})" for number in count(1))
            written[key] = next(new for new in numbered if not uses[_appearance(new)])
            uses[_appearance(written[key])] = 1
    return written


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """As `told_apart` with `short`, but long names that begin alike keep the part that differs."""
    kept = {key: _without_shared_middle(name, names.values()) for key, name in names.items()}
    return told_apart(kept, short)


def _without_shared_middle(name: str, everyone: Iterable[str]) -> str:
    """Of a long name that begins like others, keeps the start and the word that differs."""
    if len(name) <= _SHORT:
        return name
    others = [other for other in everyone if other != name and short(other) == short(name)]
    if not others:
        return name
    shared = next(n for n in count() if all(name[: n + 1] != other[: n + 1] for other in others))
    word_start = max(name.rfind(" ", 0, shared) + 1, shared - _KEPT_OF_EACH_END)
    return cut(name, _KEPT_OF_EACH_END) + name[word_start:]


@lru_cache(maxsize=4096)
def _appearance(name: str) -> str:
    """Equal for names that a reader would take for one."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold().split())


def level_name(lang: Language, level: Level) -> str:
    return lang.say(_LEVELS[level])


def opponents(lang: Language, level: Level, number: int) -> str:
    name = level_name(lang, level)
    return name if number == 1 else f"{lang.number(number)} × {name}"


def game_name(lang: Language, table: TableView) -> str:
    if table.daily:
        return _try_name(lang, table, table.daily)
    if table.tournament and table.tournament.is_final:
        return lang.say("Tournament final")
    if table.tournament:
        return lang.say("Tournament round {number}", number=table.tournament.round)
    if table.belongs_to_chat:
        return lang.say("Table in this chat")
    if table.kind.has_board:
        return lang.say("Table in {channel}", channel=channel_links(table.channel_id))
    level = table.seats[1].level
    assert level
    return lang.say(
        "Solo against {opponents}", opponents=opponents(lang, level, len(table.seats) - 1)
    )


def daily_title(lang: Language, day: int) -> str:
    title = lang.say("Daily deal of {date}", date=lang.date(day))
    return dots(title, lang.say("Hard") if is_hard(day) else None)


def _try_name(lang: Language, table: TableView, daily: DailyTry) -> str:
    """Par is a number of turns to win in, so it goes once there is no win to be had."""
    title, par = daily_title(lang, daily.day), lang.say("Par {par}", par=daily.par)
    if table.ending:
        return dots(title, par if table.deal and table.deal.winner == 0 else None)
    return dots(title, par, lang.say("Ends {time}", time=date_and_time(daily.closes_at)))


class Names:
    """The names at a table: of its seats by their numbers, and of `everyone`, seated or not.

    A seated person whose name is taken gets their seat's number.
    """

    def __init__(
        self, lang: Language, table: TableView, write: Callable[[str], str] = plain
    ) -> None:
        self.me = table.me
        self._lang = lang
        self._seats = table.seats
        everyone = (*table.seats, *table.unseated)
        names = [write(seat.name) if seat.name else lang.say("Former player") for seat in everyone]
        uses = Counter(map(_appearance, (*names, lang.say("You"))))
        for number, seat in enumerate(table.seats):
            if not seat.level and uses[_appearance(name := names[number])] > 1:
                names[number] = lang.say("{name} (seat {number})", name=name, number=number + 1)
        self._names = told_apart(dict(enumerate(names)), write=str)
        self.everyone = [(seat, self._names[n]) for n, seat in enumerate(everyone)]

    def __getitem__(self, seat: int) -> str:
        """For a sentence about somebody else. The reader has sentences of their own."""
        return self._names[seat]

    def in_list(self, number: int) -> str:
        """As `marked`, with a computer's level."""
        name, level = self.marked(number), self._seats[number].level
        return f"{name} ({level_name(self._lang, level)})" if level else name

    def marked(self, number: int) -> str:
        """With the mark of someone who is not playing their seat."""
        lang, seat = self._lang, self._seats[number]
        name = lang.say("You") if number == self.me else self._names[number]
        if seat.presence is Presence.AWAY:
            return lang.say("{name} (away)", name=name)
        return lang.say("{name} (left)", name=name) if seat.presence is Presence.LEFT else name
