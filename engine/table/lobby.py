"""Setting a game up: a solo game in one step, or a shared table seat by seat."""

from dataclasses import dataclass, replace
from itertools import pairwise

from engine.ai import Level
from engine.rules import HAND_SIZES, SEATS, Rules, RuleSet
from engine.table import play, presence
from engine.table.kinds import SHARED, SOLO
from engine.table.luck import Luck
from engine.table.model import Person, Phase, Presence, Seat, Table
from engine.table.refusal import Reason, Refusal, Refused

TURN_SECONDS = (15, 30, 60, 120, 180, 300)
USUAL_TURN_SECONDS = 60
SOLO_OPPONENTS = range(1, 4)
_AN_EVENING_SECONDS = 6 * 3600  # a rematch that comes later starts a new tally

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
        if not table.kind.has_owner or table.daily:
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
    return Table(
        SHARED, host.guild_id, host.channel_id, rules, turn_seconds, seats, language=host.language
    )


def rematch(table: Table, host: Person, now: float) -> Table:
    """A new lobby like this one. Only `host` has a seat: the others have to confirm by joining."""
    if not table.kind.has_board:
        raise Refused(Reason.SHARED_ONLY)
    same_evening = now - table.active_at < _AN_EVENING_SECONDS
    computers, people, own_wins = [], [], 0
    for seat in (*table.seats, *table.unseated):
        wins = seat.wins * same_evening
        if seat.level:
            computers.append(Seat(name=seat.name, level=seat.level, wins=wins))
        elif seat.user_id == host.user_id:
            own_wins = wins
        elif seat.presence in (Presence.PRESENT, Presence.WAITING):
            people.append(Seat(seat.user_id, seat.name, presence=Presence.EXPECTED, wins=wins))
        elif seat.user_id and wins:
            people.append(Seat(seat.user_id, seat.name, presence=Presence.LEFT, wins=wins))
    lobby = shared(host, table.rules, table.turn_seconds, tuple(computers))
    return replace(
        lobby.with_seat(0, wins=own_wins),
        channel_id=table.channel_id,
        parent_id=table.parent_id,
        unseated=tuple(people),
    )


def join(table: Table, person: Person) -> Table:
    """Someone who has a seat already gets that one. After the start, a newcomer waits for one."""
    presence.require_open(table)
    if (number := table.seat_of(person.user_id)) is not None:
        return presence.take_back(table, number)
    if not table.kind.has_board:
        raise Refused(Reason.TOO_LATE_TO_JOIN)
    known = table.unseated_as(person.user_id)
    seat = Seat(person.user_id, person.name, wins=known.wins if known else 0)
    table = table.without_unseated(person.user_id)
    _require_a_free_seat(table)
    if table.phase is Phase.LOBBY:
        return replace(table, seats=(*table.seats, seat))
    if table.rules.is_match:
        _require_dealable(table.rules, len(table.seats) + len(table.waiting) + 1)
    return replace(table, unseated=(*table.unseated, replace(seat, presence=Presence.WAITING)))


def add_computer(table: Table, host: Person, level: Level) -> Table:
    require_lobby_host(table, host)
    _require_a_free_seat(table)
    taken = {seat.name for seat in table.seats if seat.level}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    return replace(table, seats=(*table.seats, Seat(name=name, level=level)))


def remove(table: Table, host: Person, whom: int | str) -> Table:
    require_lobby_host(table, host)
    for number, seat in enumerate(table.seats):
        if whom == (seat.name if seat.level else seat.user_id):
            return presence.leave(table, number)
    raise Refused(Reason.SEAT_GONE)


def set_rules(table: Table, host: Person, rules: Rules) -> Table:
    require_lobby_host(table, host)
    _require_dealable(rules, max(len(table.seats), SEATS[0]))
    return replace(table, rules=rules)


def set_clock(table: Table, host: Person, turn_seconds: int) -> Table:
    require_lobby_host(table, host)
    return replace(table, turn_seconds=turn_seconds)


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
    """The set's cards, with the drawing, hand size and length of the current rules.

    Countdown has its own hands and length.
    """
    rules = replace(rule_set.rules, draw=current.draw, must_play=current.must_play)
    if rules.countdown:
        return rules
    return replace(rules, hand_size=current.hand_size, target=current.target, deals=current.deals)


def _require_dealable(rules: Rules, seats: int) -> None:
    if refusal := undealable(rules, seats):
        raise Refused(refusal.reason, **refusal.details)


def _require_a_free_seat(table: Table) -> None:
    if len(table.seats) + len(table.waiting) >= SEATS[-1]:
        raise Refused(Reason.TABLE_FULL, most=SEATS[-1])
