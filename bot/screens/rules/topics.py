"""What the editor can change. Each topic is one menu: its options, and what choosing them does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from discord import SelectOption

from bot.screens.kit.faces import all_written
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import option
from bot.screens.kit.markup import bold, lines
from bot.screens.rules.length import Players, how_long
from bot.screens.rules.names import DRAW_RULES, STACK_RULES, SWITCHES, hand_size_name, match_name
from bot.screens.rules.powers import power_name
from engine import JOKER, Card, DrawRule, Power, Rank, Rules, StackRule, Suit
from engine.powers import Holder, parse_holder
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

    def explanation(self, lang: Language, rules: Rules) -> str:
        return ""

    def narrower(self, lang: Language, rules: Rules) -> list[SelectOption]:
        """The topics that are reached from this one, each by its name."""
        return []

    @abstractmethod
    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        """Those that the rules have are marked as chosen."""

    @abstractmethod
    def changes(self, values: Sequence[str]) -> list[Change]:
        """Each is made or refused by itself. The values are those of some of the options."""


class _Holders(Topic):
    """Which of the `offered` ranks or cards have a power. Any others that have it keep it."""

    title = phrase("Choose single cards")

    def __init__(self, name: str, power: Power, offered: Sequence[Holder]) -> None:
        self.name, self.power, self.offered = name, power, offered
        self.several = power is not Power.WILD

    def applies_to(self, rules: Rules) -> bool:
        return not rules.countdown

    def explanation(self, lang: Language, rules: Rules) -> str:
        now = power_name(lang, self.power, rules.powers.holders(self.power))
        how = lang.say(
            "Tick those of {cards} that are to do this.", cards=all_written(lang, self.offered)
        )
        return lines(bold(now), how)

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        current = rules.powers.holders(self.power)
        return [
            option(power_name(lang, self.power, [holder]), str(holder), chosen=holder in current)
            for holder in self.offered
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        def change(rules: Rules) -> Rules:
            kept = (it for it in rules.powers.holders(self.power) if it not in self.offered)
            return rules.with_power(self.power, *kept, *map(parse_holder, values))

        return [change]


class SpecialCard(_Holders):
    """Whole ranks, and the joker. All the cards would not fit a menu, so each rank has its own."""

    title = phrase("Choose ranks")

    def __init__(self, power: Power) -> None:
        super().__init__(power.value, power, [*Rank, JOKER] if power.draws else [*Rank])
        self.single_cards = [
            _Holders(f"{power.value}-{rank}", power, [Card(suit, rank) for suit in Suit])
            for rank in (Rank if self.several else ())
        ]

    def explanation(self, lang: Language, rules: Rules) -> str:
        now = power_name(lang, self.power, rules.powers.holders(self.power))
        how = lang.say("Tick whole ranks in the first menu. The second leads to single cards.")
        return lines(bold(now), how if self.several else None)

    def narrower(self, lang: Language, rules: Rules) -> list[SelectOption]:
        def entry(topic: _Holders) -> SelectOption:
            given = [card for card in rules.powers.holders(self.power) if card in topic.offered]
            now = power_name(lang, self.power, given) if given else ""
            return option(
                lang.say("Pick among {cards}", cards=all_written(lang, topic.offered)),
                topic.name,
                now,
            )

        return [entry(topic) for topic in self.single_cards]


class Drawing(Topic):
    name, title = "draw", phrase("Drawing")

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        return [
            option(lang.say(name), rule.value, lang.say(meaning), chosen=rule is rules.draw)
            for rule, (name, meaning) in DRAW_RULES.items()
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        return [partial(replace, draw=DrawRule(values[0]))]


class Stacking(Topic):
    name, title = "stack", phrase("Stacking")

    def applies_to(self, rules: Rules) -> bool:
        has_debts = any(power.draws for power, _ in rules.powers.given)
        return has_debts or rules.stack is not STANDARD.stack

    def explanation(self, lang: Language, rules: Rules) -> str:
        return lang.say("A draw card leaves the next player with a debt of cards to draw.")

    def options(self, lang: Language, rules: Rules, players: Players) -> list[SelectOption]:
        return [
            option(lang.say(name), rule.value, lang.say(meaning), chosen=rule is rules.stack)
            for rule, (name, meaning) in STACK_RULES.items()
        ]

    def changes(self, values: Sequence[str]) -> list[Change]:
        return [partial(replace, stack=StackRule(values[0]))]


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
        practice = lang.say("Practice: no points")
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
STACKING = Stacking()
OTHER_TOPICS = (Drawing(), STACKING, HouseRules(), HandSize(), LENGTH)
_SINGLE_CARDS = (topic for special in SPECIAL_CARDS for topic in special.single_cards)
TOPICS: dict[str, Topic] = {
    topic.name: topic for topic in (*SPECIAL_CARDS, *_SINGLE_CARDS, *OTHER_TOPICS)
}


def typed_target(lang: Language, typed: str) -> int | None:
    """It may have separators between thousands, and a word such as "points" after it."""
    found = _NUMBER_AND_UNIT.fullmatch(typed)
    if found is None:
        return None
    n = int(re.sub(r"\D", "", found[1]))
    own_words = lang.plural("{n} point", "{n} points", n).casefold().split()
    in_points = found[2].casefold() in ("", "point", "points", "pts", *own_words)
    return n if in_points and n in TARGETS else None
