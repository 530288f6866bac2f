"""The daily deal: the same cards for everyone, with Master's number of turns as the par.

A day is a date in the server's calendar, as a count of days since 1970.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from random import Random

from engine.ai import Level, choose
from engine.ai.levels import Strategy, decide
from engine.ai.master import master
from engine.ai.simple import beginner
from engine.deal import Deal
from engine.moves import Move
from engine.rules import STALEMATE_TURNS, STANDARD
from engine.table import lobby
from engine.table.kinds import DAILY
from engine.table.log import Log
from engine.table.luck import Luck
from engine.table.model import DailyTry, Ending, Person, Table
from engine.view import Turn

MOST_PAR = 20
OPPONENT = Level.EXPERT  # which decides without chance, so the same moves get the same replies
POINTS_FOR_A_WIN, POINTS_FOR_A_LOSS = 100, 20
MISSES_THAT_BREAK_A_STREAK = 2  # days in a row
GRACE_SECONDS = 3600  # for which a try can be played on after its day
_PLAYER, _DEALER = 0, 1
_HARD_DAYS = (1, 2, 3)  # Friday to Sunday, since day 0 was a Thursday


@dataclass(frozen=True, slots=True, repr=False)
class DailyDeal:
    seed: bytes
    par: int
    line: tuple[Move, ...]  # Master's moves


class Square(Enum):
    """What a turn was, without its card. The values are stored."""

    PLAY = "p"
    WILD = "w"
    DRAW = "d"


class Mark(Enum):
    """How a try went."""

    LOST = 0
    WON = 1
    AT_PAR = 2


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


def is_hard(day: int) -> bool:
    return day % 7 in _HARD_DAYS


def find_deal(
    day: int, new_seed: Callable[[], bytes], pause: Callable[[], None] = lambda: None
) -> DailyDeal:
    """Tries seeds until Master wins within `MOST_PAR` turns, faster than the beginner and Normal.

    The beginner has to win from Monday to Thursday, and to lose from Friday to Sunday. The search
    takes thousands of moves, and calls `pause` between them so that other work can go on.
    """
    solver = _Solver(pause)
    must_lose = is_hard(day)
    while True:
        start = Deal.start(STANDARD, 2, new_seed(), _DEALER)
        beginners, _ = solver.play(start, beginner, STALEMATE_TURNS)
        if beginners.winner != (_DEALER if must_lose else _PLAYER):
            continue
        most = MOST_PAR if must_lose else min(MOST_PAR, len(_own_turns(beginners)) - 1)
        masters, line = solver.play(start, master, most)
        par = len(_own_turns(masters))
        if masters.winner == _PLAYER and not solver.normal_can_win(start, par):
            return DailyDeal(start.seed, par, line)


class _Solver:
    """Plays the person's seat against the daily's opponent, seeing only that seat's cards."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self._pause = pause
        self._rng = Random(0)

    def play(self, deal: Deal, strategy: Strategy, turns: int) -> tuple[Deal, tuple[Move, ...]]:
        """The deal at its end, or where it is too late to win in that many turns, and the moves."""
        line = []
        while _may_win_within(deal, turns):
            line.append(decide(deal.view(_PLAYER), strategy, self._rng))
            deal = self._answered(deal, line[-1])
        return deal, tuple(line)

    def normal_can_win(self, deal: Deal, turns: int) -> bool:
        """With any luck, for it picks among cards of one value, and names a suit, by chance."""
        if not _may_win_within(deal, turns):
            return deal.winner == _PLAYER
        view = deal.view(_PLAYER)
        picked = choose(view, Level.NORMAL, self._rng)
        moves = [picked]
        if card := picked.card:
            moves = [m for m in view.moves if m.card and m.card.face_value == card.face_value]
        return any(self.normal_can_win(self._answered(deal, move), turns) for move in moves)

    def _answered(self, deal: Deal, move: Move) -> Deal:
        self._pause()
        deal = deal.after(move)
        while deal.turn == _DEALER and not deal.over:
            deal = deal.after(choose(deal.view(_DEALER), OPPONENT, self._rng))
        return deal


def _may_win_within(deal: Deal, turns: int) -> bool:
    """Whether the deal goes on, with a turn left for each card that the person holds."""
    return not deal.over and len(_own_turns(deal)) + len(deal.hands[_PLAYER]) <= turns


def begin(person: Person, day: int, closes_at: int, deal: DailyDeal, luck: Luck) -> Table:
    table = lobby.solo(person, lobby.SoloGame(OPPONENT, 1, STANDARD), luck)
    log = Log(1, Deal.start(STANDARD, 2, deal.seed, _DEALER))
    return replace(table, kind=DAILY, log=log, daily=DailyTry(day, deal.par, closes_at))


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
