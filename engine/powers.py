"""The special things that a rank can do. `Rules` says which rank does which."""

from enum import Enum


class Power(Enum):
    """Each value is the power's word in the notation of rules, as in `draw2=7`."""

    WILD = "wild"
    SKIP = "skip"
    DRAW_TWO = "draw2"
    REVERSE = "reverse"
