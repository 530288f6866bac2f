"""The rules under which Master's chance to win is fit to show.

They are those for which `python -m tools.train calibration` has found the forecast within five
points of the outcome. Measure them again after training; docs/computer-players.md has the figures.
"""

from dataclasses import replace

from engine.rules import FULL_COUNTDOWN, Rules, RuleSet

_HOUSE_RULES = ("pass", "until", "must_play", "queens_skip", "twos_draw", "aces_reverse")
CALIBRATED = {*(rule_set.rules for rule_set in RuleSet), *map(Rules.parse, _HOUSE_RULES)}


def is_calibrated(rules: Rules, seats: int) -> bool:
    """The length of a match makes no difference, since the forecast is for one deal."""
    if rules.countdown:
        return replace(rules, countdown=FULL_COUNTDOWN) in CALIBRATED
    return rules.each_deal(seats) in CALIBRATED
