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
    without: str
    sentence: str  # its gap is for one rank or card, or several joined by "or"


_WORDS = {
    Power.WILD: _Words(
        phrase("Wild: {rank}"), phrase("No wild card"), phrase("The {rank} is wild.")
    ),
    Power.SKIP: _Words(phrase("Skip: {rank}"), phrase("No skip card"), phrase("The {rank} skips.")),
    Power.DRAW_ONE: _Words(
        phrase("Draw one: {rank}"), phrase("No draw-one card"), phrase("The {rank} means draw one.")
    ),
    Power.DRAW_TWO: _Words(
        phrase("Draw two: {rank}"), phrase("No draw-two card"), phrase("The {rank} means draw two.")
    ),
    Power.DRAW_THREE: _Words(
        phrase("Draw three: {rank}"),
        phrase("No draw-three card"),
        phrase("The {rank} means draw three."),
    ),
    Power.DRAW_FOUR: _Words(
        phrase("Draw four: {rank}"),
        phrase("No draw-four card"),
        phrase("The {rank} means draw four."),
    ),
    Power.DRAW_FIVE: _Words(
        phrase("Draw five: {rank}"),
        phrase("No draw-five card"),
        phrase("The {rank} means draw five."),
    ),
    Power.REVERSE: _Words(
        phrase("Reverse: {rank}"), phrase("No reverse card"), phrase("The {rank} reverses.")
    ),
    Power.AGAIN: _Words(
        phrase("Go again: {rank}"), phrase("No go-again card"), phrase("The {rank} means go again.")
    ),
    Power.CANCEL: _Words(
        phrase("Cancel a debt: {rank}"),
        phrase("No card that cancels a debt"),
        phrase("The {rank} cancels a debt."),
    ),
}


def power_name(lang: Language, power: Power, holders: Sequence[Holder]) -> str:
    if not holders:
        return lang.say(_WORDS[power].without)
    named = all_written(lang, holders[:_MOST_NAMED]) + " …" * (len(holders) > _MOST_NAMED)
    return lang.say(_WORDS[power].name, rank=named)


def power_sentence(lang: Language, power: Power, holders: Sequence[Holder]) -> str:
    return lang.say(_WORDS[power].sentence, rank=any_of(lang, holders))
