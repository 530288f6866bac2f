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
from engine.tournament.model import PEOPLE, Entrant, Finish, Stage, Tournament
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
    person: Person


@dataclass(frozen=True)
class TakeOver:
    person: Person


@dataclass(frozen=True)
class OrganiserIsIdle:
    pass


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
    pass


@dataclass(frozen=True)
class CloseRound:
    tables: tuple[Table, ...]


ByPerson = Enter | Withdraw | Forget | Begin | TakeOver | Attend
Action = ByPerson | Cancel | OrganiserIsIdle | OpenCheckIn | CloseCheckIn | DealRound | CloseRound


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
    """With a `start`, it is scheduled."""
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
    return _enter(schedule.scheduled(empty, start, now) if start else empty, organiser, luck)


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
            left = _without(tournament, person.user_id)
            return replace(left, organiser_id=None) if left.organiser_id == person.user_id else left
        case Begin(person):
            if tournament.scheduled_for:
                raise Refused(TournamentReason.STARTS_BY_ITSELF)
            if person.user_id != tournament.organiser_id:
                raise Refused(TournamentReason.NOT_ORGANISER)
            if tournament.stage is not Stage.SIGN_UP:
                raise Refused(Reason.ALREADY_STARTED)
            if len(tournament.entrants) < PEOPLE[0]:
                raise Refused(TournamentReason.TOO_FEW_FOR_A_TOURNAMENT, least=PEOPLE[0])
            return replace(tournament, stage=Stage.BREAK, can_be_taken_over=False)
        case OrganiserIsIdle():
            return replace(tournament, can_be_taken_over=True)
        case TakeOver(person):
            return _take_over(tournament, person)
        case OpenCheckIn():
            return schedule.open_check_in(tournament, now)
        case CloseCheckIn():
            return schedule.close_check_in(tournament)
        case Cancel(why, person):
            require_may_cancel(tournament, person)
            return tournament.cancelled(why)
        case Attend(person):
            if tournament.can_be_taken_over and person.user_id == tournament.organiser_id:
                return replace(tournament, can_be_taken_over=False)
            entrant = tournament.entrant(person.user_id)
            is_news = entrant and entrant.excused and not tournament.over
            return tournament.with_entrant(person.user_id, excused=False) if is_news else tournament
        case DealRound():
            tournament, dealt = deal_round(tournament, luck)
            return Progress(tournament, dealt=dealt)
        case CloseRound(tables):
            return close_round(tournament, tables)
        case _:
            assert_never(action)


def _enter(tournament: Tournament, person: Person, luck: Luck) -> Tournament:
    if tournament.entrant(person.user_id) is None:
        if not tournament.takes_latecomers:
            raise Refused(TournamentReason.ONLY_THE_FINAL_IS_LEFT)
        if len(tournament.entrants) >= PEOPLE[-1]:
            raise Refused(TournamentReason.TOURNAMENT_FULL, most=PEOPLE[-1])
        lot = luck.computers.random()
        entrant = Entrant(person.user_id, person.name, lot, value=tournament.missed_value)
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant))
    return tournament.with_entrant(
        person.user_id,
        name=person.name,
        dropped=False,
        chose_in=tournament.round,
        checked_in=tournament.stage is Stage.CHECK_IN,
    )


def _take_over(tournament: Tournament, person: Person) -> Tournament:
    if tournament.entrant(person.user_id) is None:
        raise Refused(TournamentReason.NOT_ENTERED)
    if tournament.scheduled_for:
        raise Refused(TournamentReason.STARTS_BY_ITSELF)
    if not tournament.can_be_taken_over and person.user_id != tournament.organiser_id:
        raise Refused(TournamentReason.ORGANISER_IS_ACTIVE)
    return replace(tournament, organiser_id=person.user_id, can_be_taken_over=False)


def _without(tournament: Tournament, user_id: int) -> Tournament:
    """If they organise one that is not scheduled, whoever entered first takes that over."""
    tournament = tournament.without(user_id)
    if tournament.champion_id == user_id:
        tournament = replace(tournament, champion_id=None)
    if tournament.organiser_id == user_id and not tournament.scheduled_for:
        heir = next((entrant.user_id for entrant in tournament.entrants), None)
        tournament = replace(tournament, organiser_id=heir, can_be_taken_over=False)
    if len(tournament.entrants) < PEOPLE[0]:
        tournament = replace(tournament, can_be_taken_over=False)
    is_deserted = tournament.signing_up and not tournament.entrants
    return tournament.cancelled(Finish.EVERYONE_LEFT) if is_deserted else tournament
