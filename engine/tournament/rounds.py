"""Dealing a tournament's rounds, and what their results do to it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from engine.table import play, scoring
from engine.table.kinds import TOURNAMENT
from engine.table.luck import Luck
from engine.table.model import InTournament, Presence, Seat, Table
from engine.tournament.model import TURN_SECONDS, Entrant, Stage, Tournament

LARGEST_TABLE = 5
_USUAL_TABLE = 4
_SMALLEST_TABLE = 3
_POINTS_FOR_EACH_RIVAL = 25
_MOST_POINTS = 200


def table_sizes(people: int) -> list[int]:
    tables = 1 if people == LARGEST_TABLE else ceil(people / _USUAL_TABLE)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def deal_round(tournament: Tournament, luck: Luck) -> tuple[Tournament, list[Table]]:
    """Ends a break. With too few people left for a table, the standings decide instead."""
    assert tournament.stage is Stage.BREAK
    people = tournament.remaining
    if len(people) < _SMALLEST_TABLE:
        return _decided(tournament, people[0].user_id if people else None), []
    tournament = replace(tournament, stage=Stage.PLAYING, round=tournament.round + 1)
    if tournament.in_final:
        people = people[:_USUAL_TABLE]
    tables = []
    for size in table_sizes(len(people)):
        seats = tuple(Seat(entrant.user_id, entrant.name) for entrant in people[:size])
        people = people[size:]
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
    highest = max((value for table in tables for value in scoring.hand_values(table)), default=0)
    entrants = tuple(_after(tournament, e, tables, highest) for e in tournament.entrants)
    tournament = replace(tournament, entrants=entrants)
    if tournament.in_final:
        return _decided(tournament, _champion(tournament, tables[0]) if tables else None)
    return replace(tournament, stage=Stage.BREAK, missed_value=tournament.missed_value + highest)


def title_points(tournament: Tournament) -> int | None:
    """What the champion earns, or None if nobody is credited with the title."""
    champion = tournament.entrant(tournament.champion_id)
    if champion is None or not champion.took_part or tournament.rules.is_practice(_USUAL_TABLE):
        return None
    rivals = sum(entrant.took_part for entrant in tournament.entrants) - 1
    return min(_POINTS_FOR_EACH_RIVAL * rivals, _MOST_POINTS)


def _after(
    tournament: Tournament, entrant: Entrant, tables: Sequence[Table], highest: int
) -> Entrant:
    """The final adds nothing to the standings, since most people have no seat in it."""
    for table in tables:
        if (number := table.seat_of(entrant.user_id)) is not None:
            break
    else:
        return entrant if tournament.in_final else replace(entrant, value=entrant.value + highest)
    assert table.log
    seat, turns = table.seats[number], table.log.turns_of(number)
    entrant = replace(entrant, turns=entrant.turns.plus(turns))
    if tournament.in_final:
        return entrant
    away_throughout = seat.presence is Presence.AWAY and turns.by_stand_in == turns.total
    gone = seat.presence is Presence.LEFT or away_throughout
    return replace(
        entrant,
        dropped=entrant.dropped or (gone and entrant.joined_in < tournament.round),
        wins=entrant.wins + (scoring.placings(table)[0] == number and _played(table, number)),
        value=entrant.value + scoring.hand_values(table)[number],
    )


def _champion(tournament: Tournament, final: Table) -> int | None:
    """The winner. A stand-in wins no title, so then it goes to the next who played in person."""
    placings = sorted(scoring.placings(final), key=lambda number: not _played(final, number))
    finalists = (tournament.entrant(final.seats[number].user_id) for number in placings)
    return next((entrant.user_id for entrant in finalists if entrant), None)


def _played(table: Table, number: int) -> bool:
    assert table.log
    return table.seats[number].here and table.log.turns_of(number).mostly_own


def _decided(tournament: Tournament, champion_id: int | None) -> Tournament:
    return replace(tournament, stage=Stage.DECIDED, champion_id=champion_id)
