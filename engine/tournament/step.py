"""What can happen to a tournament, as values, and the function that applies them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from engine.rules import Rules
from engine.table.lobby import undealable
from engine.table.luck import Luck
from engine.table.model import Person, Table
from engine.table.refusal import Reason, Refusal, Refused
from engine.tournament.model import PEOPLE, Entrant, Stage, Tournament
from engine.tournament.refusal import TournamentReason
from engine.tournament.rounds import LARGEST_TABLE, close_round, deal_round


@dataclass(frozen=True)
class Enter:
    """Signs up, or comes back after dropping out. Either takes effect with the next round."""

    person: Person
    in_a_deal: bool = False  # then how they finish that deal still decides whether they stay in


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
class Cancel:
    """By a `person` who must be the organiser. A moderator or the bot itself gives none."""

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


Action = Enter | Withdraw | Forget | Begin | Cancel | Attend | DealRound | CloseRound


@dataclass(frozen=True, slots=True)
class Outcome:
    tournament: Tournament  # the very same object if nothing changed
    answer: Refusal | None = None
    dealt: Sequence[Table] = ()


def opened(organiser: Person, rules: Rules, rounds: int, luck: Luck) -> Tournament:
    if rules.is_match:
        raise Refused(TournamentReason.NO_MATCHES_IN_TOURNAMENTS)
    if refusal := undealable(rules, LARGEST_TABLE):
        raise Refused(refusal.reason, **refusal.details)
    empty = Tournament(
        organiser.guild_id,
        organiser.channel_id,
        organiser.user_id,
        rules,
        rounds,
        organiser.language,
    )
    return _enter(empty, organiser, luck)


def step(tournament: Tournament, action: Action, luck: Luck) -> Outcome:
    try:
        done = _apply(tournament, action, luck)
    except Refused as refused:
        return Outcome(tournament, refused.refusal)
    return done if isinstance(done, Outcome) else Outcome(done)


def after_outage(tournament: Tournament, ended_at: float) -> Tournament:
    """Excuses everyone, unless the tournament has changed since the outage ended."""
    if not tournament.under_way or tournament.active_at >= ended_at:
        return tournament
    entrants = tuple(replace(entrant, excused=True) for entrant in tournament.entrants)
    return replace(tournament, entrants=entrants)


def why_not_cancel(tournament: Tournament, person: Person | None) -> Refusal | None:
    """`person` is as in `Cancel`."""
    if tournament.over:
        return Refusal(TournamentReason.TOURNAMENT_OVER)
    if person and person.user_id != tournament.organiser_id:
        return Refusal(TournamentReason.NOT_ORGANISER)
    return Refusal(TournamentReason.FINAL_IS_DEALT) if person and tournament.in_final else None


def _apply(tournament: Tournament, action: Action, luck: Luck) -> Tournament | Outcome:
    if tournament.over and not isinstance(action, Forget | Attend):
        raise Refused(TournamentReason.TOURNAMENT_OVER)
    match action:
        case Enter(person, in_a_deal=True):
            return tournament.with_entrant(person.user_id, dropped=False)
        case Enter(person):
            return _enter(tournament, person, luck)
        case Withdraw(person):
            if tournament.entrant(person.user_id) is None:
                raise Refused(TournamentReason.NOT_ENTERED)
            if tournament.stage is Stage.SIGN_UP:
                return _without(tournament, person.user_id)
            return tournament.with_entrant(person.user_id, dropped=True)
        case Forget(person):
            return _without(tournament, person.user_id)
        case Begin(person):
            if person.user_id != tournament.organiser_id:
                raise Refused(TournamentReason.NOT_ORGANISER)
            if tournament.stage is not Stage.SIGN_UP:
                raise Refused(Reason.ALREADY_STARTED)
            if len(tournament.entrants) < PEOPLE[0]:
                raise Refused(TournamentReason.TOO_FEW_FOR_A_TOURNAMENT, least=PEOPLE[0])
            return replace(tournament, stage=Stage.BREAK)
        case Cancel(person):
            if refusal := why_not_cancel(tournament, person):
                return Outcome(tournament, refusal)
            return replace(tournament, stage=Stage.CANCELLED)
        case Attend(person):
            entrant = tournament.entrant(person.user_id)
            is_news = entrant and entrant.excused and not tournament.over
            return tournament.with_entrant(person.user_id, excused=False) if is_news else tournament
        case DealRound():
            tournament, dealt = deal_round(tournament, luck)
            return Outcome(tournament, dealt=dealt)
        case CloseRound(tables):
            return close_round(tournament, tables)
        case _:
            assert_never(action)


def _enter(tournament: Tournament, person: Person, luck: Luck) -> Tournament:
    if tournament.entrant(person.user_id):
        return tournament.with_entrant(
            person.user_id, name=person.name, dropped=False, joined_in=tournament.round
        )
    if tournament.round >= tournament.rounds:
        raise Refused(TournamentReason.ONLY_THE_FINAL_IS_LEFT)
    if len(tournament.entrants) >= PEOPLE[-1]:
        raise Refused(TournamentReason.TOURNAMENT_FULL, most=PEOPLE[-1])
    entrant = Entrant(
        person.user_id,
        person.name,
        lot=luck.computers.random(),
        joined_in=tournament.round,
        value=tournament.missed_value,
    )
    organiser_id = tournament.organiser_id or person.user_id
    return replace(tournament, entrants=(*tournament.entrants, entrant), organiser_id=organiser_id)


def _without(tournament: Tournament, user_id: int) -> Tournament:
    """If they organise it, whoever entered first takes that over."""
    tournament = tournament.without(user_id)
    if tournament.champion_id == user_id:
        tournament = replace(tournament, champion_id=None)
    if tournament.organiser_id == user_id:
        heir = next((entrant.user_id for entrant in tournament.entrants), None)
        tournament = replace(tournament, organiser_id=heir)
    return tournament
