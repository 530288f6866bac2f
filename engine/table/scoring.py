"""For whom a deal or a match counts, and what it earns."""

from dataclasses import dataclass

from engine.ai import Level
from engine.match import match_winner
from engine.table.model import Award, Phase, Seat, Table

POINTS = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100, Level.MASTER: 250}
POINTS_WITH_PEOPLE = 30
_WORTH_ANNOUNCING = (Level.EXPERT, Level.MASTER)


@dataclass(frozen=True, slots=True)
class Result:
    user_id: int
    name: str
    against: Level | None  # None for other people
    won: bool = False
    points: int = 0
    best: int = 0  # the score, if it may count as a best result


@dataclass(frozen=True, slots=True)
class Milestone:
    name: str
    first_win_against: Level | None
    took_first_place: bool


def ends_a_deal(before: Table | None, after: Table) -> bool:
    """Whether `results(after)` are new. That is so exactly once for each deal."""
    if after.log is None or after.phase is Phase.PLAYING:
        return False
    if before is None or before.deal_number != after.deal_number:
        return True
    return before.phase is Phase.PLAYING


def opposition(table: Table) -> Level | None:
    """The toughest computer, or None with two or more people dealt in."""
    levels = [seat.level for seat in table.seats if seat.level]
    return max(levels, key=POINTS.__getitem__) if len(levels) == len(table.seats) - 1 else None


def results(table: Table) -> list[Result]:
    """The results of the table's deal. One that was cut short has no winner, so all are losses."""
    assert table.log
    log, deal = table.log, table.log.deal
    if table.practice or (deal.over and deal.winner is None):
        return []
    against = opposition(table)
    found = []
    for number, seat in enumerate(table.seats):
        if seat.user_id is None or not seat.took_part:
            continue
        if deal.winner != number or not seat.here:
            found.append(Result(seat.user_id, seat.name, against))
        elif log.turns_of(number).mostly_own and not log.hinted:
            points = POINTS[against] if against else POINTS_WITH_PEOPLE
            is_feat = table.kind.has_feats and table.rules.is_standard(len(table.seats))
            best = deal.score if is_feat else 0
            found.append(Result(seat.user_id, seat.name, against, True, points, best))
    return found


def champion(table: Table) -> int | None:
    """The seat that has won the match, if this is one."""
    if table.rules.target is None:
        return None
    return match_winner([seat.total for seat in table.seats], table.rules.target)


def credited_champion(table: Table) -> Seat | None:
    """The person whose record gains a match."""
    assert table.log
    number = champion(table)
    if number is None or table.practice or table.log.hinted or table.hinted_earlier:
        return None
    seat = table.seats[number]
    return seat if seat.here and seat.turns.mostly_own else None


def milestone(win: Result, award: Award, *, beaten_before: bool) -> Milestone | None:
    """What there is to announce about a win. `beaten_before` is about its opponents' level."""
    if award.rank_after is None:
        return None
    is_first = win.against in _WORTH_ANNOUNCING and not beaten_before
    took_first_place = award.rank_after == 1 and award.rank_before != 1
    if not (is_first or took_first_place):
        return None
    return Milestone(win.name, win.against if is_first else None, took_first_place)
