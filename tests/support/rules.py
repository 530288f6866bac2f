from itertools import product

from engine import DrawRule, Rules
from engine.rules import SWITCHES

EVERY_COMBINATION = [
    Rules(draw, **dict(zip(SWITCHES, chosen, strict=True)))
    for draw in DrawRule
    for chosen in product((False, True), repeat=len(SWITCHES))
]
