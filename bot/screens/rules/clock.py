"""The menu of the time for a turn, in a lobby and in /settings."""

from collections.abc import Sequence

from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Component, menu, option
from bot.tables.problems import Problem
from engine.table.lobby import TURN_SECONDS
from engine.table.refusal import Refused


def clock_menu(lang: Language, control: Control, current: int) -> list[Component]:
    options = [
        option(
            lang.say("{duration} a turn", duration=lang.duration(seconds)),
            str(seconds),
            chosen=seconds == current,
        )
        for seconds in TURN_SECONDS
    ]
    return menu(lang.say("Time for a turn"), control, options)


def chosen_seconds(values: Sequence[str]) -> int:
    if (chosen := "".join(values)) not in map(str, TURN_SECONDS):
        raise Refused(Problem.MALFORMED)
    return int(chosen)
