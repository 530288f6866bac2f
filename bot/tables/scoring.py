"""Ranking points: for whom a deal counts, and what it earns."""

from bot.tables.play import champion
from db.results import Result
from db.table import Phase, Table
from engine.ai import Level

POINTS = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100, Level.MASTER: 250}
POINTS_WITH_PEOPLE = 30


def ends_a_deal(old: Table | None, new: Table) -> bool:
    if new.log is None or new.phase is Phase.PLAYING:
        return False
    same_deal = old and old.log and old.log.number == new.log.number
    return not (old and same_deal and old.phase is not Phase.PLAYING)


def opposition(table: Table) -> Level | None:
    """The toughest computer, or None with two or more people dealt in."""
    levels = [seat.level for seat in table.seats if seat.level]
    return max(levels, key=POINTS.__getitem__) if len(levels) == len(table.seats) - 1 > 0 else None


def prize(table: Table) -> int:
    against = opposition(table)
    return POINTS[against] if against else POINTS_WITH_PEOPLE


def results(table: Table) -> list[Result]:
    """Of the deal that has just ended, or that the table's closing cut short."""
    assert table.log
    deal, seats = table.log.deal, len(table.seats)
    if table.rules.is_practice(seats) or (deal.over and deal.winner is None):
        return []
    against = opposition(table)
    found = []
    for number, seat in enumerate(table.seats):
        if seat.user_id is None or not seat.took_part:
            continue
        if deal.winner != number or not seat.here:
            found.append(Result(seat.user_id, seat.name, against))
        elif not table.log.hinted:
            best = deal.score if table.solo and table.rules.is_standard(seats) else 0
            found.append(Result(seat.user_id, seat.name, against, True, prize(table), best))
    return found


def credited_champion(table: Table) -> int | None:
    """The seat of the person whose record gains a match."""
    seat = champion(table)
    if seat is None or not table.seats[seat].here or table.rules.is_practice(len(table.seats)):
        return None
    return seat
