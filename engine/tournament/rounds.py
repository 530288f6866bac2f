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
        seats = tuple(Seat(e.user_id, e.name, excused=e.excused) for e in people[:size])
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
    placed = [table for table in tables if scoring.first_place(table) is not None]
    highest = max((value for table in placed for value in scoring.hand_values(table)), default=0)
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


def is_out(tournament: Tournament, tables: Sequence[Table], user_id: int) -> bool:
    """Whether the person has dropped out, or will have when this round is closed."""
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.dropped:
        return True
    table, number = _seat_at(tables, user_id)
    if table is None or table.log is None or entrant.joined_in >= tournament.round:
        return False
    presence, turns = table.seats[number].presence, table.log.turns_of(number)
    away_throughout = presence is Presence.AWAY and turns.by_stand_in == turns.total
    return presence is Presence.LEFT or away_throughout


def _after(
    tournament: Tournament, entrant: Entrant, tables: Sequence[Table], highest: int
) -> Entrant:
    """The final adds nothing to the standings, and nor does a deal that a fault called off."""
    table, number = _seat_at(tables, entrant.user_id)
    if table is None:
        return entrant if tournament.in_final else replace(entrant, value=entrant.value + highest)
    assert table.log
    entrant = replace(entrant, turns=entrant.turns.plus(table.log.turns_of(number)))
    first = scoring.first_place(table)
    if tournament.in_final or first is None:
        return entrant
    return replace(
        entrant,
        dropped=is_out(tournament, tables, entrant.user_id),
        wins=entrant.wins + (first == number and scoring.played_in_person(table, number)),
        value=entrant.value + scoring.hand_values(table)[number],
    )


def _seat_at(tables: Sequence[Table], user_id: int) -> tuple[Table | None, int]:
    for table in tables:
        if (number := table.seat_of(user_id)) is not None:
            return table, number
    return None, 0


def _champion(tournament: Tournament, final: Table) -> int | None:
    """The best placed who played in person. If a fault called the final off, the standings say."""
    placings = scoring.placings(final)
    if scoring.first_place(final) is None:
        placings.sort()  # the seats are in the order of the standings
    in_person = (final.seats[n].user_id for n in placings if scoring.played_in_person(final, n))
    return next((user_id for user_id in in_person if tournament.entrant(user_id)), None)


def _decided(tournament: Tournament, champion_id: int | None) -> Tournament:
    return replace(tournament, stage=Stage.DECIDED, champion_id=champion_id)
