"""Reasons for a refusal that have nothing to do with the rules of the game or the table."""

from enum import Enum, auto


class Problem(Enum):
    MALFORMED = auto()
    NO_SUCH_GAME = auto()
    DAMAGED = auto()
    NO_GAME = auto()
    NO_TABLE = auto()
    NOT_OVERDUE = auto()
    NO_THREADS_HERE = auto()
    NO_THREADS_IN_DEMO = auto()
    MISSING_PERMISSIONS = auto()
    MAY_NOT_WRITE = auto()
    NOT_IN_PRIVATE_THREAD = auto()
    CANNOT_POST_THERE = auto()
    NEEDS_THE_BOT = auto()
    BOARD_WOULD_BE_PRIVATE = auto()
    LIVE_TABLE_HERE = auto()
    TOO_MANY_SLOW_GAMES = auto()
    SOMEONE_ELSES_BUTTON = auto()
    BOTS_DO_NOT_PLAY = auto()
    NOT_A_MEMBER = auto()
    TAKES_NO_CHALLENGES = auto()
    ALREADY_CHALLENGED = auto()
    CHALLENGED_BY_THEM = auto()
    CHALLENGED_TOO_SOON = auto()
    NO_INVITING_ONESELF = auto()
    NO_INVITING_EVERYONE = auto()
    ROLE_NOT_MENTIONABLE = auto()
    ALREADY_INVITED = auto()
    INVITATION_FAILED = auto()
    TIME_MISSING = auto()
    TIME_UNREADABLE = auto()
    TIME_HAS_PASSED = auto()
    NO_TRY = auto()
    ALREADY_SHARED = auto()
    SHARING_FAILED = auto()
    DAILY_IS_SECRET = auto()
    THREAD_FAILED = auto()
    THREAD_TOO_SOON = auto()
    NOTHING_TO_REVIEW = auto()
    REVIEW_UNDER_WAY = auto()
    NEEDS_MANAGE_MESSAGES = auto()
    NEEDS_MANAGE_SERVER = auto()
    DRAFT_GONE = auto()
    NO_OWN_RULES = auto()
    CANNOT_POST_DAILY = auto()
    NO_SUCH_ZONE = auto()
    TOO_SLOW = auto()
    NOT_SHOWN = auto()

    # These two promise that nothing changed. Use them only for a single action that failed.
    ACTION_NOT_STORED = auto()
    ACTION_FAILED = auto()
    # These two promise nothing, since part of what was asked for may have been done.
    STORAGE = auto()
    FAULT = auto()


class ActionFailed(Exception):
    """A fault of ours stopped an action before it was stored. The fault is the `__cause__`."""
