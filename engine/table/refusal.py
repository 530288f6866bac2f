"""Why something that a person asked for was not done. bot/screens has the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Reason(Enum):
    """What the rules of the game or of the table forbid."""

    GAME_OVER = auto()
    NOT_SEATED = auto()
    STILL_WAITING = auto()
    STALE = auto()
    OUT_OF_DATE = auto()
    NOT_YOUR_TURN = auto()
    OWN_TURN = auto()
    HAS_LEFT = auto()
    NO_SUCH_CARD = auto()
    DOES_NOT_FIT = auto()
    ONLY_THE_DRAWN_CARD = auto()
    SPECIAL_GOES_ALONE = auto()
    ONLY_THE_SAME_RANK = auto()
    NOT_THE_NAMED_SUIT = auto()
    CARDS_OWED = auto()
    NO_TIME_TO_CALL = auto()
    HAS_CALLED = auto()
    MUST_PLAY = auto()
    MUST_DRAW = auto()
    NOTHING_TO_DRAW = auto()
    SOLO_ONLY = auto()
    SHARED_ONLY = auto()
    TABLE_FULL = auto()
    TOO_LATE_TO_JOIN = auto()
    ALREADY_STARTED = auto()
    ALONE = auto()
    NOT_HOST = auto()
    SEAT_GONE = auto()
    HANDS_TOO_BIG = auto()
    TOO_MANY_SEATS = auto()
    NOT_BETWEEN_DEALS = auto()
    DEAL_NOT_OVER = auto()
    SLOW_IS_ONE_DEAL = auto()
    TOO_MANY_FOR_SLOW = auto()
    NOT_CHALLENGED = auto()
    OWN_CHALLENGE = auto()
    OPPONENT_GONE = auto()


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Enum  # a `Reason`, or one of the bot's own that has nothing to do with the game
    details: Mapping[str, object] = field(default_factory=dict)  # for the gaps in its sentence


class Refused(Exception):
    """Raised wherever a request turns out to be refused, and caught only where it is shown.

    Nothing of the request has been done: on its way out, it rolls any transaction back.
    """

    def __init__(self, reason: Enum, **details: object) -> None:
        super().__init__(reason.name)
        self.refusal = Refusal(reason, details)
