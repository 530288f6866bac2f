from itertools import product

from engine import DrawRule, Rules

EVERY_COMBINATION = [
    Rules(draw, *switches) for draw in DrawRule for switches in product((False, True), repeat=4)
]
