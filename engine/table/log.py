"""One deal of a game, with the moves that were made in it and who made them."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from engine.deal import Deal
from engine.moves import Move


class Turns(NamedTuple):
    """How many turns a seat had, and how many of them its stand-in played."""

    total: int = 0
    by_stand_in: int = 0

    @property
    def mostly_own(self) -> bool:
        """Whether the person played at least half of them."""
        return 2 * self.by_stand_in <= self.total

    def plus(self, more: "Turns") -> "Turns":
        return Turns(self.total + more.total, self.by_stand_in + more.by_stand_in)


class Log(NamedTuple):
    number: int  # of the deal in its game, from 1
    deal: Deal  # as it stands after `moves`
    moves: tuple[Move, ...] = ()
    stand_in_moves: tuple[int, ...] = ()  # places in `moves`
    stand_in_turns: tuple[int, ...] = ()  # places in `deal.history` of the turns that it finished
    hinted: bool = False

    def after(self, move: Move, *, by_stand_in: bool = False) -> "Log":
        deal = self.deal.after(move)
        log = self._replace(deal=deal, moves=(*self.moves, move))
        if not by_stand_in:
            return log
        finished = range(len(self.deal.history), len(deal.history))
        return log._replace(
            stand_in_moves=(*self.stand_in_moves, len(self.moves)),
            stand_in_turns=(*self.stand_in_turns, *finished),
        )

    def after_all(self, moves: Iterable[Move], stand_in_moves: Container[int]) -> "Log":
        log = self
        for move in moves:
            log = log.after(move, by_stand_in=len(log.moves) in stand_in_moves)
        return log

    def replay(self) -> Iterator[tuple[Deal, Move]]:
        """Each move, with the deal as it stood before."""
        deal = self.deal
        counts = deal.countdown or None
        deal = Deal.start(deal.rules, len(deal.hands), deal.seed, deal.dealer, counts)
        for move in self.moves:
            yield deal, move
            deal = deal.after(move)

    def turns_of(self, seat: int) -> Turns:
        history = self.deal.history
        return Turns(
            total=sum(turn.seat == seat for turn in history),
            by_stand_in=sum(history[place].seat == seat for place in self.stand_in_turns),
        )

    def __repr__(self) -> str:
        # The default would show the moves, which tell of a card that was drawn and kept.
        return f"<Log of deal {self.number}>"
