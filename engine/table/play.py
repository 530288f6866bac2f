"""Playing at a table: dealing, people's moves, and the moves that computers make."""

from collections.abc import Container
from dataclasses import replace

from engine.ai import Level, choose
from engine.cards import Suit
from engine.match import next_deal, opening_totals, totals_after
from engine.moves import CALL, DRAW, Move
from engine.table import automatic, presence, scoring
from engine.table.log import Log, Mover
from engine.table.luck import Luck
from engine.table.model import Ending, Moment, Person, Phase, Presence, Table
from engine.table.refusal import Reason, Refused
from engine.view import View

STAND_IN = Level.NORMAL
MISSES_UNTIL_AWAY = 2


def deal(table: Table, luck: Luck) -> Table:
    """The first deal is from a random dealer, and each later one from the next to the left."""
    table = _with_latecomers(table)
    seats, last = len(table.seats), table.log
    dealer = (last.deal.dealer + 1) % seats if last else luck.first_dealer(seats)
    totals = table.totals if last else opening_totals(table.rules, seats)
    one_result = bool(table.rules.countdown)
    return replace(
        table,
        seats=tuple(
            replace(
                seat,
                ready=False,
                took_part=seat.here or (one_result and seat.took_part),
                total=total,
                saw_cards=seat.saw_cards if last else table.kind.has_owner,
            )
            for seat, total in zip(table.seats, totals, strict=True)
        ),
        log=Log(table.deal_number + 1, next_deal(table.rules, totals, luck.new_seed(), dealer)),
        hinted_earlier=table.hinted_earlier or bool(last and last.hinted),
        awards=(),
    )


def _with_latecomers(table: Table) -> Table:
    """They start from the highest total, so that coming late is no advantage."""
    if not table.waiting:
        return table
    total = max(table.totals)
    seated = (
        replace(seat, presence=Presence.PRESENT, total=total, saw_cards=False)
        for seat in table.waiting
    )
    others = tuple(seat for seat in table.unseated if seat not in table.waiting)
    return replace(table, seats=(*table.seats, *seated), unseated=others)


def turn_view(table: Table, person: Person, moment: Moment) -> View:
    """The person's view, provided that it is their turn and the game is still at that moment."""
    seat = presence.seat_of(table, person)
    presence.require_open(table)
    if table.log is None or table.log.number != moment.deal or table.log.deal.over:
        raise Refused(Reason.STALE)
    if not table.seats[seat].here:
        raise Refused(Reason.HAS_LEFT)
    view = table.log.deal.view(seat)
    if table.moment_in(view) != moment:
        raise Refused(Reason.STALE)
    if view.turn != seat:
        raise Refused(Reason.NOT_YOUR_TURN)
    return view


def card_move(view: View, place: int, named: Suit | None) -> Move | None:
    """The move that plays the card at this place in the hand, or None if it still needs a suit."""
    if place >= len(view.hand):
        raise Refused(Reason.NO_SUCH_CARD)
    ways = [move for move in view.moves if move.card == view.hand[place]]
    if not ways:
        raise _why_not(view, Move("play", view.hand[place]))
    return next((move for move in ways if move.named in (None, named)), None)


def move(table: Table, view: View, chosen: Move) -> Table:
    """`view` is what `turn_view` gave for this table."""
    if chosen not in view.moves:
        raise _why_not(view, chosen)
    if table.seats[view.turn].missed or not table.seats[view.turn].saw_cards:
        table = table.with_seat(view.turn, missed=0, saw_cards=True)
    assert table.log
    return _with_log(table, table.log.after(chosen))


def call_last_card(table: Table, person: Person, moment: Moment) -> Table:
    """The button is on the hand in good time, so a press out of turn is told when to press it."""
    if table.is_present(person.user_id) and table.in_turn not in (None, person.user_id):
        raise Refused(Reason.NO_TIME_TO_CALL)
    return move(table, turn_view(table, person, moment), CALL)


def _why_not(view: View, chosen: Move) -> Refused:
    if view.laid and chosen.card and chosen.card.rank is view.top.rank:
        return Refused(Reason.SPECIAL_GOES_ALONE)
    if view.laid and (chosen.card or chosen == DRAW):
        return Refused(Reason.ONLY_THE_SAME_RANK, rank=view.top.rank)
    if chosen.card and view.deciding:
        return Refused(Reason.ONLY_THE_DRAWN_CARD)
    if chosen.card and view.debt:
        return Refused(Reason.CARDS_OWED, answers=view.answers)
    if chosen.card and view.named is not None:
        return Refused(Reason.NOT_THE_NAMED_SUIT, suit=view.named)
    if chosen.card:
        return Refused(Reason.DOES_NOT_FIT)
    if view.called:
        return Refused(Reason.HAS_CALLED)
    if chosen == CALL:
        return Refused(Reason.NO_TIME_TO_CALL)
    if view.deciding:
        return Refused(Reason.ONLY_THE_DRAWN_CARD if chosen == DRAW else Reason.MUST_PLAY)
    if DRAW in view.moves:
        return Refused(Reason.MUST_DRAW)
    can_draw = view.stock or len(view.discard) > 1
    return Refused(Reason.MUST_PLAY if can_draw else Reason.NOTHING_TO_DRAW)


