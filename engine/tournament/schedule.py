"""A tournament at a set time: its check-in, and its start."""

from dataclasses import replace

from engine.table.clock import TOLERANCE_SECONDS
from engine.tournament.model import (
    CHECK_IN_SECONDS,
    MOST_LATE_SECONDS,
    PEOPLE,
    Finish,
    Stage,
    Tournament,
)

MOST_SCHEDULED = 10  # in a server
_CHANNEL_RETRY_SECONDS = 60


def scheduled(tournament: Tournament, start: int, now: float) -> Tournament:
    stage = Stage.SCHEDULED if start - now > CHECK_IN_SECONDS else Stage.CHECK_IN
    return replace(tournament, stage=stage, scheduled_for=start, starts_at=start)


def check_in_opens_at(tournament: Tournament) -> int:
    assert tournament.starts_at
    return tournament.starts_at - CHECK_IN_SECONDS


def is_too_late(tournament: Tournament) -> bool:
    assert tournament.scheduled_for
    return check_in_opens_at(tournament) - tournament.scheduled_for > MOST_LATE_SECONDS


def put_off(tournament: Tournament, check_in_at: float) -> Tournament:
    """So that a check-in from then on has its full time."""
    return replace(tournament, starts_at=int(check_in_at) + CHECK_IN_SECONDS)


def open_check_in(tournament: Tournament, now: float) -> Tournament:
    if now - check_in_opens_at(tournament) > TOLERANCE_SECONDS:
        tournament = put_off(tournament, now)
    if is_too_late(tournament):
        return tournament.cancelled(Finish.OUTAGE)
    return replace(tournament, stage=Stage.CHECK_IN)


def wait_for_channel(tournament: Tournament, now: float) -> Tournament:
    """In place of `open_check_in`, while another tournament has the channel."""
    tournament = put_off(tournament, now + _CHANNEL_RETRY_SECONDS)
    return tournament.cancelled(Finish.CHANNEL_TAKEN) if is_too_late(tournament) else tournament


def close_check_in(tournament: Tournament) -> Tournament:
    present = tuple(entrant for entrant in tournament.entrants if entrant.checked_in)
    if len(present) < PEOPLE[0]:
        return tournament.cancelled(Finish.TOO_FEW_CHECKED_IN)
    return replace(tournament, stage=Stage.BREAK, entrants=present)
