"""The form of the commonest house rules. They go on top of whatever set has been chosen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from discord import CheckboxGroupOption, RadioGroupOption, ui

from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import BLUE, Accent, Screen, button, screen
from bot.screens.kit.markup import lines
from bot.screens.kit.names import plain
from bot.screens.rules.names import DRAW_RULES, SWITCHES, contradiction, match_name
from bot.tables.problems import Problem
from engine import Contradiction, DrawRule, Rules
from engine.rules import HAND_SIZES, TARGETS, USUAL_TARGET
from engine.table.lobby import TURN_SECONDS, USUAL_TURN_SECONDS
from engine.table.refusal import Refused

_MATCH = "match"
_SWITCHES = ("must_play", "queens_skip", "twos_draw", "aces_reverse")
_NUMBER_AND_UNIT = re.compile(r"\+?(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)\s*([^\W\d]*)")
_BAD_TARGET = phrase(
    "The match target must be a whole number from {least} to {most}, not “{typed}”."
)
_BAD_HAND_SIZE = phrase(
    "The hand size must be a whole number from {least} to {most}, not “{typed}”."
)


@dataclass(frozen=True, slots=True)
class Filled:
    """Whatever could be read. With `problems` it is only good for opening the form again."""

    rules: Rules
    turn_seconds: int
    problems: tuple[str, ...]


def form(lang: Language, control: Control, rules: Rules, turn_seconds: int | None) -> ui.Modal:
    """Without `turn_seconds` it does not ask for a turn's length."""
    draws = [
        RadioGroupOption(
            label=lang.say(name),
            value=rule.value,
            description=lang.say(meaning),
            default=rule is rules.draw,
        )
        for rule, (name, meaning) in DRAW_RULES.items()
    ]
    switches = [
        CheckboxGroupOption(
            label=lang.say(name),
            value=field,
            description=lang.say(meaning),
            default=getattr(rules, field),
        )
        for field in _SWITCHES
        for name, meaning in [SWITCHES[field]]
    ]
    usual = rules.target == USUAL_TARGET
    switches.append(
        CheckboxGroupOption(
            label=match_name(lang, Rules(target=USUAL_TARGET)),
            value=_MATCH,
            description=lang.say("Several deals; the lowest penalty total wins."),
            default=usual,
        )
    )
    modal = ui.Modal(title=lang.say("House rules"), custom_id=control.id)

    def ask(text: str, component: ui.Item[Any], description: str | None = None) -> None:
        modal.add_item(ui.Label(text=text, component=component, description=description))

    def number(name: str, value: int | None) -> ui.Item[Any]:
        default = str(value) if value else None
        return ui.TextInput(custom_id=name, default=default, required=False, max_length=20)

    ask(lang.say("Drawing"), ui.RadioGroup(custom_id="draw", options=draws))
    ask(
        lang.say("House rules"),
        ui.CheckboxGroup(
            custom_id="switches",
            options=switches,
            required=False,
            min_values=0,
            max_values=len(switches),
        ),
    )
    ask(
        lang.say("Match target"),
        number("target", None if usual else rules.target),
        lang.say("{least} to {most}, for a match of another length.", **_span(TARGETS)),
    )
    ask(
        lang.say("Hand size"),
        number("hand_size", rules.hand_size),
        lang.say(
            "{least} to {most}, or blank for standard. A change is practice.", **_span(HAND_SIZES)
        ),
    )
    if turn_seconds:
        lengths = [
            RadioGroupOption(label=lang.duration(n), value=str(n), default=n == turn_seconds)
            for n in TURN_SECONDS
        ]
        ask(lang.say("Time for a turn"), ui.RadioGroup(custom_id="clock", options=lengths))
    modal.stop()  # as with screens, the submission is routed by its id
    return modal


def read(lang: Language, components: list[Any], rules: Rules) -> Filled:
    """Applies a submitted form to the `rules` that it was opened with, one answer at a time."""
    answers = dict(_answers(components))
    problems = []

    def number(name: str, allowed: range, complaint: str) -> int | None:
        typed = (answers.get(name) or "").strip()
        if not typed:
            return None
        if (value := _whole_number(lang, typed)) in allowed:
            return value
        problems.append(lang.say(complaint, typed=plain(typed), **_span(allowed)))
        return None

    ticked = answers.get("switches") or []
    target = number("target", TARGETS, _BAD_TARGET)
    if _MATCH in ticked and target not in (None, USUAL_TARGET):
        problems.append(
            lang.say(
                "You ticked a match to {usual} and typed {typed}. Please give only one target.",
                usual=USUAL_TARGET,
                typed=target,
            )
        )
    try:
        seconds = TURN_SECONDS[TURN_SECONDS.index(int(answers.get("clock") or USUAL_TURN_SECONDS))]
        wanted: dict[str, Any] = {
            "draw": DrawRule(answers.get("draw") or DrawRule.ONE_THEN_PLAY),
            "hand_size": number("hand_size", HAND_SIZES, _BAD_HAND_SIZE),
            "target": target or (USUAL_TARGET if _MATCH in ticked else None),
            **{field: field in ticked for field in _SWITCHES},
        }
    except ValueError:
        raise Refused(Problem.MALFORMED) from None
    if wanted["target"]:
        rules = replace(rules, deals=None)
    for field, value in wanted.items():
        try:
            rules = replace(rules, **{field: value})
        except Contradiction as error:
            problems.append(contradiction(lang, error))
    return Filled(rules, seconds, tuple(dict.fromkeys(problems)))


def not_accepted(lang: Language, problems: tuple[str, ...], reopen: Control) -> Screen:
    back = button(lang.say("Back to the form"), reopen, BLUE)
    return screen(Accent.ALERT, lines(*problems), [back])


def _whole_number(lang: Language, typed: str) -> int | None:
    """It may have separators between thousands, and a word such as "points" after it."""
    found = _NUMBER_AND_UNIT.fullmatch(typed)
    if found is None:
        return None
    n = int(re.sub(r"\D", "", found[1]))
    own = lang.plural("{n} point", "{n} points", n), lang.plural("{n} card", "{n} cards", n)
    units = ["", "point", "points", "pts", "card", "cards", *" ".join(own).casefold().split()]
    return n if found[2].casefold() in units else None


def _span(allowed: range) -> dict[str, int]:
    return {"least": allowed[0], "most": allowed[-1]}


def _answers(components: list[Any]) -> Iterator[tuple[str, Any]]:
    for labelled in components:
        field = labelled["component"]
        yield field["custom_id"], field.get("values", field.get("value"))