def after_hint(table: Table, view: View) -> Table:
    """A hint on a forced move tells nothing, and so costs nothing."""
    assert table.log
    if not table.kind.has_hints:
        raise Refused(Reason.SOLO_ONLY)
    is_free = table.log.hinted or len(view.moves) == 1
    return table if is_free else replace(table, log=table.log._replace(hinted=True))


def time_out(table: Table, luck: Luck) -> Table:
    log = table.log
    assert log
    assert table.phase is Phase.PLAYING
    seat, turns = log.deal.turn, len(log.deal.history)
    missed = table.seats[seat].missed + 1
    now_is = Presence.AWAY if missed >= MISSES_UNTIL_AWAY else Presence.PRESENT
    while len(log.deal.history) == turns:
        log = log.after(choose(log.deal.view(seat), STAND_IN, luck.computers), Mover.STAND_IN)
    return _with_log(table.with_seat(seat, missed=missed, presence=now_is), log)


def ready(table: Table, person: Person, after_deal: int) -> Table:
    """Changes nothing if the deal after `after_deal` has begun already."""
    seat = presence.seat_of(table, person)
    presence.require_open(table)
    if table.phase is not Phase.BETWEEN_DEALS or table.deal_number != after_deal:
        return table
    if not table.seats[seat].here:
        raise Refused(Reason.HAS_LEFT)
    return table.with_seat(seat, ready=True)


def resign(table: Table, person: Person, moment: Moment) -> Table:
    seat = presence.seat_of(table, person)
    presence.require_open(table)
    if not table.kind.has_owner or table.daily:
        raise Refused(Reason.SOLO_ONLY)
    if table.moment_of(seat) != moment:
        raise Refused(Reason.OUT_OF_DATE)
    return presence.leave(table, seat)


def finish_match(table: Table, host: Person) -> Table:
    """In Countdown, where the match is still at stake, the host and those who left lose it."""
    presence.require_host(table, host)
    if table.phase is not Phase.BETWEEN_DEALS:
        raise Refused(Reason.NOT_BETWEEN_DEALS)
    gone = [seat.user_id for seat in table.seats if seat.presence is Presence.LEFT]
    return presence.call_off(table, Ending.FINISHED_EARLY, losers=[host.user_id, *gone])


def deal_if_all_ready(table: Table, luck: Luck) -> Table:
    if table.phase is not Phase.BETWEEN_DEALS or not table.present:
        return table
    return deal(table, luck) if all(seat.ready for seat in table.seats if seat.here) else table


def play_their_turn(table: Table, person: Person, overdue_turn: int | None, luck: Luck) -> Table:
    """Without the bot no clock can end a slow turn, so another player does."""
    seat = table.seats[presence.seat_of(table, person)]
    presence.require_open(table)
    if not seat.here:
        raise Refused(Reason.HAS_LEFT)
    if table.in_turn == person.user_id:
        raise Refused(Reason.OWN_TURN)
    if table.log is None or len(table.log.deal.history) != overdue_turn:
        raise Refused(Reason.OUT_OF_DATE)
    return time_out(table, luck)


def computers_play(table: Table, luck: Luck, auto_players: Container[int | None]) -> Table:
    """Plays on until a person has to act. With nobody present it waits, if its kind lets it.

    In a slow game it also makes the moves that a person has no need to be called for.
    """
    log = table.log
    if log is None or table.ending or not (table.present or table.kind.deal_seconds):
        return table
    while not log.deal.over:
        seat = table.seats[log.deal.turn]
        if not seat.here:
            chosen = choose(log.deal.view(log.deal.turn), seat.level or STAND_IN, luck.computers)
            log = log.after(chosen, Mover.OWNER if seat.level else Mover.STAND_IN)
        elif table.is_slow and (move := automatic.next_move(log, seat.user_id in auto_players)):
            log = log.after(move, Mover.AUTOMATIC)
        else:
            break
    return table if log is table.log else _with_log(table, log)


def _with_log(table: Table, log: Log) -> Table:
    """The table with these moves made. If they end the deal, it is scored."""
    if not log.deal.over:
        return replace(table, log=log)
    totals = totals_after(log.deal, table.totals)
    seats = tuple(
        replace(
            seat, saw_the_end=seat.here, total=totals[n], turns=seat.turns.plus(log.turns_of(n))
        )
        for n, seat in enumerate(table.seats)
    )
    table = replace(table, log=log, seats=seats)
    is_decided = not table.rules.is_match or scoring.champion(table) is not None
    return presence.close(table, Ending.PLAYED_OUT) if is_decided else table
