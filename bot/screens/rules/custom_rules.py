"""Choosing rules from menus: a named set in one step, or each rule of a household's own game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from discord import SelectOption

from bot.screens.kit import controls
from bot.screens.kit.controls import RulesPart
from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import GREEN, Accent, Component, Screen, button, menu, option, screen
from bot.screens.kit.markup import heading, lines
from bot.screens.rules.names import (
    DRAW_RULES,
    SETS,
    SWITCHES,
    hand_size_name,
    match_name,
    power_name,
    rules_line,
)
from engine import Contradiction, DrawRule, Power, Rank, Rules, RuleSet
from engine.rules import COUNTDOWNS, HAND_SIZES, MATCH_DEALS, STANDARD
from engine.table.lobby import switched_to

CUSTOM = "custom"  # the last option of `set_menu`

_NONE = "none"
_POWERS = {RulesPart(power.value): power for power in Power}
_EXTRAS = ("short", "call", "must_play")
_TARGETS = (50, 100, 150, 200, 300, 500, 1000)


def set_menu(lang: Language, control: Control) -> list[Component]:
    custom = option(
        lang.say("Custom rules…"), CUSTOM, lang.say("Choose each card's power yourself.")
    )
    return menu(lang.say("Choose the game"), control, [*_set_options(lang), custom])


def editor(
    lang: Language, rules: Rules, draft_id: int, apply: Control, nonce: int, refusal: str = ""
) -> Screen:
    def row(part: RulesPart, options: Sequence[SelectOption]) -> list[Component]:
        control = controls.EditRules(draft_id, part, nonce)
        if part is RulesPart.EXTRAS:
            return menu(lang.say("No other house rules"), control, options, several=True)
        return menu(lang.say("Start from a set"), control, options)

    draws = [
        option(lang.say(name), rule.value, lang.say(meaning), chosen=rule is rules.draw)
        for rule, (name, meaning) in DRAW_RULES.items()
    ]
    extras = [
        option(lang.say(name), field, lang.say(meaning), chosen=getattr(rules, field))
        for field in _EXTRAS
        for name, meaning in [SWITCHES[field]]
    ]
    sizes = [
        option(hand_size_name(lang, size), str(size or _NONE), chosen=size == rules.hand_size)
        for size in (None, *HAND_SIZES)
    ]
    powers = [row(part, _rank_options(lang, rules, power)) for part, power in _POWERS.items()]
    return screen(
        Accent.ALERT if refusal else Accent.WAIT,
        lines(heading(lang.say("Custom rules")), rules_line(lang, rules)),
        row(RulesPart.SET, _set_options(lang)),
        *([] if rules.countdown else [*powers, row(RulesPart.HAND_SIZE, sizes)]),
        row(RulesPart.EXTRAS, extras),
        row(RulesPart.DRAW, draws),
        row(RulesPart.LENGTH, _length_options(lang, rules)),
        refusal and f"🚫 {refusal}",
        [
            button(lang.say("Use these rules"), apply, GREEN),
            button(lang.say("Cancel"), controls.Cancel()),
        ],
    )


def edited(
    rules: Rules, part: RulesPart, values: Sequence[str]
) -> tuple[Rules, Contradiction | None]:
    """The rules with each choice that can hold, and why one cannot, if that is so.

    Raises ValueError for a value that the menu does not have.
    """
    changes: list[Callable[[Rules], Rules]] = [partial(_with_choice, part=part, values=values)]
    if part is RulesPart.EXTRAS:
        changes = [partial(replace, **{field: field in values}) for field in _EXTRAS]
    refused = None
    for change in changes:
        try:
            rules = change(rules)
        except Contradiction as error:
            refused = error
    return rules, refused


def _with_choice(rules: Rules, part: RulesPart, values: Sequence[str]) -> Rules:
    [value] = values
    match part:
        case RulesPart.SET:
            return switched_to(RuleSet(value), rules)
        case RulesPart.DRAW:
            return replace(rules, draw=DrawRule(value))
        case RulesPart.HAND_SIZE:
            return replace(rules, hand_size=None if value == _NONE else int(value))
        case RulesPart.LENGTH:
            length = Rules.parse(value)
            countdown = length.countdown or rules.countdown
            return replace(rules, target=length.target, deals=length.deals, countdown=countdown)
    return rules.with_power(_POWERS[part], None if value == _NONE else Rank.parse(value))


def _set_options(lang: Language) -> list[SelectOption]:
    return [
        option(lang.say(name), rule_set.value, lang.say(meaning))
        for rule_set, (name, meaning) in SETS.items()
    ]


def _rank_options(lang: Language, rules: Rules, power: Power) -> list[SelectOption]:
    ranks = [*Rank] if power is Power.WILD else [None, *Rank]
    return [
        option(
            power_name(lang, power, rank), str(rank or _NONE), chosen=rank is rules.rank_with(power)
        )
        for rank in ranks
    ]


def _length_options(lang: Language, rules: Rules) -> list[SelectOption]:
    """Each value is the notation of rules that have only that length."""
    current = Rules(target=rules.target, deals=rules.deals, countdown=rules.countdown)
    if rules.countdown:
        lengths = [Rules(countdown=count) for count in COUNTDOWNS]
    else:
        targets = sorted({*_TARGETS, rules.target or _TARGETS[0]})
        lengths = [
            STANDARD,
            *(Rules(deals=n) for n in MATCH_DEALS),
            *(Rules(target=n) for n in targets),
        ]
    return [option(match_name(lang, n), n.notation, chosen=n == current) for n in lengths]
