"""Limits on slow games, challenges and tournaments. Each is checked in the write that it limits."""

from bot.tables.problems import Problem
from db import preferences
from db.calendar import DAY_SECONDS
from db.connection import Connection
from db.play import counts, find, tournaments
from engine.table.model import Ending, Table
from engine.table.refusal import Refused
from engine.tournament.model import Tournament
from engine.tournament.refusal import TournamentReason
from engine.tournament.schedule import MOST_SCHEDULED, MOST_SCHEDULED_EACH

MOST_SLOW_GAMES = 20  # of one person in a server, and again outside servers


async def check(writer: Connection, old: Table | None, new: Table) -> None:
    """Raises `Refused` if the change is over a limit."""
    if new.ending or not new.kind.has_board:
        return
    if new.takes_the_channel:
        if old and not old.takes_the_channel and await find.live_table(writer, new.channel_id):
            raise Refused(Problem.LIVE_TABLE_HERE)
        return
    if old is None and new.challenged:
        await _check_challenge(writer, new)
    if old is None or old.takes_the_channel:
        newcomers = [new.host_id]
    else:
        newcomers = [*(new.playing - old.playing)]
    for user_id in filter(None, newcomers):
        if await counts.slow_games_of(writer, new.guild_id, user_id) >= MOST_SLOW_GAMES:
            raise Refused(Problem.TOO_MANY_SLOW_GAMES, most=MOST_SLOW_GAMES)


async def _check_challenge(writer: Connection, table: Table) -> None:
    host_id, opponent_id, since = table.host_id, table.awaited, table.active_at - DAY_SECONDS
    assert host_id and opponent_id
    if not (await preferences.load(writer, opponent_id)).challenges:
        raise Refused(Problem.TAKES_NO_CHALLENGES)
    for theirs in await counts.challenges_by(writer, opponent_id, since):
        if theirs.unanswered_by == host_id and theirs.ending is None:
            raise Refused(Problem.CHALLENGED_BY_THEM)
    for challenge in await counts.challenges_by(writer, host_id, since):
        if challenge.unanswered_by == opponent_id and challenge.ending is None:
            raise Refused(Problem.ALREADY_CHALLENGED)
        if challenge.unanswered_by == opponent_id and challenge.ending is Ending.DECLINED:
            raise Refused(Problem.CHALLENGED_TOO_SOON, time=challenge.active_at + DAY_SECONDS)


async def check_schedule(writer: Connection, tournament: Tournament, *, by_manager: bool) -> None:
    schedulers = await tournaments.schedulers(writer, tournament.guild_id)
    if len(schedulers) >= MOST_SCHEDULED:
        raise Refused(TournamentReason.TOO_MANY_SCHEDULED, most=MOST_SCHEDULED)
    if schedulers.count(tournament.organiser_id) >= MOST_SCHEDULED_EACH and not by_manager:
        raise Refused(TournamentReason.OWN_SLOTS_ARE_USED, most=MOST_SCHEDULED_EACH)
