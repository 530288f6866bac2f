"""The one form for house rules: in a lobby, for /solo, and for a server's defaults."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from discord import CheckboxGroupOption, RadioGroupOption, ui

from bot.screens import words
from bot.screens.controls import Control
from bot.screens.layout import BLUE, Accent, Screen, button, lines, screen
from bot.tables.problems import Problem
from engine import DrawRule, Rules
from engine.rules import HAND_SIZES, TARGETS, USUAL_TARGET
from engine.table.lobby import TURN_SECONDS, USUAL_TURN_SECONDS
from engine.table.refusal import Refused

_MATCH = "match"
_WHOLE_NUMBER = re.compile(
    r"\+?(\d+|\d{1,3}(?:[,.'’\s]\d{3})+)(?:\s*(?:points?|pts|cards?))?", re.I
)


@dataclass(frozen=True, slots=True)
class Filled:
    """Whatever could be read. With `problems` it is only good for opening the form again."""

    rules: Rules
    turn_seconds: int
    problems: tuple[str, ...]


def form(control: Control, rules: Rules, turn_seconds: int | None) -> ui.Modal:
    """Without `turn_seconds` it does not ask for a turn's length."""
    draws = [
        RadioGroupOption(
            label=name, value=rule.value, description=meaning, default=rule is rules.draw
        )
        for rule, (name, meaning) in words.DRAW_RULES.items()
    ]
    switches = [
        CheckboxGroupOption(label=name, value=key, description=meaning, default=getattr(rules, key))
        for key, (name, meaning) in words.SWITCHES.items()
    ]
    usual = rules.target == USUAL_TARGET
    switches.append(
        CheckboxGroupOption(
            label=f"Match to {USUAL_TARGET}",
            value=_MATCH,
            description="Several deals; the lowest penalty total wins.",
            default=usual,
        )
    )
    modal = ui.Modal(title="House rules", custom_id=control.id)

    def ask(text: str, component: ui.Item[Any], description: str | None = None) -> None:
        modal.add_item(ui.Label(text=text, component=component, description=description))

    def number(name: str, value: int | None) -> ui.Item[Any]:
        default = str(value) if value else None
        return ui.TextInput(custom_id=name, default=default, required=False, max_length=20)

    ask("Drawing", ui.RadioGroup(custom_id="draw", options=draws))
    ask(
        "House rules",
        ui.CheckboxGroup(
            custom_id="switches",
            options=switches,
            required=False,
            min_values=0,
            max_values=len(switches),
        ),
    )
    ask(
        "Match target",
        number("target", None if usual else rules.target),
        f"{_span(TARGETS)}, for a match of another length.",
    )
    ask(
        "Hand size",
        number("hand_size", rules.hand_size),
        f"{_span(HAND_SIZES)}, or blank for standard. A changed size is practice.",
    )
    if turn_seconds:
        clocks = [
            RadioGroupOption(label=words.duration(n), value=str(n), default=n == turn_seconds)
            for n in TURN_SECONDS
        ]
        ask("Time for a turn", ui.RadioGroup(custom_id="clock", options=clocks))
    modal.stop()  # as with screens, the submission is routed by its id
    return modal


def read(components: list[Any]) -> Filled:
    """Reads a submitted form."""
    answers = dict(_answers(components))
    problems = []

    def number(name: str, what: str, allowed: range) -> int | None:
        typed = (answers.get(name) or "").strip()
        if not typed:
            return None
        found = _WHOLE_NUMBER.fullmatch(typed)
        if found and (value := int(re.sub(r"\D", "", found[1]))) in allowed:
            return value
        problems.append(
            f"The {what} must be a whole number from {_span(allowed)}, not “{words.plain(typed)}”."
        )
        return None

    switches = answers.get("switches") or []
    target = number("target", "match target", TARGETS)
    try:
        rules = Rules(
            draw=DrawRule(answers.get("draw") or DrawRule.ONE_THEN_PLAY),
            hand_size=number("hand_size", "hand size", HAND_SIZES),
            target=target or (USUAL_TARGET if _MATCH in switches else None),
            **{key: key in switches for key in words.SWITCHES},
        )
        seconds = TURN_SECONDS[TURN_SECONDS.index(int(answers.get("clock") or USUAL_TURN_SECONDS))]
    except ValueError:
        raise Refused(Problem.MALFORMED) from None
    return Filled(rules, seconds, tuple(problems))


def not_accepted(problems: tuple[str, ...], reopen: Control) -> Screen:
    return screen(Accent.ALERT, lines(*problems), [button("Back to the form", reopen, BLUE)])


def _span(allowed: range) -> str:
    return f"{allowed[0]} to {allowed[-1]:,}"


def _answers(components: list[Any]) -> Iterator[tuple[str, Any]]:
    for labelled in components:
        field = labelled["component"]
        yield field["custom_id"], field.get("values", field.get("value"))
