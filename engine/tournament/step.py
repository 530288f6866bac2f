"""What can happen to a tournament, as values, and the function that applies them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from engine.rules import Rules
from engine.table.lobby import require_dealable
from engine.table.luck import Luck
from engine.table.model import Person, Table
from engine.table.refusal import Reason, Refused
from engine.tournament import schedule
from engine.tournament.model import PEOPLE, Absence, Entrant, Finish, Stage, Tournament
from engine.tournament.refusal import TournamentReason
from engine.tournament.rounds import close_round, deal_round
from engine.tournament.seating import LARGEST_TABLE


@dataclass(frozen=True)
class Enter:
    """Signs up, checks in, or comes back for the next round after dropping out."""

    person: Person


@dataclass(frozen=True)
class Withdraw:
    person: Person


@dataclass(frozen=True)
class Forget:
    person: Person


@dataclass(frozen=True)
class Begin:
    """By the organiser, or by any entrant once the organiser is idle, who then organises it."""

    person: Person
    organiser_is_idle: bool = False


@dataclass(frozen=True)
class LeaveOut:
    """Takes these people off a sign-up, since another tournament has dealt them in."""

    user_ids: frozenset[int]


@dataclass(frozen=True)
class OpenCheckIn:
    pass


@dataclass(frozen=True)
class CloseCheckIn:
    pass


@dataclass(frozen=True)
class Cancel:
    """By a `person` who must be the organiser. A moderator or the bot itself gives none."""

    why: Finish
    person: Person | None = None


@dataclass(frozen=True)
class Attend:
    """The person has pressed something of the tournament's, or of their table's."""

    person: Person


@dataclass(frozen=True)
class DealRound:
    busy: frozenset[int] = frozenset()  # Those who are still playing in another tournament.


@dataclass(frozen=True)
class CloseRound:
    tables: tuple[Table, ...]


ByPerson = Enter | Withdraw | Forget | Begin | Attend
Action = ByPerson | Cancel | LeaveOut | OpenCheckIn | CloseCheckIn | DealRound | CloseRound


@dataclass(frozen=True, slots=True)
class Progress:
    tournament: Tournament  # It is the very same object if nothing changed.
    dealt: Sequence[Table] = ()


def opened(
    organiser: Person,
    rules: Rules,
    rounds: int,
    luck: Luck,
    start: int | None = None,
    now: float = 0,
) -> Tournament:
    """With a `start` it is scheduled, and its organiser is not entered."""
    if rules.is_match:
        raise Refused(TournamentReason.NO_MATCHES_IN_TOURNAMENTS)
    require_dealable(rules, LARGEST_TABLE)
    empty = Tournament(
        organiser.guild_id,
        organiser.channel_id,
        organiser.user_id,
        rules,
        rounds,
        organiser.language,
    )
    return schedule.scheduled(empty, start, now) if start else _enter(empty, organiser, luck)


def step(tournament: Tournament, action: Action, luck: Luck, now: float) -> Progress:
    """Applies the action, or raises `Refused`.

    `Enter` and `Withdraw` are not for someone in the middle of a deal, whose seat decides.
    """
    done = _apply(tournament, action, luck, now)
    return done if isinstance(done, Progress) else Progress(done)


def after_outage(tournament: Tournament, ended_at: float) -> Tournament:
    """Begins a check-in again, or excuses everyone, unless it has changed since the outage."""
    if tournament.active_at >= ended_at:
        return tournament
    if tournament.stage is Stage.CHECK_IN:
        return schedule.put_off(tournament, ended_at)
    if not tournament.under_way:
        return tournament
    entrants = tuple(replace(entrant, excused=True) for entrant in tournament.entrants)
    return replace(tournament, entrants=entrants)


def require_may_cancel(tournament: Tournament, person: Person | None) -> None:
    """`person` is as in `Cancel`."""
    if tournament.over:
        raise Refused(TournamentReason.TOURNAMENT_OVER)
    if person and person.user_id != tournament.organiser_id:
        raise Refused(TournamentReason.NOT_ORGANISER)
    if person and tournament.in_final:
        raise Refused(TournamentReason.FINAL_IS_DEALT)


def _apply(tournament: Tournament, action: Action, luck: Luck, now: float) -> Tournament | Progress:
    if tournament.over and not isinstance(action, Forget | Attend):
        raise Refused(TournamentReason.TOURNAMENT_OVER)
    match action:
        case Enter(person):
            return _enter(tournament, person, luck)
        case Withdraw(person):
            if tournament.entrant(person.user_id) is None:
                raise Refused(TournamentReason.NOT_ENTERED)
            if tournament.signing_up:
                return _without(tournament, person.user_id)
            return tournament.with_entrant(person.user_id, dropped=True, chose_in=tournament.round)
        case Forget(person):
            return _forget(tournament, person.user_id)
        case Begin(person, organiser_is_idle):
            return _begin(tournament, person, organiser_is_idle)
        case LeaveOut(user_ids):
            return _leave_out(tournament, user_ids) if tournament.signing_up else tournament
        case OpenCheckIn():
            return schedule.open_check_in(tournament, now)
        case CloseCheckIn():
            return schedule.close_check_in(tournament)
        case Cancel(why, person):
            require_may_cancel(tournament, person)
            return tournament.cancelled(why)
        case Attend(person):
            entrant = tournament.entrant(person.user_id)
            is_news = entrant and entrant.excused and not tournament.over
            return tournament.with_entrant(person.user_id, excused=False) if is_news else tournament
        case DealRound(busy):
            tournament, dealt = deal_round(_leave_out(tournament, busy), luck)
            return Progress(tournament, dealt=dealt)
        case CloseRound(tables):
            return close_round(tournament, tables)
        case _:
            assert_never(action)


def _enter(tournament: Tournament, person: Person, luck: Luck) -> Tournament:
    known = tournament.entrant(person.user_id)
    if known and known.dropped and tournament.has_finalists:
        raise Refused(TournamentReason.FINAL_IS_FULL)
    if known is None:
        if not tournament.takes_latecomers:
            raise Refused(TournamentReason.ONLY_THE_FINAL_IS_LEFT)
        if len(tournament.entrants) >= PEOPLE[-1]:
            raise Refused(TournamentReason.TOURNAMENT_FULL, most=PEOPLE[-1])
        lot = luck.computers.random()
        entrant = Entrant(person.user_id, person.name, lot, value=tournament.missed_value)
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant))
    return tournament.with_absence(person.user_id, None).with_entrant(
        person.user_id,
        name=person.name,
        dropped=False,
        chose_in=tournament.round,
        checked_in=tournament.stage is Stage.CHECK_IN,
    )


def _begin(tournament: Tournament, person: Person, organiser_is_idle: bool) -> Tournament:
    if tournament.scheduled_for:
        raise Refused(TournamentReason.STARTS_BY_ITSELF)
    if tournament.stage is not Stage.SIGN_UP:
        raise Refused(Reason.ALREADY_STARTED)
    if tournament.entrant(person.user_id) is None:
        raise Refused(TournamentReason.NOT_ENTERED)
    if len(tournament.entrants) < PEOPLE[0]:
        raise Refused(TournamentReason.TOO_FEW_FOR_A_TOURNAMENT, least=PEOPLE[0])
    if person.user_id != tournament.organiser_id and not organiser_is_idle:
        raise Refused(TournamentReason.ORGANISER_IS_ACTIVE)
    return replace(tournament, stage=Stage.BREAK, organiser_id=person.user_id)


def _leave_out(tournament: Tournament, busy: frozenset[int]) -> Tournament:
    """Whoever has played here already stays, so that nobody loses a seat in the final."""
    for entrant in tournament.remaining:
        if (user_id := entrant.user_id) in busy and not entrant.tables:
            tournament = _without(tournament, user_id).with_absence(user_id, Absence.ELSEWHERE)
    return tournament


def _forget(tournament: Tournament, user_id: int) -> Tournament:
    left, weekly = _without(tournament, user_id), tournament.weekly
    if weekly and weekly.holder and weekly.holder.user_id == user_id:
        left = replace(left, weekly=weekly._replace(holder=None))
    return replace(left, organiser_id=None) if left.organiser_id == user_id else left


def _without(tournament: Tournament, user_id: int) -> Tournament:
    """If they organise one that is not scheduled, whoever entered first takes that over."""
    tournament = tournament.without(user_id)
    if tournament.champion_id == user_id:
        tournament = replace(tournament, champion_id=None)
    if tournament.organiser_id == user_id and not tournament.scheduled_for:
        heir = next((entrant.user_id for entrant in tournament.entrants), None)
        tournament = replace(tournament, organiser_id=heir)
    is_deserted = tournament.stage is Stage.SIGN_UP and not tournament.entrants
    return tournament.cancelled(Finish.EVERYONE_LEFT) if is_deserted else tournament
