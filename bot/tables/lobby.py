"""Setting a game up: a solo game in one step, or a shared table seat by seat."""

from dataclasses import dataclass, replace

from bot.tables import play
from bot.tables.presence import Person, leave, rejoin, require_host, require_open, without_seat
from bot.tables.refusal import Reason, Refused
from db.table import Phase, Seat, Table
from engine import Rules
from engine.ai import Level
from engine.rules import HAND_SIZES, SEATS

CLOCKS = (30, 60, 120, 180, 300)
SOLO_OPPONENTS = range(1, 4)


@dataclass(frozen=True, slots=True)
class SoloGame:
    level: Level
    opponents: int
    rules: Rules

    @staticmethod
    def of(table: Table) -> "SoloGame":
        level = table.seats[1].level
        assert level
        return SoloGame(level, len(table.seats) - 1, table.rules)


def solo(person: Person, game: SoloGame) -> Table:
    computers = (Seat(level=game.level),) * game.opponents
    return play.deal(replace(shared(person, game.rules, 0, computers), solo=True))


def shared(host: Person, rules: Rules, clock: int, computers: tuple[Seat, ...] = ()) -> Table:
    """A lobby, which gets its id and its time when it is stored."""
    return Table(
        id=0,
        guild_id=host.guild_id,
        channel_id=host.channel_id,
        solo=False,
        rules=rules,
        clock=clock,
        seats=(host.seat(host=True), *computers),
        active_at=0,
    )


def rematch(table: Table, host: Person) -> Table:
    computers = tuple(Seat(level=seat.level) for seat in table.seats if seat.level)
    return replace(shared(host, table.rules, table.clock, computers), channel_id=table.channel_id)


def join(table: Table, person: Person) -> Table:
    """Someone who has a seat already gets that one."""
    if table.seat_of(person.user_id) is not None:
        return rejoin(table, person)
    _require_lobby(table, Reason.TOO_LATE_TO_JOIN)
    return _seated(table, person.seat())


def add_computer(table: Table, host: Person, level: Level) -> Table:
    return _seated(hosted_by(table, host), Seat(level=level))


def remove(table: Table, host: Person, whom: int | Level) -> Table:
    """Takes away a person, by user id, or the last computer of a level."""
    hosted_by(table, host)
    if whom == host.user_id:
        return leave(table, host)
    found = [n for n, seat in enumerate(table.seats) if whom in (seat.user_id, seat.level)]
    if not found:
        raise Refused(Reason.SEAT_GONE)
    return without_seat(table, found[-1])


def set_rules(table: Table, host: Person, rules: Rules, clock: int) -> Table:
    hosted_by(table, host)
    _require_dealable(rules, max(len(table.seats), SEATS[0]))
    return replace(table, rules=rules, clock=clock)


def start(table: Table, host: Person) -> Table:
    require_startable(table, host)
    return play.deal(table)


def require_startable(table: Table, host: Person) -> None:
    hosted_by(table, host)
    if len(table.seats) < SEATS[0]:
        raise Refused(Reason.ALONE)
    _require_dealable(table.rules, len(table.seats))


def hosted_by(table: Table, host: Person) -> Table:
    """The same table, provided that it is a lobby and this is its host."""
    require_host(table, host)
    _require_lobby(table, Reason.ALREADY_STARTED)
    return table


def _require_lobby(table: Table, otherwise: Reason) -> None:
    require_open(table)
    if table.phase is not Phase.LOBBY:
        raise Refused(otherwise)


def _require_dealable(rules: Rules, seats: int) -> None:
    if not rules.can_deal(seats):
        most = max(n for n in HAND_SIZES if replace(rules, hand_size=n).can_deal(seats))
        raise Refused(Reason.HANDS_TOO_BIG, seats=seats, size=rules.hand_size, most=most)


def _seated(table: Table, seat: Seat) -> Table:
    if len(table.seats) >= SEATS[-1]:
        raise Refused(Reason.TABLE_FULL, most=SEATS[-1])
    return replace(table, seats=(*table.seats, seat))
