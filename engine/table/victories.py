"""Whom a closed game counts for and against, in the scores between people."""

from typing import NamedTuple

from engine.table import scoring
from engine.table.model import Presence, Table
from engine.table.scoring import Uncounted


class Victory(NamedTuple):
    """The winner and the losers are seats."""

    winner: int
    losers: tuple[int, ...]


def victory_in(table: Table) -> Victory | None:
    """A whole match is one game, and practice counts too. None unless a person has won."""
    if not (table.ending and table.log) or table.kind.has_owner:
        return None
    winner, losers = _of_match(table) if scoring.champion(table) is not None else _of_deal(table)
    people = [number for number, seat in enumerate(table.seats) if seat.level is None]
    gone = [number for number in losers if not table.seats[number].here]
    if len(people) == 2 and len(gone) == 1:
        [stayed] = {*people} - {*gone}
        has_left_too = table.seats[stayed].presence is Presence.LEFT
        return None if has_left_too else Victory(stayed, tuple(gone))
    return None if winner is None else Victory(winner, tuple(losers))


def _of_deal(table: Table) -> tuple[int | None, list[int]]:
    """A match that is called off has no winner, but may be a loss if that was in mid-deal."""
    assert table.log
    if table.rules.is_match and table.log.deal.over and not table.rules.countdown:
        return None, []
    won = {result.user_id: result.won for result in scoring.results(table, even_in_practice=True)}
    outcomes = {n: won[seat.user_id] for n, seat in enumerate(table.seats) if seat.user_id in won}
    winner = next((number for number, has_won in outcomes.items() if has_won), None)
    return winner, [number for number, has_won in outcomes.items() if not has_won]


def _of_match(table: Table) -> tuple[int | None, list[int]]:
    first, why_not = scoring.champion(table), scoring.why_not_match(table)
    losers = [
        number
        for number, seat in enumerate(table.seats)
        if seat.user_id and scoring.can_lose(seat)
        if number != first or why_not is Uncounted.ABSENT
    ]
    is_credited = first is not None and table.seats[first].user_id and why_not is None
    return first if is_credited else None, losers
