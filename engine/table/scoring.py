"""For whom a deal or a match counts, and what it earns."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from engine.ai import Level
from engine.feats import Feat
from engine.match import winner_of
from engine.rules import Rules
from engine.table.highlights import highlights
from engine.table.log import Turns
from engine.table.model import Ending, Phase, Presence, Seat, Table

POINTS = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100, Level.MASTER: 250}
POINTS_FOR_EACH_PERSON = 50
POINTS_WITH_PEOPLE = range(30, 201)
MATCH_BONUS = 100
DEALS_FOR_THE_BONUS = 3
COUNTDOWN_IS_WORTH = 3  # deals
LEVEL_POINTS_A_DAY = 250  # the most that count toward the week and the month


class Uncounted(Enum):
    """Why a person's win is not recorded as one."""

    PRACTICE = auto()
    ABSENT = auto()  # at the end, which makes it a loss
    HINT = auto()
    STAND_IN = auto()  # played more than half of the seat's turns


@dataclass(frozen=True, slots=True)
class Result:
    user_id: int
    name: str
    against: Level | None  # None for other people
    won: bool = False
    points: int = 0
    best: int = 0  # the score, if it may count as a best result
    level_points: int = 0  # Those of the points that only computers or stand-ins have brought.


def at_stake(table: Table) -> bool:
    """Whether play has begun whose result is yet to come. Countdown has one for the whole match."""
    between_deals = table.phase is Phase.BETWEEN_DEALS
    return table.phase is Phase.PLAYING or (between_deals and bool(table.rules.countdown))


def brings_results(before: Table | None, after: Table) -> bool:
    """Whether `results(after)` are to be recorded now. That is so once for each."""
    if after.log is None or at_stake(after):
        return False
    return before is None or before.deal_number != after.deal_number or at_stake(before)


def opposition(table: Table) -> Level | None:
    """The toughest computer, or None with two or more people dealt in."""
    levels = [seat.level for seat in table.seats if seat.level]
    return max(levels, key=POINTS.__getitem__) if len(levels) == len(table.seats) - 1 else None


def prize(rules: Rules, against: Level | int) -> int:
    """For a win against a level, or against this many people who played half of their turns."""
    if isinstance(against, Level):
        points = POINTS[against]
    else:
        least, most = POINTS_WITH_PEOPLE[0], POINTS_WITH_PEOPLE[-1]
        points = max(least, min(POINTS_FOR_EACH_PERSON * against, most))
    return points * COUNTDOWN_IS_WORTH if rules.countdown else points


def results(table: Table, *, even_in_practice: bool = False) -> list[Result]:
    """Whatever was cut short has no winner, so all of its results are losses.

    A try at the daily deal has a record of its own instead.
    """
    assert table.log
    deal, rules = table.log.deal, table.rules
    is_stalemate = deal.over and deal.winner is None and not rules.countdown
    if (table.practice and not even_in_practice) or table.daily or is_stalemate:
        return []
    winner = champion(table) if rules.countdown else deal.winner
    uncounted = why_not_match(table) if rules.countdown else _why_not_deal(table)
    against = opposition(table)
    found = []
    for number, seat in enumerate(table.seats):
        if seat.user_id is None or not seat.took_part:
            continue
        if number != winner or uncounted is Uncounted.ABSENT:
            found += [Result(seat.user_id, seat.name, against)] if can_lose(seat) else []
        elif uncounted is None:
            counts_as_best = table.kind.counts_best_score and rules.is_standard(len(table.seats))
            best = deal.score if counts_as_best else 0
            points, for_level = _points(table, number)
            found.append(Result(seat.user_id, seat.name, against, True, points, best, for_level))
    return found


def can_lose(seat: Seat) -> bool:
    return not seat.excused and (seat.saw_cards or seat.presence is Presence.LEFT)


def _points(table: Table, winner: int) -> tuple[int, int]:
    """The points, and how many of them were not earned against people who played.

    The prize is the highest that any opponents bring, so that nobody lowers it by being dealt in.
    """
    if table.belongs_to_chat:
        return 0, 0
    rules, rivals = table.rules, _rivals(table, winner, whole_match=bool(table.rules.countdown))
    for_people = 0 if opposition(table) else prize(rules, rivals)
    points = max([for_people, *(prize(rules, seat.level) for seat in table.seats if seat.level)])
    return points, points - for_people if rivals else points


