"""The error for rules that cannot hold together."""

from enum import Enum

from engine.cards import Rank
from engine.powers import Power


class Cause(Enum):
    """Each value is the message for logs and the command line. Screens word their own."""

    NO_WILD = "one rank must be wild"
    SHARED_RANK = "a rank cannot have two powers"
    MISSING_RANK = "the short deck has no such rank"
    TARGET_AND_DEALS = "a match has a target or a number of deals, not both"
    COUNTDOWN_COMBINED = "countdown combines only with a draw rule and must_play"


class Contradiction(ValueError):
    """`rank` and `powers` are those at fault, where the cause involves any."""

    def __init__(
        self, cause: Cause, rank: Rank | None = None, powers: tuple[Power, ...] = ()
    ) -> None:
        super().__init__(cause, rank, powers)
        self.cause = cause
        self.rank = rank
        self.powers = powers

    def __str__(self) -> str:
        if self.rank is None:
            return self.cause.value
        words = ", ".join(f"{power.value}={self.rank}" for power in self.powers)
        return f"{self.cause.value} ({words})"
