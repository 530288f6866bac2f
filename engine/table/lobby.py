"""Setting a game up: a solo game in one step, or a shared table seat by seat."""

from dataclasses import dataclass, replace
from itertools import pairwise

from engine.ai import Level
from engine.rules import HAND_SIZES, SEATS, Rules, RuleSet
from engine.table import play, presence
from engine.table.kinds import SHARED, SOLO
from engine.table.luck import Luck
from engine.table.model import Person, Phase, Seat, Table
from engine.table.refusal import Reason, Refusal, Refused

TURN_SECONDS = (30, 60, 120, 180, 300)
USUAL_TURN_SECONDS = 60
SOLO_OPPONENTS = range(1, 4)

# One for each seat that a computer can have. They are the same in every language.
COMPUTER_NAMES = (
    *("Bolt", "Gizmo", "Pixel", "Rivet", "Servo", "Widget", "Diode", "Turbo"),
    *("Dynamo", "Relay", "Piston", "Laser", "Magnet", "Radar", "Sprocket"),
)


@dataclass(frozen=True, slots=True)
class SoloGame:
    """All that a person chooses about a solo game."""

    level: Level
    opponents: int
    rules: Rules

    @staticmethod
    def of(table: Table) -> "SoloGame":
        if table.kind.has_board:
            raise Refused(Reason.SOLO_ONLY)
        level = table.seats[1].level
        assert level
        return SoloGame(level, len(table.seats) - 1, table.rules)


def solo(person: Person, game: SoloGame, luck: Luck) -> Table:
    _require_dealable(game.rules, game.opponents + 1)
    computers = tuple(Seat(name=n, level=game.level) for n in COMPUTER_NAMES[: game.opponents])
    return play.deal(replace(shared(person, game.rules, 0, computers), kind=SOLO), luck)


def shared(
    host: Person, rules: Rules, turn_seconds: int, computers: tuple[Seat, ...] = ()
) -> Table:
    seats = (Seat(host.user_id, host.name, host=True), *computers)
    return Table(SHARED, host.guild_id, host.channel_id, rules, turn_seconds, seats)


def rematch(table: Table, host: Person) -> Table:
    """A new lobby in the same channel, with the same rules and computers."""
    if not table.kind.has_board:
        raise Refused(Reason.SHARED_ONLY)
    computers = tuple(Seat(name=seat.name, level=seat.level) for seat in table.seats if seat.level)
    host = replace(host, channel_id=table.channel_id)
    return shared(host, table.rules, table.turn_seconds, computers)


def join(table: Table, person: Person) -> Table:
    """Someone who has a seat already gets that one."""
    presence.require_open(table)
    if (number := table.seat_of(person.user_id)) is not None:
        return presence.take_back(table, number)
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.TOO_LATE_TO_JOIN)
    _require_a_free_seat(table)
    return replace(table, seats=(*table.seats, Seat(person.user_id, person.name)))


def add_computer(table: Table, host: Person, level: Level) -> Table:
    require_lobby_host(table, host)
    _require_a_free_seat(table)
    taken = {seat.name for seat in table.seats if seat.level}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    return replace(table, seats=(*table.seats, Seat(name=name, level=level)))


def remove(table: Table, host: Person, whom: int | str | Level) -> Table:
    require_lobby_host(table, host)
    found = [
        n
        for n, seat in enumerate(table.seats)
        if whom in ((seat.name, seat.level) if seat.level else (seat.user_id,))
    ]
    if not found:
        raise Refused(Reason.SEAT_GONE)
    return presence.leave(table, found[-1])


def set_rules(table: Table, host: Person, rules: Rules, turn_seconds: int) -> Table:
    require_lobby_host(table, host)
    _require_dealable(rules, max(len(table.seats), SEATS[0]))
    return replace(table, rules=rules, turn_seconds=turn_seconds)


def start(table: Table, host: Person, luck: Luck) -> Table:
    require_lobby_host(table, host)
    if len(table.seats) < SEATS[0]:
        raise Refused(Reason.ALONE)
    _require_dealable(table.rules, len(table.seats))
    return play.deal(table, luck)


def require_lobby_host(table: Table, person: Person) -> None:
    presence.require_host(table, person)
    if table.phase is not Phase.LOBBY:
        raise Refused(Reason.ALREADY_STARTED)


def undealable(rules: Rules, seats: int) -> Refusal | None:
    if rules.can_deal(seats):
        return None
    if rules.hand_size:
        most = max(n for n in HAND_SIZES if replace(rules, hand_size=n).can_deal(seats))
        details = {"seats": seats, "size": rules.hand_size, "most": most}
        return Refusal(Reason.HANDS_TOO_BIG, details)
    return Refusal(Reason.TOO_MANY_SEATS, {"most": max(filter(rules.can_deal, range(seats)))})


def next_level(level: Level | None) -> Level | None:
    return dict(pairwise(Level)).get(level) if level else None


def switched_to(rule_set: RuleSet, current: Rules) -> Rules:
    """The set's rules. A match keeps its length, unless the set has its own."""
    rules = rule_set.rules
    return rules if rules.is_match else replace(rules, target=current.target, deals=current.deals)


def _require_dealable(rules: Rules, seats: int) -> None:
    if refusal := undealable(rules, seats):
        raise Refused(refusal.reason, **refusal.details)


def _require_a_free_seat(table: Table) -> None:
    if len(table.seats) >= SEATS[-1]:
        raise Refused(Reason.TABLE_FULL, most=SEATS[-1])
