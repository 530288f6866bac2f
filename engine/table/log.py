"""One deal of a game, with the moves that were made in it and who made them."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from engine.deal import Deal
from engine.moves import Move


class Mover(Enum):
    OWNER = auto()  # The person or the computer whose seat it is.
    STAND_IN = auto()
    AUTOMATIC = auto()  # Nobody: the move was forced, or is one that the person has delegated.


class Turns(NamedTuple):
    """How many turns a seat had, and how many of them its stand-in played.

    An automatic turn is nobody's, and so is in neither count.
    """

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
    automatic_moves: tuple[int, ...] = ()  # These two are as for the stand-in.
    automatic_turns: tuple[int, ...] = ()

    @property
    def last_move_was_automatic(self) -> bool:
        return self.automatic_moves[-1:] == (len(self.moves) - 1,)

    def after(self, move: Move, mover: Mover = Mover.OWNER) -> "Log":
        deal = self.deal.after(move)
        log = self._replace(deal=deal, moves=(*self.moves, move))
        place, finished = len(self.moves), range(len(self.deal.history), len(deal.history))
        if mover is Mover.STAND_IN:
            return log._replace(
                stand_in_moves=(*self.stand_in_moves, place),
                stand_in_turns=(*self.stand_in_turns, *finished),
            )
        if mover is Mover.AUTOMATIC:
            return log._replace(
                automatic_moves=(*self.automatic_moves, place),
                automatic_turns=(*self.automatic_turns, *finished),
            )
        return log

    def after_all(self, moves: Iterable[Move], movers: Mapping[int, Mover]) -> "Log":
        """`movers` has those who are not the seat's owner, by the place of their move."""
        log = self
        for move in moves:
            log = log.after(move, movers.get(len(log.moves), Mover.OWNER))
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
        automatic = sum(history[place].seat == seat for place in self.automatic_turns)
        return Turns(
            total=sum(turn.seat == seat for turn in history) - automatic,
            by_stand_in=sum(history[place].seat == seat for place in self.stand_in_turns),
        )

    def __repr__(self) -> str:
        # The default would show the moves, which tell of a card that was drawn and kept.
        return f"<Log of deal {self.number}>"
