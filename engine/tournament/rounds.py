"""Dealing a tournament's rounds, and what their results do to it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.table import play, scoring
from engine.table.kinds import TOURNAMENT
from engine.table.luck import Luck
from engine.table.model import InTournament, Presence, Seat, Table
from engine.tournament.model import (
    FINALISTS,
    TURN_SECONDS,
    Entrant,
    Finish,
    Stage,
    Tournament,
)
from engine.tournament.seating import USUAL_TABLE, seated

SMALLEST_TABLE = 3
_POINTS_FOR_EACH_RIVAL = 25
_MOST_POINTS = 200


def deal_round(tournament: Tournament, luck: Luck) -> tuple[Tournament, list[Table]]:
    """Ends a break. With too few people left for a table, the standings decide instead."""
    assert tournament.stage is Stage.BREAK
    people = tournament.remaining
    if len(people) < SMALLEST_TABLE and tournament.busy_elsewhere and not tournament.round:
        return tournament.cancelled(Finish.PLAYING_ELSEWHERE), []
    if len(people) < SMALLEST_TABLE:
        return _decided(tournament, people[0] if people else None, Finish.TOO_FEW_LEFT), []
    tournament = replace(tournament, stage=Stage.PLAYING, round=tournament.round + 1)
    tables = []
    for number, company in enumerate(seated(people[:FINALISTS] if tournament.in_final else people)):
        for entrant in company:
            sat_at = (*entrant.tables, f"{tournament.round}.{number}")
            tournament = tournament.with_entrant(entrant.user_id, tables=sat_at)
        seats = tuple(Seat(e.user_id, e.name, excused=e.excused) for e in company)
        table = Table(
            TOURNAMENT,
            tournament.guild_id,
            tournament.channel_id,
            tournament.rules,
            TURN_SECONDS,
            seats,
            tournament=InTournament(tournament.id, tournament.round, tournament.in_final),
        )
        tables.append(play.deal(table, luck))
    return tournament, tables


def close_round(tournament: Tournament, tables: Sequence[Table]) -> Tournament:
    """Takes the round's tables into the standings. It changes nothing while one is open."""
    if tournament.stage is not Stage.PLAYING or not all(table.ending for table in tables):
        return tournament
    placed = [table for table in tables if scoring.first_place(table) is not None]
    highest = max((value for table in placed for value in scoring.hand_values(table)), default=0)
    tournament = as_it_stands(tournament, tables)
    entrants = tuple(_after(tournament, e, tables, highest) for e in tournament.entrants)
    tournament = replace(tournament, entrants=entrants)
    if tournament.in_final:
        return _after_the_final(tournament, tables)
    return replace(tournament, stage=Stage.BREAK, missed_value=tournament.missed_value + highest)


def title_points(tournament: Tournament) -> int | None:
    """What the champion earns, or None if nobody is credited with the title."""
    champion = tournament.entrant(tournament.champion_id)
    if champion is None or not champion.took_part or tournament.rules.is_practice(USUAL_TABLE):
        return None
    rivals = sum(entrant.took_part for entrant in tournament.entrants) - 1
    return min(_POINTS_FOR_EACH_RIVAL * rivals, _MOST_POINTS)


def as_it_stands(tournament: Tournament, tables: Sequence[Table]) -> Tournament:
    """With `dropped` as the round's seats have it. Screens and `close_round` both go by this.

    A seat says whether its person is in, until they join or leave after its deal.
    """
    if tournament.stage is not Stage.PLAYING:
        return tournament
    for table in tables:
        for number, seat in enumerate(table.seats):
            entrant = tournament.entrant(seat.user_id)
            if entrant is None or entrant.chose_in == tournament.round:
                continue
            if entrant.dropped != (is_gone := _is_gone(table, number)):
                tournament = tournament.with_entrant(entrant.user_id, dropped=is_gone)
    return tournament


def _is_gone(table: Table, number: int) -> bool:
    """Whether the person has left, or has let the stand-in play all of their turns."""
    assert table.log
    seat = table.seats[number]
    if seat.presence is Presence.AWAY or (seat.here and seat.missed and table.ending):
        turns = table.log.turns_of(number)
        return turns.by_stand_in == turns.total
    return seat.presence is Presence.LEFT


def _after(
    tournament: Tournament, entrant: Entrant, tables: Sequence[Table], highest: int
) -> Entrant:
    """The final adds nothing to the standings, and nor does a deal that a fault called off."""
    table, number = _seat_at(tables, entrant.user_id)
    if table is None:
        return entrant if tournament.in_final else replace(entrant, value=entrant.value + highest)
    assert table.log
    turns, first = table.log.turns_of(number), scoring.first_place(table)
    entrant = replace(entrant, turns=entrant.turns.plus(turns))
    if tournament.in_final or first is None:
        return entrant
    is_missed = not (turns.mostly_own or table.seats[number].excused)
    return replace(
        entrant,
        wins=entrant.wins + (first == number and scoring.played_in_person(table, number)),
        value=entrant.value + (highest if is_missed else scoring.hand_values(table)[number]),
    )


def _seat_at(tables: Sequence[Table], user_id: int) -> tuple[Table | None, int]:
    for table in tables:
        if (number := table.seat_of(user_id)) is not None:
            return table, number
    return None, 0


def _after_the_final(tournament: Tournament, tables: Sequence[Table]) -> Tournament:
    """Those who played it in person come first. If a fault called it off, the standings say."""
    if not tables:
        return _decided(tournament, next(iter(tournament.remaining), None), Finish.FINAL_CALLED_OFF)
    [final] = tables
    assert final.log
    first = scoring.first_place(final)
    # The seats are in the order of the standings.
    placings = range(len(final.seats)) if first is None else scoring.placings(final)
    placings = sorted(placings, key=lambda seat: not scoring.played_in_person(final, seat))
    for place, seat in enumerate(placings, 1):
        tournament = tournament.with_entrant(final.seats[seat].user_id or 0, final_place=place)
    best = placings[0]
    if not scoring.played_in_person(final, best):
        return _decided(tournament, None, Finish.NO_TITLE)
    if first is None:
        how = Finish.FINAL_CALLED_OFF
    elif best != first:
        how = Finish.BEST_IN_PERSON
    else:
        how = Finish.WENT_OUT if final.log.deal.winner == best else Finish.LOWEST_VALUE
    return _decided(tournament, tournament.entrant(final.seats[best].user_id), how)


def _decided(tournament: Tournament, best: Entrant | None, how: Finish) -> Tournament:
    """A title needs a deal won and a rival who played."""
    tournament = replace(tournament, stage=Stage.DECIDED)
    has_won = best and (best.wins or how in (Finish.WENT_OUT, Finish.LOWEST_VALUE))
    if best and has_won and any(e.took_part and e is not best for e in tournament.entrants):
        return replace(tournament, champion_id=best.user_id, finish=how)
    return replace(tournament, finish=Finish.NO_TITLE)
