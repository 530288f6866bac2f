"""What the editor can change. Each topic is one menu: its options, and what choosing them does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from discord import SelectOption

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import option
from bot.screens.rules.length import Players, how_long
from bot.screens.rules.names import DRAW_RULES, SWITCHES, hand_size_name, match_name, power_name
from engine import DrawRule, Power, Rank, Rules
from engine.rules import COUNTDOWNS, HAND_SIZES, MATCH_DEALS, STANDARD, TARGETS

Change = Callable[[Rules], Rules]  # it may raise `Contradiction`

_NONE = "none"
_ROUND_TARGETS = (50, 100, 150, 200, 300, 500, 1000)
_NUMBER_AND_UNIT = re.compile(r"\+?(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)\s*([^\W\d]*)")


class Topic(ABC):
    name: str  # in the ids of controls
    title: str
    several = False  # whether any number of its options can be chosen

    def applies_to(self, rules: Rules) -> bool:
        return True

    @abstractmethod
    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        """Those that the rules have are marked as chosen."""

    @abstractmethod
    def changes(self, values: Sequence[str]) -> list[Change]:
        """Each is made or refused by itself. The values are those of some of the options."""


class SpecialCard(Topic):
    title = phrase("Special cards")

    def __init__(self, power: Power) -> None:
        self.name, self.power = power.value, power

    def applies_to(self, rules: Rules) -> bool:
        return not rules.countdown

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        current = rules.rank_with(self.power)
        return [
            option(power_name(lang, self.power, rank), str(rank or _NONE), chosen=rank is current)
            for rank in ([*Rank] if self.power is Power.WILD else [None, *Rank])
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        rank = None if values[0] == _NONE else Rank.parse(values[0])
        return [lambda rules: rules.with_power(self.power, rank)]


class Drawing(Topic):
    name, title = "draw", phrase("Drawing")

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        return [
            option(lang.say(name), rule.value, lang.say(meaning), chosen=rule is rules.draw)
            for rule, (name, meaning) in DRAW_RULES.items()
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        return [partial(replace, draw=DrawRule(values[0]))]


class HouseRules(Topic):
    name, title, several = "house", phrase("House rules"), True

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        return [
            option(lang.say(name), field, lang.say(meaning), chosen=getattr(rules, field))
            for field, (name, meaning) in SWITCHES.items()
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        return [partial(replace, **{field: field in values}) for field in SWITCHES]


class HandSize(Topic):
    name, title = "hand", phrase("Hand size")

    def applies_to(self, rules: Rules) -> bool:
        return not rules.countdown

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        practice = lang.say("Practice: not recorded")
        return [
            option(
                hand_size_name(lang, size),
                str(size or _NONE),
                practice if Rules(hand_size=size).is_practice(players.seats) else "",
                chosen=size == rules.hand_size,
            )
            for size in (None, *HAND_SIZES)
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        return [partial(replace, hand_size=None if values[0] == _NONE else int(values[0]))]


class Length(Topic):
    """Each value is the notation of rules that have only that length."""

    name, title = "length", phrase("Length")

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        if rules.countdown:
            lengths = [Rules(countdown=count) for count in COUNTDOWNS]
        else:
            targets = sorted({*_ROUND_TARGETS, rules.target or _ROUND_TARGETS[0]})
            lengths = [
                STANDARD,
                *(Rules(deals=n) for n in MATCH_DEALS),
                *(Rules(target=n) for n in targets),
            ]
        current = Rules(target=rules.target, deals=rules.deals, countdown=rules.countdown)
        return [
            option(match_name(lang, n), n.notation, how_long(lang, n, players), chosen=n == current)
            for n in lengths
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        length = Rules.parse(values[0])
        if length.countdown:
            return [partial(replace, countdown=length.countdown)]
        return [partial(replace, target=length.target, deals=length.deals)]


LENGTH = Length()
SPECIAL_CARDS = tuple(SpecialCard(power) for power in Power)
OTHER_TOPICS = (Drawing(), HouseRules(), HandSize(), LENGTH)
TOPICS: dict[str, Topic] = {topic.name: topic for topic in (*SPECIAL_CARDS, *OTHER_TOPICS)}


def typed_target(lang: Language, typed: str) -> int | None:
    """It may have separators between thousands, and a word such as "points" after it."""
    found = _NUMBER_AND_UNIT.fullmatch(typed)
    if found is None:
        return None
    n = int(re.sub(r"\D", "", found[1]))
    own_words = lang.plural("{n} point", "{n} points", n).casefold().split()
    in_points = found[2].casefold() in ("", "point", "points", "pts", *own_words)
    return n if in_points and n in TARGETS else None
