"""The `custom_id` of every control: an action and its arguments, joined by colons.

Ids come back as untrusted input. They name places in a hand, never cards, and never who pressed.
Old messages keep theirs for ever, so an action's arguments cannot change.
"""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Any

from bot.tables.lobby import CLOCKS, SOLO_OPPONENTS
from bot.tables.refusal import Reason, Refused
from db.rankings import Board
from db.totals import Period
from engine import Rules, Suit
from engine.ai import Level


class Action(StrEnum):
    PLAY = auto()
    NAME_SUIT = auto()
    DRAW = auto()
    PASS = auto()
    HINT = auto()
    TAKE_HINT = auto()
    PAGE = auto()
    BACK = auto()
    HAND = auto()
    ASK_LEAVE = auto()
    LEAVE = auto()
    NEXT_DEAL = auto()
    FINISH_MATCH = auto()
    AGAIN = auto()
    REVIEW = auto()
    SWAP = auto()
    SOLO_FORM = auto()
    JOIN = auto()
    STAND_UP = auto()
    LEVELS = auto()
    COMPUTER = auto()
    REMOVE = auto()
    TABLE_FORM = auto()
    START = auto()
    REMATCH = auto()
    RANKING = auto()
    SETTINGS = auto()
    SERVER_FORM = auto()
    THREADS = auto()
    ANNOUNCE = auto()
    ASK_SEASON = auto()
    SEASON = auto()
    BAR = auto()
    RESTORE = auto()
    FORGET = auto()
    CANCEL = auto()


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 15):
        raise ValueError
    return int(text)


def _one_of(allowed: range | tuple[int, ...]) -> Callable[[str], int]:
    return lambda text: allowed[allowed.index(_number(text))]


def _suit(text: str) -> Suit:
    return Suit(_number(text))


_GAME = (_number,)
_DEAL = (*_GAME, _number)
_TURN = (*_DEAL, _number)
_SOLO_GAME = (Level, _one_of(SOLO_OPPONENTS), Rules.parse)
_DRAFT = (Rules.parse, _one_of(CLOCKS))  # what a form starts out with

_ARGUMENTS: dict[Action, tuple[Callable[[str], Any], ...]] = {
    Action.PLAY: (*_TURN, _number),
    Action.NAME_SUIT: (*_TURN, _number, _suit),
    Action.DRAW: _TURN,
    Action.PASS: _TURN,
    Action.HINT: _TURN,
    Action.TAKE_HINT: _TURN,
    Action.PAGE: (*_GAME, _number),
    Action.LEAVE: (*_DEAL, _number),  # and when it was asked
    Action.NEXT_DEAL: _DEAL,
    Action.REVIEW: _DEAL,
    Action.SWAP: (*_TURN, *_SOLO_GAME),
    Action.SOLO_FORM: _SOLO_GAME,
    Action.COMPUTER: (*_GAME, Level),
    Action.TABLE_FORM: (*_GAME, *_DRAFT),
    Action.RANKING: (Board, Period, _number, _number, str),  # season, page, a tag to keep ids apart
    Action.SETTINGS: (),
    Action.SERVER_FORM: _DRAFT,
    Action.THREADS: (_one_of((0, 1)),),
    Action.ANNOUNCE: (_one_of((0, 1)),),
    Action.ASK_SEASON: (),
    Action.SEASON: (_number, _number),  # the season to end, and when it was asked
    Action.BAR: (),
    Action.RESTORE: (),
    Action.FORGET: (_number,),  # when it was asked
    Action.CANCEL: (),
}  # every other action takes the game alone


def encode(action: Action, *arguments: int | str | Enum | Rules) -> str:
    return ":".join([action, *map(_written, arguments)])


def _written(argument: int | str | Enum | Rules) -> str:
    if isinstance(argument, Rules):
        return argument.notation
    return str(argument.value if isinstance(argument, Enum) else argument)


def decode(custom_id: str) -> tuple[Action, list[Any]]:
    name, *words = custom_id.split(":")
    try:
        action = Action(name)
        readers = _ARGUMENTS.get(action, _GAME)
        return action, [read(word) for read, word in zip(readers, words, strict=True)]
    except ValueError:
        raise Refused(Reason.MALFORMED) from None
