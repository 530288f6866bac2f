"""Playing at a table: deals, people's moves, and the computers' moves that follow them."""

import secrets
from dataclasses import dataclass, replace
from random import Random

from bot.tables.presence import Person, close, require_host, require_open, seat_of
from bot.tables.refusal import Reason, Refused
from db.table import Ending, Log, Phase, Presence, Table
from engine import Deal, Move, Suit, View
from engine.ai import Level, choose
from engine.match import match_winner, penalties
from engine.moves import DRAW
from engine.shuffle import SEED_BYTES

STAND_IN = Level.NORMAL
MISSES_UNTIL_AWAY = 2

_rng = Random()  # seeded by the operating system, apart from any deal's seed


@dataclass(frozen=True, slots=True)
class Moment:
    """The deal and the step at which a control was drawn."""

    deal: int
    step: int


def deal(table: Table) -> Table:
    """The first deal from a random dealer, and each later one from the next to the left."""
    seats = len(table.seats)
    if table.log is None:
        number, dealer = 1, secrets.randbelow(seats)
    else:
        number, dealer = table.log.number + 1, (table.log.deal.dealer + 1) % seats
    return replace(
        table,
        seats=tuple(replace(seat, ready=False, took_part=seat.here) for seat in table.seats),
        log=Log(number, Deal.start(table.rules, seats, secrets.token_bytes(SEED_BYTES), dealer)),
        awards=(),
    )


def turn_view(table: Table, person: Person, moment: Moment) -> View:
    """The person's view, provided that it is their turn and still that moment."""
    seat = seat_of(table, person)
    require_open(table)
    if table.log is None or table.log.number != moment.deal or table.log.deal.over:
        raise Refused(Reason.STALE)
    if not table.seats[seat].here:
        raise Refused(Reason.HAS_LEFT)
    view = table.log.deal.view(seat)
    if view.step != moment.step:
        raise Refused(Reason.STALE)
    if view.turn != seat:
        raise Refused(Reason.NOT_YOUR_TURN)
    return view


def card_move(view: View, place: int, named: Suit | None) -> Move | None:
    """The move that plays the card at this place in the hand; None while it needs a suit."""
    if place >= len(view.hand):
        raise Refused(Reason.MALFORMED)
    ways = [move for move in view.moves if move.card == view.hand[place]]
    if not ways:
        raise Refused(_why_not(view, Move("play", view.hand[place])))
    return next((move for move in ways if move.named in (None, named)), None)


def move(table: Table, view: View, chosen: Move) -> Table:
    """`view` is what `turn_view` gave for this table."""
    assert table.log
    if chosen not in view.moves:
        raise Refused(_why_not(view, chosen))
    if table.seats[view.turn].missed:
        table = table.with_seat(view.turn, missed=0)
    assert table.log
    return _logged(table, table.log.after(chosen))


def _why_not(view: View, chosen: Move) -> Reason:
    if chosen.card and view.deciding:
        return Reason.ONLY_THE_DRAWN_CARD
    if chosen.card:
        return Reason.ONLY_A_TWO if view.debt else Reason.DOES_NOT_FIT
    if view.deciding:
        return Reason.ONLY_THE_DRAWN_CARD if chosen == DRAW else Reason.MUST_PLAY
    if DRAW in view.moves:
        return Reason.MUST_DRAW
    return Reason.MUST_PLAY if view.stock or len(view.discard) > 1 else Reason.NOTHING_TO_DRAW


def take_hint(table: Table) -> Table:
    assert table.log
    return table if table.log.hinted else replace(table, log=replace(table.log, hinted=True))


def time_out(table: Table) -> Table:
    """The stand-in plays the whole turn of the person whose time is up."""
    log = table.log
    assert log
    seat, turns = log.deal.turn, len(log.deal.history)
    missed = table.seats[seat].missed + 1
    presence = Presence.AWAY if missed >= MISSES_UNTIL_AWAY else Presence.PRESENT
    while len(log.deal.history) == turns:
        log = log.after(choose(log.deal.view(seat), STAND_IN, _rng), covered=True)
    return _logged(table.with_seat(seat, missed=missed, presence=presence), log)


def ready(table: Table, person: Person, after_deal: int) -> Table:
    seat = seat_of(table, person)
    require_open(table)
    if table.log is None or table.log.number != after_deal or not table.log.deal.over:
        return table
    if not table.seats[seat].here:
        raise Refused(Reason.HAS_LEFT)
    return table.with_seat(seat, ready=True)


def finish_match(table: Table, host: Person) -> Table:
    require_host(table, host)
    if table.phase is not Phase.BETWEEN_DEALS:
        raise Refused(Reason.NOT_BETWEEN_DEALS)
    return close(table, Ending.FINISHED_EARLY)


def computers_play(table: Table) -> Table:
    """Plays on until a person has to act. Computers never play with nobody present."""
    log = table.log
    if log is None or table.ending or not table.present or log.deal.over:
        return table
    while not log.deal.over and not (seat := table.seats[log.deal.turn]).here:
        chosen = choose(log.deal.view(log.deal.turn), seat.level or STAND_IN, _rng)
        log = log.after(chosen, covered=seat.level is None)
    return table if log is table.log else _logged(table, log)


def deal_when_ready(table: Table) -> Table:
    waiting = table.phase is Phase.BETWEEN_DEALS and table.present
    if waiting and all(seat.ready for seat in table.seats if seat.here):
        return deal(table)
    return table


def _logged(table: Table, log: Log) -> Table:
    """The table with these moves made, and scored if they end the deal."""
    if not log.deal.over:
        return replace(table, log=log)
    seats = tuple(
        replace(seat, total=seat.total + penalty)
        for seat, penalty in zip(table.seats, penalties(log.deal), strict=True)
    )
    table = replace(table, log=log, seats=seats)
    if table.rules.target is None or champion(table) is not None:
        return close(table, Ending.PLAYED_OUT)
    return table


def champion(table: Table) -> int | None:
    """The seat that has won the match, if this is one."""
    if table.rules.target is None:
        return None
    return match_winner([seat.total for seat in table.seats], table.rules.target)
