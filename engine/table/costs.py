"""What an action costs the person who takes it.

A cost is read from the table that the action really produces, so a warning cannot differ from
what happens. The computers have not replied by then, so it gives away no card either.
"""

from dataclasses import dataclass
from enum import Flag, auto

from engine.table import scoring
from engine.table.model import Phase, Presence, Table


class Cost(Flag):
    NOTHING = 0
    LOSS = auto()  # what is at stake is recorded as the person's loss now
    STAND_IN = auto()  # a computer plays their seat
    LOSS_IF_ABSENT = auto()  # it is their loss unless they are back before it ends
    TABLE_CLOSES = auto()
    MATCH_ENDS = auto()
    NO_WIN = auto()  # winning will not be recorded
    DROPS_OUT = auto()  # of the table's tournament
    SPENDS_THE_TRY = auto()  # at the daily deal


@dataclass(frozen=True, slots=True)
class Terms:
    cost: Cost
    deal: int | None = None  # the only deal that they hold for; None for any

    def cover(self, asked: "Terms") -> bool:
        """Whether someone who agreed to these terms need not be asked about those."""
        return asked.cost in self.cost and self.deal in (None, asked.deal)


def terms_of(before: Table, after: Table, user_id: int) -> Terms:
    return Terms(_cost(before, after, user_id), before.deal_number)


def _cost(before: Table, after: Table, user_id: int) -> Cost:
    if before.log is None or after.log is None:
        return Cost.NOTHING
    is_open = after.phase is not Phase.CLOSED
    has_left = any(s.user_id == user_id and s.presence is Presence.LEFT for s in after.seats)
    applies = {
        Cost.LOSS: scoring.brings_results(before, after) and _loses(after, user_id),
        Cost.STAND_IN: is_open and has_left,
        Cost.LOSS_IF_ABSENT: scoring.at_stake(after) and has_left and _loses(after, user_id),
        Cost.DROPS_OUT: is_open and has_left and after.tournament is not None,
        Cost.SPENDS_THE_TRY: not is_open and after.daily is not None,
        Cost.TABLE_CLOSES: not is_open and after.kind.has_board,
        Cost.MATCH_ENDS: not is_open and after.rules.is_match,
        Cost.NO_WIN: after.log.hinted and not before.log.hinted and _could_win(before),
    }
    return Cost(sum(cost.value for cost, applying in applies.items() if applying))


def _could_win(table: Table) -> bool:
    """Countdown has one result, which the first hint in any of its deals gives up."""
    return not (table.practice or (table.rules.countdown and table.hinted_earlier))


def _loses(table: Table, user_id: int) -> bool:
    """Whether they would be recorded as losing if play ended now.

    Practice is recorded in the scores between people.
    """
    results = scoring.results(table, even_in_practice=len(table.people) > 1)
    return any(result.user_id == user_id and not result.won for result in results)
