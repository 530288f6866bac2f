"""The powers of cards in words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.kit.faces import all_written, any_of
from bot.screens.kit.language import Language, phrase
from engine import Power
from engine.powers import Holder

_MOST_NAMED = 12  # which keeps a name within the 100 characters of a menu's option


class _Words(NamedTuple):
    name: str
    sentence: str  # its gap is for one rank or card, or several joined by "or"


_WORDS = {
    Power.WILD: _Words(phrase("Wild: {rank}"), phrase("The {rank} is wild.")),
    Power.SKIP: _Words(phrase("Skip: {rank}"), phrase("The {rank} skips.")),
    Power.DRAW_ONE: _Words(phrase("Draw one: {rank}"), phrase("The {rank} means draw one.")),
    Power.DRAW_TWO: _Words(phrase("Draw two: {rank}"), phrase("The {rank} means draw two.")),
    Power.DRAW_THREE: _Words(
        phrase("Draw three: {rank}"),
        phrase("The {rank} means draw three."),
    ),
    Power.DRAW_FOUR: _Words(
        phrase("Draw four: {rank}"),
        phrase("The {rank} means draw four."),
    ),
    Power.DRAW_FIVE: _Words(
        phrase("Draw five: {rank}"),
        phrase("The {rank} means draw five."),
    ),
    Power.REVERSE: _Words(phrase("Reverse: {rank}"), phrase("The {rank} reverses.")),
    Power.AGAIN: _Words(phrase("Go again: {rank}"), phrase("The {rank} means go again.")),
    Power.CANCEL: _Words(
        phrase("Cancel a debt: {rank}"),
        phrase("The {rank} cancels a debt."),
    ),
}


def power_name(lang: Language, power: Power, holders: Sequence[Holder]) -> str:
    named = all_written(lang, holders[:_MOST_NAMED]) + " …" * (len(holders) > _MOST_NAMED)
    return lang.say(_WORDS[power].name, rank=named or lang.say("none"))


def power_sentence(lang: Language, power: Power, holders: Sequence[Holder]) -> str:
    return lang.say(_WORDS[power].sentence, rank=any_of(lang, holders))
