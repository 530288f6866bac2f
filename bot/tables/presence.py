"""People coming and going. No arrival or departure moves a card, a debt or the turn."""

from dataclasses import dataclass, replace

from bot.tables.refusal import Reason, Refused
from db.table import Ending, Phase, Presence, Seat, Table


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed or typed, and where. It comes from the interaction, never from an id."""

    user_id: int
    name: str
    guild_id: int
    channel_id: int

    def seat(self, *, host: bool = False) -> Seat:
        return Seat(self.user_id, self.name, host=host)


def seat_of(table: Table, person: Person) -> int:
    seat = table.seat_of(person.user_id)
    if seat is None:
        raise Refused(Reason.NOT_SEATED)
    return seat


def require_open(table: Table) -> None:
    if table.ending:
        raise Refused(Reason.GAME_OVER)


def require_host(table: Table, person: Person) -> None:
    require_open(table)
    if not any(seat.host and seat.user_id == person.user_id for seat in table.seats):
        raise Refused(Reason.NOT_HOST)


def arrive(table: Table, person: Person) -> Table:
    """What any press does: an away player is back, and their name and whereabouts are noted."""
    number = table.seat_of(person.user_id)
    if number is None or table.ending:
        return table
    seat = table.seats[number]
    if seat.name != person.name:
        table = table.with_seat(number, name=person.name)
    if seat.presence is Presence.AWAY:
        table = _returned(table, number)
    if table.solo and table.channel_id != person.channel_id:
        table = replace(table, channel_id=person.channel_id)
    return table


def rejoin(table: Table, person: Person) -> Table:
    require_open(table)
    number = seat_of(table, person)
    return table if table.seats[number].here else _returned(table, number)


def _returned(table: Table, number: int) -> Table:
    took_part = table.seats[number].took_part or table.phase is Phase.PLAYING
    return table.with_seat(number, presence=Presence.PRESENT, missed=0, took_part=took_part)


def leave(table: Table, person: Person) -> Table:
    """Resigns a solo game, frees a lobby seat, or hands a dealt seat to the computer."""
    require_open(table)
    number = seat_of(table, person)
    if table.solo:
        between = table.phase is Phase.BETWEEN_DEALS
        return close(table, Ending.FINISHED_EARLY if between else Ending.RESIGNED)
    if table.phase is Phase.LOBBY:
        table = without_seat(table, number)
    else:
        table = table.with_seat(number, presence=Presence.LEFT, host=False)

    staying = [
        number
        for number, seat in enumerate(table.seats)
        if seat.user_id and seat.presence is not Presence.LEFT
    ]
    if not staying:
        return close(table, Ending.DESERTED)
    if not any(seat.host for seat in table.seats):
        heir = max(staying, key=lambda number: table.seats[number].here)
        table = table.with_seat(heir, host=True)
    return table


def without_seat(table: Table, number: int) -> Table:
    return replace(table, seats=table.seats[:number] + table.seats[number + 1 :])


def forget(table: Table, person: Person) -> Table:
    """Leaves, and takes the person's id and name off a shared seat that stays in play."""
    if table.seat_of(person.user_id) is None or table.ending:
        return table
    table = leave(table, person)
    number = table.seat_of(person.user_id)
    if number is None or table.solo:
        return table
    return table.with_seat(number, user_id=None, name="")


def close(table: Table, ending: Ending) -> Table:
    """A running deal is a loss for everyone who took part in it."""
    require_open(table)
    return replace(table, ending=ending)


def call_off(table: Table, ending: Ending, by: int | None = None) -> Table:
    """A running deal counts for nobody, except the moderator who ends their own."""
    seats = tuple(
        seat if seat.user_id == by else replace(seat, took_part=False) for seat in table.seats
    )
    return replace(close(table, ending), seats=seats)
