"""The daily deal: the same cards for everyone, with Master's number of turns as the par.

A day is a number of whole UTC days since 1970.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random

from engine.ai import Level, choose
from engine.deal import Deal
from engine.moves import Move
from engine.rules import STANDARD
from engine.table import lobby
from engine.table.kinds import DAILY
from engine.table.log import Log
from engine.table.luck import Luck
from engine.table.model import DailyTry, Ending, Person, Table
from engine.view import Turn

DAY_SECONDS = 24 * 3600
MOST_PAR = 20
OPPONENT = Level.EXPERT  # which decides without chance, so the same moves get the same replies
POINTS_FOR_A_WIN, POINTS_FOR_A_LOSS = 100, 20
_GRACE_SECONDS = 3600
_PLAYER, _DEALER = 0, 1


@dataclass(frozen=True, slots=True, repr=False)
class DailyDeal:
    seed: bytes
    par: int
    line: tuple[Move, ...]  # Master's moves


class Square(Enum):
    """What a turn was, without its card."""

    PLAY = auto()
    WILD = auto()
    DRAW = auto()


@dataclass(frozen=True, slots=True)
class Score:
    """Of a try that was played to its end."""

    won: bool
    turns: int
    score: int  # the winner's, and so negative for a loss

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN if self.won else POINTS_FOR_A_LOSS

    @property
    def merit(self) -> int:
        """Higher is better: wins by fewest turns and then by score, and then losses by score."""
        return self.won * (10_000 - self.turns) * 10_000 + self.score


def day_of(now: float) -> int:
    return int(now // DAY_SECONDS)


def closes_at(day: int) -> int:
    """01:00 on the next day. Unfinished tries end then, and the deal stops being a secret."""
    return (day + 1) * DAY_SECONDS + _GRACE_SECONDS


def last_closed_day(now: float) -> int:
    return day_of(now - _GRACE_SECONDS) - 1


def find_deal(new_seed: Callable[[], bytes]) -> DailyDeal:
    """Tries seeds until Master, seeing only its own cards, wins within `MOST_PAR` turns."""
    while True:
        seed, line, turns = new_seed(), [], 0
        deal = Deal.start(STANDARD, 2, seed, _DEALER)
        while not deal.over and turns < MOST_PAR:
            is_master = deal.turn == _PLAYER
            move = choose(deal.view(deal.turn), Level.MASTER if is_master else OPPONENT, Random(0))
            line += [move] * is_master
            deal = deal.after(move)
            turns = len(_own_turns(deal))
        if deal.winner == _PLAYER:
            return DailyDeal(seed, turns, tuple(line))


def begin(person: Person, day: int, deal: DailyDeal, luck: Luck) -> Table:
    table = lobby.solo(person, lobby.SoloGame(OPPONENT, 1, STANDARD), luck)
    log = Log(1, Deal.start(STANDARD, 2, deal.seed, _DEALER))
    return replace(table, kind=DAILY, log=log, daily=DailyTry(day, deal.par, closes_at(day)))


def score(table: Table) -> Score | None:
    assert table.log
    if table.ending is not Ending.PLAYED_OUT:
        return None
    deal = table.log.deal
    won = deal.winner == _PLAYER
    return Score(won, len(_own_turns(deal)), deal.score if won else -deal.score)


def squares(table: Table) -> list[Square]:
    assert table.log

    def square(turn: Turn) -> Square:
        if turn.card is None:
            return Square.DRAW
        return Square.WILD if table.rules.power_of(turn.card) else Square.PLAY

    return [square(turn) for turn in _own_turns(table.log.deal)]


def _own_turns(deal: Deal) -> list[Turn]:
    return [turn for turn in deal.history if turn.seat == _PLAYER]
