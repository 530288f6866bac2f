"""The running totals of a match, one for each seat, and who has won it.

In a match to a target or of a number of deals, a total is the penalty points so far. In Countdown
it is the seat's count.
"""

from collections.abc import Sequence

from engine.deal import Deal
from engine.rules import Rules


def opening_totals(rules: Rules, seats: int) -> tuple[int, ...]:
    return (rules.countdown or 0,) * seats


def next_deal(rules: Rules, totals: Sequence[int], seed: bytes, dealer: int) -> Deal:
    """Deal to seats that have these totals."""
    return Deal.start(rules, len(totals), seed, dealer, totals if rules.countdown else None)


def penalties(deal: Deal) -> tuple[int, ...]:
    """The points that a finished deal counts against each seat: none after a stalemate."""
    return tuple(0 if deal.winner is None else deal.rules.value_of(hand) for hand in deal.hands)


def totals_after(deal: Deal, totals: Sequence[int]) -> tuple[int, ...]:
    """The totals once this finished deal is counted."""
    if deal.rules.countdown:
        return tuple(count - (seat == deal.winner) for seat, count in enumerate(totals))
    return tuple(total + points for total, points in zip(totals, penalties(deal), strict=True))


def length_reached(rules: Rules, totals: Sequence[int], deals_played: int) -> bool:
    """Whether the match has run its length. It still goes on while the lowest total is shared."""
    if rules.countdown:
        return min(totals) == 0
    if rules.deals:
        return deals_played >= rules.deals
    return rules.target is not None and max(totals) >= rules.target


def winner_of(rules: Rules, totals: Sequence[int], deals_played: int) -> int | None:
    """The winning seat. None while the match goes on, and under rules that are not a match."""
    return _sole_lowest(totals) if length_reached(rules, totals, deals_played) else None


def _sole_lowest(totals: Sequence[int]) -> int | None:
    lowest = min(totals)
    return totals.index(lowest) if totals.count(lowest) == 1 else None
