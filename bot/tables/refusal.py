"""Why something that a person asked for was not done. The wording is in bot/screens."""

from enum import Enum, auto


class Reason(Enum):
    MALFORMED = auto()
    NO_SUCH_GAME = auto()
    DAMAGED = auto()
    NO_GAME = auto()
    GAME_OVER = auto()
    NOT_SEATED = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    HAS_LEFT = auto()
    DOES_NOT_FIT = auto()
    ONLY_THE_DRAWN_CARD = auto()
    ONLY_A_TWO = auto()
    MUST_PLAY = auto()
    MUST_DRAW = auto()
    NOTHING_TO_DRAW = auto()
    SOLO_ONLY = auto()
    SERVERS_ONLY = auto()
    NO_TABLE = auto()
    TABLE_FULL = auto()
    TOO_LATE_TO_JOIN = auto()
    ALREADY_STARTED = auto()
    ALONE = auto()
    NOT_HOST = auto()
    SEAT_GONE = auto()
    HANDS_TOO_BIG = auto()
    NOT_BETWEEN_DEALS = auto()
    NO_THREADS_HERE = auto()
    THREAD_FAILED = auto()
    NOTHING_TO_REVIEW = auto()
    DEAL_NOT_OVER = auto()
    NEEDS_MANAGE_MESSAGES = auto()
    NEEDS_MANAGE_SERVER = auto()
    CONFIRMATION_EXPIRED = auto()
    TOO_SLOW = auto()
    STORAGE = auto()
    NOT_SHOWN = auto()
    FAULT = auto()


class Refused(Exception):
    """Nothing was changed. `details` fill the gaps in the reason's sentence."""

    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.details = details
