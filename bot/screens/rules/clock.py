"""The time for a turn: in words, and as a menu for a lobby and for /settings."""

from collections.abc import Sequence

from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Component, menu, option
from bot.tables.problems import Problem
from engine.table.lobby import SLOW_TURN_SECONDS, TURN_SECONDS
from engine.table.refusal import Refused

IN_A_LOBBY = (*TURN_SECONDS, *SLOW_TURN_SECONDS)


def turn_length(lang: Language, seconds: int) -> str:
    return lang.say("{duration} a turn", duration=lang.duration(seconds))


def clock_menu(
    lang: Language, control: Control, current: int, offered: Sequence[int] = TURN_SECONDS
) -> list[Component]:
    options = [
        option(turn_length(lang, seconds), str(seconds), chosen=seconds == current)
        for seconds in offered
    ]
    return menu(lang.say("Time for a turn"), control, options)


def chosen_seconds(values: Sequence[str], offered: Sequence[int] = TURN_SECONDS) -> int:
    if (chosen := "".join(values)) not in map(str, offered):
        raise Refused(Problem.MALFORMED)
    return int(chosen)
