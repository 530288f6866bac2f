"""Setting a game up: a solo game in one step, or a shared table seat by seat."""

from dataclasses import dataclass, replace
from itertools import pairwise

from engine.ai import Level
from engine.rules import HAND_SIZES, SEATS, Rules, RuleSet
from engine.table import play, presence
from engine.table.kinds import CHALLENGE, SHARED, SOLO
from engine.table.luck import Luck
from engine.table.model import SLOW_FROM_SECONDS, Person, Phase, Presence, Seat, Table
from engine.table.refusal import Reason, Refusal, Refused

TURN_SECONDS = (15, 30, 60, 120, 180, 300)
SLOW_TURN_SECONDS = (SLOW_FROM_SECONDS, 3 * SLOW_FROM_SECONDS)
USUAL_TURN_SECONDS = 60
MOST_SLOW_SEATS = 6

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
    require_dealable(game.rules, game.opponents + 1)
    computers = tuple(Seat(name=n, level=game.level) for n in COMPUTER_NAMES[: game.opponents])
    return play.deal(replace(shared(person, game.rules, 0, computers), kind=SOLO), luck)


def shared(
    host: Person, rules: Rules, turn_seconds: int, computers: tuple[Seat, ...] = ()
) -> Table:
    seats = (Seat(host.user_id, host.name, host=True), *computers)
    where = host.guild_id, host.channel_id
    return Table(
        SHARED, *where, rules, turn_seconds, seats, language=host.language, has_bot=host.has_bot
    )


def challenge(host: Person, opponent: Seat, rules: Rules, turn_seconds: int) -> Table:
    if opponent.user_id == host.user_id:
        raise Refused(Reason.OWN_CHALLENGE)
    require_dealable(rules, SEATS[0])
    asked = Seat(opponent.user_id, opponent.name, presence=Presence.EXPECTED)
    return _checked(replace(shared(host, rules, turn_seconds), kind=CHALLENGE, unseated=(asked,)))


def rematch(table: Table, host: Person) -> Table:
    """A new lobby like this one. Only `host` has a seat: the others have to confirm by joining.

    A live table is the channel's, and open to anyone. Any other goes on among its own people.
    """
    if not table.kind.has_board:
        raise Refused(Reason.SHARED_ONLY)
    everyone = (*table.seats, *table.unseated)
    if not (table.takes_the_channel or any(seat.user_id == host.user_id for seat in everyone)):
        raise Refused(Reason.NOT_SEATED)
    computers = tuple(Seat(name=seat.name, level=seat.level) for seat in table.seats if seat.level)
    people = tuple(
        Seat(seat.user_id, seat.name, presence=Presence.EXPECTED)
        for seat in everyone
        if seat.user_id not in (None, host.user_id) and _is_asked_again(table, seat)
    )
    if table.kind.is_challenge and not people:
        raise Refused(Reason.OPPONENT_GONE)
    return replace(
        shared(host, table.rules, table.turn_seconds, computers),
        kind=table.kind,
        channel_id=table.channel_id,
        parent_id=table.parent_id,
        unseated=people,
    )


def _is_asked_again(table: Table, seat: Seat) -> bool:
    if table.takes_the_channel:
        return seat.presence in (Presence.PRESENT, Presence.WAITING)
    return table.kind.is_challenge or seat.presence is not Presence.LEFT


def join(table: Table, person: Person, luck: Luck) -> Table:
    """Someone who has a seat already gets that one. After the start, a newcomer waits for one."""
    presence.require_open(table)
    if (number := table.seat_of(person.user_id)) is not None:
        return presence.take_back(table, number)
    if table.challenged and not table.unseated_as(person.user_id):
        raise Refused(Reason.NOT_CHALLENGED)
    if table.phase is not Phase.LOBBY and not table.takes_the_channel:
        raise Refused(Reason.TOO_LATE_TO_JOIN)
    seat = Seat(person.user_id, person.name)
    table = table.without_unseated(person.user_id)
    _require_a_free_seat(table)
    if table.phase is Phase.LOBBY:
        table = replace(table, seats=(*table.seats, seat))
        return play.deal(table, luck) if table.kind.is_challenge else table
    if table.rules.is_match:
        require_dealable(table.rules, len(table.seats) + len(table.waiting) + 1)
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
    require_dealable(rules, max(len(table.seats), SEATS[0]))
    return _checked(replace(table, rules=rules))


def set_clock(table: Table, host: Person, turn_seconds: int) -> Table:
    """Those who joined a slow game cannot lose a live one until they have pressed again."""
    require_lobby_host(table, host)
    changed = replace(table, turn_seconds=turn_seconds)
    if table.is_slow and not changed.is_slow:
        seats = (replace(s, excused=bool(s.user_id) and not s.host) for s in table.seats)
        changed = replace(changed, seats=tuple(seats))
    return _checked(changed)


def start(table: Table, host: Person, luck: Luck) -> Table:
    require_lobby_host(table, host)
    if len(table.seats) < SEATS[0]:
        raise Refused(Reason.ALONE)
    require_dealable(table.rules, len(table.seats))
    return play.deal(table, luck)


def require_lobby_host(table: Table, person: Person) -> None:
    presence.require_host(table, person)
    if table.phase is not Phase.LOBBY or table.kind.is_challenge:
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


def require_dealable(rules: Rules, seats: int) -> None:
    if refusal := undealable(rules, seats):
        raise Refused(refusal.reason, **refusal.details)


def _checked(table: Table) -> Table:
    """A slow game with more deals or seats would last for months."""
    if table.is_slow and table.rules.is_match:
        raise Refused(Reason.SLOW_IS_ONE_DEAL)
    if len(table.seats) > most_seats(table.is_slow):
        raise Refused(Reason.TOO_MANY_FOR_SLOW, most=MOST_SLOW_SEATS)
    return table


def most_seats(is_slow: bool) -> int:
    return MOST_SLOW_SEATS if is_slow else SEATS[-1]


def _require_a_free_seat(table: Table) -> None:
    if len(table.seats) + len(table.waiting) >= (most := most_seats(table.is_slow)):
        raise Refused(Reason.TABLE_FULL, most=most)
