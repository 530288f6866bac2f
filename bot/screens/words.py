"""Names, numbers and rules in words."""

import re
import unicodedata
from collections.abc import Sequence

from engine import DrawRule, Rules
from engine.ai import Level
from engine.table.model import Seat
from engine.table.view import TableView

_MARKUP = re.compile(r"[\\*_~`|>#\[\]:]|^[-+]|(?<=\d)\.(?= )")
_LIVE = re.compile(r"(?<=[<@])|(?=/)")  # mentions, timestamps and links break at these places
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")

YOU = "You"

DRAW_RULES = {
    DrawRule.ONE_THEN_PLAY: ("Draw one", "If the drawn card fits, you may play it."),
    DrawRule.ONE_THEN_PASS: ("Draw one, then pass", "A drawn card cannot be played at once."),
    DrawRule.UNTIL_PLAYABLE: ("Draw until playable", "A draw takes cards until one fits."),
}
SWITCHES = {
    "must_play": ("Must play", "No drawing or passing while you can play."),
    "queens_skip": ("Queens skip", "The next player loses their turn."),
    "twos_draw": ("Twos draw two", "The next player stacks another two, or draws them all."),
    "aces_reverse": ("Aces reverse", "The direction of play turns."),
}


def plain(name: str) -> str:
    """A display name that shows as typed: no markup, no ping, no link, no turning of its line."""
    name = _CONTROLS.sub("", name).strip() or "Player"
    text = _LIVE.sub("\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return f"\u2068{text}\u2069"
    return text


def level_name(level: Level) -> str:
    return level.name.title()


def seat_names(seats: Sequence[Seat]) -> list[str]:
    """Safe for markdown, and told apart: a person whose name is taken gets their seat number."""
    levels = [seat.level for seat in seats]
    names = []
    for number, seat in enumerate(seats):
        if seat.level is None:
            names.append(plain(seat.name) if seat.user_id else "Former player")
        elif levels.count(seat.level) == 1:
            names.append(level_name(seat.level))
        else:
            names.append(f"{level_name(seat.level)} {levels[: number + 1].count(seat.level)}")
    taken = [name.casefold() for name in (*names, YOU)]
    return [
        f"{name} (seat {number})" if not seat.level and taken.count(name.casefold()) > 1 else name
        for number, (name, seat) in enumerate(zip(names, seats, strict=True), 1)
    ]


def names_for(table: TableView) -> list[str]:
    names = seat_names(table.seats)
    if table.me is not None:
        names[table.me] = YOU
    return names


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def duration(seconds: int) -> str:
    return count(seconds, "second") if seconds < 120 else count(seconds // 60, "minute")


def moment(at: float) -> str:
    """Discord counts it down by itself, as "in 52 seconds"."""
    return f"<t:{int(at)}:R>"


def house_rules(rules: Rules) -> list[tuple[str, str]]:
    """The name and the meaning of each rule that differs from the standard game."""
    found = [] if rules.draw is DrawRule.ONE_THEN_PLAY else [DRAW_RULES[rules.draw]]
    found += [words for name, words in SWITCHES.items() if getattr(rules, name)]
    if rules.hand_size:
        meaning = "Any size but the standard one makes it practice, which is not recorded."
        found.append((f"{rules.hand_size} cards each", meaning))
    if rules.target:
        meaning = "Cards left count against you. When someone gets there, the lowest total wins."
        found.append((f"Match to {rules.target:,}", meaning))
    return found


def rules_line(rules: Rules) -> str:
    return " · ".join(name for name, _ in house_rules(rules)) or "Standard rules"


def opponents(level: Level, number: int) -> str:
    return level_name(level) if number == 1 else f"{number} × {level_name(level)}"


def game_name(table: TableView) -> str:
    if table.kind.has_board:
        return f"Table in <#{table.channel_id}>"
    level = table.seats[1].level
    assert level
    return f"Solo against {opponents(level, len(table.seats) - 1)}"


def terms(table: TableView) -> str:
    """The rules in force, and whether the deal counts."""
    terms = [rules_line(table.rules)]
    if table.rules.target and table.number:
        terms.append(f"Deal {table.number}")
    if table.practice:
        terms.append("Practice: not recorded")
    elif table.hinted:
        terms.append("Hint taken: a win counts for nothing")
    return " · ".join(terms)


def percent(chance: float) -> str:
    return f"{chance:.0%}"
