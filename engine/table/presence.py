"""People coming and going. No arrival or departure moves a card, a debt or the turn."""

from collections.abc import Container
from dataclasses import replace

from engine.table.model import Ending, Person, Phase, Presence, Seat, Table
from engine.table.refusal import Reason, Refused


def seat_of(table: Table, person: Person) -> int:
    seat = table.seat_of(person.user_id)
    if seat is None:
        is_waiting = not table.ending and any(s.user_id == person.user_id for s in table.waiting)
        raise Refused(Reason.STILL_WAITING if is_waiting else Reason.NOT_SEATED)
    return seat


def require_open(table: Table) -> None:
    if table.ending:
        raise Refused(Reason.GAME_OVER)


def require_host(table: Table, person: Person) -> None:
    require_open(table)
    if table.host_id != person.user_id:
        raise Refused(Reason.NOT_HOST)


def arrive(table: Table, person: Person) -> Table:
    """Notes that the person is there, with their name, channel and language as they are now.

    Their press also shows whether the bot has joined or left the table's server.
    """
    if table.kind.has_board and table.has_bot != person.has_bot and not table.ending:
        table = replace(table, has_bot=person.has_bot)
    number = table.seat_of(person.user_id)
    if number is None or table.ending:
        return table
    seat = table.seats[number]
    if seat.name != person.name or seat.excused:
        table = table.with_seat(number, name=person.name, excused=False)
    if seat.presence is Presence.AWAY:
        table = take_back(table, number)
    has_moved = (table.channel_id, table.language) != (person.channel_id, person.language)
    if table.kind.has_owner and has_moved:
        table = replace(table, channel_id=person.channel_id, language=person.language)
    return table


def after_outage(table: Table, ended_at: float) -> Table:
    """Excuses those who were there, unless the table has changed since the outage ended."""
    if table.ending or table.active_at >= ended_at or not table.is_live:
        return table

    def excused(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        there = (Presence.PRESENT, Presence.WAITING)
        return tuple(
            replace(s, excused=True) if s.user_id and s.presence in there else s for s in seats
        )

    return replace(table, seats=excused(table.seats), unseated=excused(table.unseated))


def cards_shown(table: Table, user_id: int) -> Table:
    number = table.seat_of(user_id)
    if number is None or table.ending or table.seats[number].saw_cards:
        return table
    return table.with_seat(number, saw_cards=True)


def take_back(table: Table, number: int) -> Table:
    """The seat's person plays it from now on."""
    seat = table.seats[number]
    if seat.here:
        return table
    took_part = seat.took_part or table.phase is Phase.PLAYING
    return table.with_seat(number, presence=Presence.PRESENT, missed=0, took_part=took_part)


def leave(table: Table, number: int) -> Table:
    """The only way out of a seat, whether by choice or not.

    It frees a seat in the lobby. Later it gives the seat to the stand-in, or resigns a game
    that is the person's own. A table with a board closes behind its last person.
    """
    require_open(table)
    if table.kind.has_owner:
        between = table.phase is Phase.BETWEEN_DEALS
        return close(table, Ending.FINISHED_EARLY if between else Ending.RESIGNED)
    if table.phase is Phase.LOBBY:
        seats = table.seats[:number] + table.seats[number + 1 :]
        table = replace(table, seats=seats)
    else:
        table = table.with_seat(number, presence=Presence.LEFT, host=False)
    if not table.kind.has_board:
        return table
    return _with_a_host(table) if _staying(table) else close(table, Ending.DESERTED)


def person_leaves(table: Table, person: Person) -> Table:
    """Also for someone who has no seat yet, and now wants none."""
    if table.challenged and table.has_hand_for(person.user_id):
        is_challenger = table.seat_of(person.user_id) is not None
        return close(table, Ending.WITHDRAWN if is_challenger else Ending.DECLINED)
    if table.unseated_as(person.user_id) is None:
        return leave(table, seat_of(table, person))
    require_open(table)
    return table.without_unseated(person.user_id)


def inherit(table: Table, person: Person, host_is_idle: bool) -> Table:
    """The person hosts, if they are there and the host is idle in a lobby or away in play."""
    host_id = table.host_id
    if table.ending or host_id in (None, person.user_id) or not table.is_present(person.user_id):
        return table
    if not (host_is_idle if table.phase is Phase.LOBBY else not table.is_present(host_id or 0)):
        return table
    number = table.seat_of(person.user_id)
    seats = tuple(replace(seat, host=n == number) for n, seat in enumerate(table.seats))
    return replace(table, seats=seats)


def forget(table: Table, person: Person) -> Table:
    """It is never refused. A closed game is cleared of the person in the database instead."""
    user_id = person.user_id
    if table.ending or (table.seat_of(user_id) is None and table.unseated_as(user_id) is None):
        return table
    table = person_leaves(table, person)
    return table if table.ending else anonymous(table, user_id)


def anonymous(table: Table, user_id: int) -> Table:
    """Without the person's id and name."""
    if (number := table.seat_of(user_id)) is not None:
        table = table.with_seat(number, user_id=None, name="", host=False, presence=Presence.LEFT)
    return table.without_unseated(user_id)


def close(table: Table, ending: Ending) -> Table:
    """What is at stake becomes a loss for everyone who took part in it."""
    require_open(table)
    return replace(table, ending=ending)


def call_off(table: Table, ending: Ending, losers: Container[int | None] = ()) -> Table:
    """What is at stake counts for nobody, except as a loss for these user ids."""
    seats = tuple(
        seat if seat.user_id in losers else replace(seat, took_part=False) for seat in table.seats
    )
    return replace(close(table, ending), seats=seats)


def close_idle(table: Table) -> Table:
    """Only those lose who had left, or who had nobody but computers to wait for."""
    people = [seat for seat in table.seats if seat.level is None]
    losers = [s.user_id for s in people if s.presence is Presence.LEFT or len(people) == 1]
    return call_off(table, Ending.IDLE, losers)


def _staying(table: Table) -> list[int]:
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.user_id and seat.presence is not Presence.LEFT
    ]


def _with_a_host(table: Table) -> Table:
    """If the host has gone, the first person who is present takes over, or else the first away."""
    if any(seat.host for seat in table.seats):
        return table
    heir = max(_staying(table), key=lambda number: table.seats[number].here)
    return table.with_seat(heir, host=True)
