"""A match: deals until someone's penalties reach the target, and the lowest total wins."""

from collections.abc import Sequence

from engine.cards import value_of
from engine.deal import Deal


def penalties(deal: Deal) -> tuple[int, ...]:
    """What a finished deal adds to each seat's total: nothing after a stalemate."""
    return tuple(0 if deal.winner is None else value_of(hand) for hand in deal.hands)


def match_winner(totals: Sequence[int], target: int) -> int | None:
    """The winning seat, or None while the target is unreached or the lowest total is shared."""
    lowest = min(totals)
    if max(totals) < target or totals.count(lowest) > 1:
        return None
    return totals.index(lowest)