def over_limit(level_points: int, earlier_that_day: int) -> int:
    """How many of a win's level points count for neither the week nor the month."""
    return max(0, level_points - max(0, LEVEL_POINTS_A_DAY - earlier_that_day))


def hand_values(table: Table) -> list[int]:
    assert table.log
    return [table.rules.value_of(hand) for hand in table.log.deal.hands]


def placings(table: Table) -> list[int]:
    """The seats by lowest value, then fewest cards, then lot. So whoever went out is first."""
    assert table.log
    deal, values = table.log.deal, hand_values(table)
    by_lot = Random(deal.seed).sample(range(len(values)), len(values))
    return sorted(by_lot, key=lambda seat: (values[seat], len(deal.hands[seat])))


def first_place(table: Table) -> int | None:
    """Of a tournament's deal. One that was called off by a fault or a cancellation has none."""
    is_placed = table.tournament and table.ending in (Ending.PLAYED_OUT, Ending.STOPPED)
    return placings(table)[0] if is_placed else None


def played_in_person(table: Table, seat: int) -> bool:
    """Whether the person was there when the closed table's deal ended, and played half of it."""
    assert table.log
    return table.seats[seat].here and table.log.turns_of(seat).mostly_own


def champion(table: Table) -> int | None:
    """The seat that has won the match, if this is one."""
    if table.log is None or not table.log.deal.over:
        return None
    return winner_of(table.rules, table.totals, table.deal_number)


def credited_champion(table: Table) -> Seat | None:
    """The person whose record gains a match."""
    number = champion(table)
    if number is None or table.seats[number].level or uncounted_match(table):
        return None
    return table.seats[number]


def match_bonus(table: Table) -> int:
    """What the credited champion earns on top of their deals."""
    number = champion(table)
    is_long_enough = not table.rules.countdown and table.deal_number >= DEALS_FOR_THE_BONUS
    if number is None or table.belongs_to_chat or not is_long_enough:
        return 0
    return MATCH_BONUS * bool(credited_champion(table) and _rivals(table, number, whole_match=True))


def _rivals(table: Table, winner: int, *, whole_match: bool) -> int:
    """How many other people played at least half of their turns, in the deal or in the match."""
    assert table.log
    log = table.log
    return sum(
        seat.turns.mostly_own if whole_match else seat.took_part and log.turns_of(number).mostly_own
        for number, seat in enumerate(table.seats)
        if seat.level is None and number != winner
    )


def uncounted_deal(table: Table) -> Uncounted | None:
    """Why the person who went out is not credited with the deal, if that is so."""
    winner = table.log.deal.winner if table.log else None
    return _or_practice(table, winner, _why_not_deal(table))


def uncounted_match(table: Table) -> Uncounted | None:
    """Why the person who came first is not credited with the match, if that is so."""
    return _or_practice(table, champion(table), why_not_match(table))


def why_not_match(table: Table) -> Uncounted | None:
    """As `uncounted_match`, but leaving aside whether it is practice."""
    number = champion(table)
    if table.log is None or number is None:
        return None
    seat = table.seats[number]
    return _uncounted(seat, seat.turns, table.log.hinted or table.hinted_earlier)


def _why_not_deal(table: Table) -> Uncounted | None:
    log = table.log
    if log is None or log.deal.winner is None:
        return None
    return _uncounted(table.seats[log.deal.winner], log.turns_of(log.deal.winner), log.hinted)


def _or_practice(table: Table, winner: int | None, why: Uncounted | None) -> Uncounted | None:
    """Practice is the reason that is given, unless the person was not even there to win."""
    is_practice = winner is not None and table.seats[winner].level is None and table.practice
    return Uncounted.PRACTICE if is_practice and why is not Uncounted.ABSENT else why


def _uncounted(seat: Seat, turns: Turns, hinted: bool) -> Uncounted | None:
    if seat.level:
        return None
    if not seat.saw_the_end:
        return Uncounted.ABSENT
    if hinted:
        return Uncounted.HINT
    return None if turns.mostly_own else Uncounted.STAND_IN


def feats_of_win(table: Table) -> list[Feat]:
    """For a win that is recorded. A stand-in must have had no part in it."""
    assert table.log
    deal = table.log.deal
    if deal.winner is None or table.log.turns_of(deal.winner).by_stand_in:
        return []
    found = highlights(deal.view(deal.winner))
    return found.feats if found else []
