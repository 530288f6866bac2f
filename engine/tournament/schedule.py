"""A tournament at a set time: its check-in, its start, and its return a week later."""

from dataclasses import replace

from engine.table.clock import TOLERANCE_SECONDS
from engine.tournament.model import (
    CHECK_IN_SECONDS,
    MOST_LATE_SECONDS,
    PEOPLE,
    Absence,
    Finish,
    Holder,
    Stage,
    Tournament,
    Weekly,
)

MOST_SCHEDULED = 10  # in a server
MOST_SCHEDULED_EACH = 2  # by one of its members, unless they manage it
_SHORTEST_CHECK_IN_SECONDS = 120
_MOST_THIN_WEEKS = 2
_THIN = (Finish.TOO_FEW_CHECKED_IN, Finish.PLAYING_ELSEWHERE)
_LAST = (Finish.BY_ORGANISER, Finish.BY_MODERATOR, Finish.CHANNEL_LOST, Finish.SET_ASIDE)


def scheduled(tournament: Tournament, start: int, now: float) -> Tournament:
    stage = Stage.SCHEDULED if start - now > CHECK_IN_SECONDS else Stage.CHECK_IN
    return replace(tournament, stage=stage, scheduled_for=start, starts_at=start)


def check_in_opens_at(tournament: Tournament) -> int:
    assert tournament.starts_at
    return tournament.starts_at - CHECK_IN_SECONDS


def is_too_late(tournament: Tournament) -> bool:
    assert tournament.scheduled_for and tournament.starts_at
    return tournament.starts_at - tournament.scheduled_for > MOST_LATE_SECONDS


def put_off(tournament: Tournament, check_in_at: float) -> Tournament:
    """For a check-in from then on. It is cut short rather than make the start too late."""
    assert tournament.scheduled_for
    now, latest = int(check_in_at), tournament.scheduled_for + MOST_LATE_SECONDS
    start = max(min(now + CHECK_IN_SECONDS, latest), now + _SHORTEST_CHECK_IN_SECONDS)
    return replace(tournament, starts_at=start)


def open_check_in(tournament: Tournament, now: float) -> Tournament:
    if now - check_in_opens_at(tournament) > TOLERANCE_SECONDS:
        tournament = put_off(tournament, now)
    if is_too_late(tournament):
        return tournament.cancelled(Finish.OUTAGE)
    return replace(tournament, stage=Stage.CHECK_IN)


def close_check_in(tournament: Tournament) -> Tournament:
    absent = [entrant.user_id for entrant in tournament.entrants if not entrant.checked_in]
    if len(tournament.entrants) - len(absent) < PEOPLE[0]:
        return tournament.cancelled(Finish.TOO_FEW_CHECKED_IN)
    for user_id in absent:
        tournament = tournament.without(user_id).with_absence(user_id, Absence.NO_SHOW)
    return replace(tournament, stage=Stage.BREAK)


def next_week(ended: Tournament, start: int, now: float) -> Tournament | None:
    """The sign-up that follows a weekly tournament, unless that was its last."""
    weekly, champion = ended.weekly, ended.entrant(ended.champion_id)
    if weekly is None or ended.finish in _LAST:
        return None
    thin_weeks = weekly.thin_weeks + 1 if ended.finish in _THIN else 0
    if thin_weeks >= _MOST_THIN_WEEKS:
        return None
    holder = Holder(champion.user_id, champion.name) if champion else weekly.holder
    fresh = Tournament(
        *(ended.guild_id, ended.channel_id, ended.organiser_id),
        *(ended.rules, ended.rounds, ended.language),
        weekly=Weekly(weekly.minute, weekly.first_id or ended.id, thin_weeks, holder),
        active_at=now,
    )
    return scheduled(fresh, start, now)
