"""Deleting all that is stored about a person, in one transaction."""

from contextlib import suppress

from bot.tables.loaded import Act, act_together
from bot.tables.tournaments import Tournaments
from db import purge
from db.connection import Connection, Unavailable
from db.play import find, tournaments
from engine.table import actions
from engine.table.model import Person
from engine.table.refusal import Reason, Refused
from engine.tournament import step


async def forget(runner: Tournaments, person: Person) -> None:
    """Raises `Unavailable` or `ActionFailed` with nothing deleted."""
    user_id, db = person.user_id, runner.services.db

    async def delete_the_rest(writer: Connection) -> None:
        await purge.forget(writer, user_id, runner.services.now().wall)
        if await find.open_games_of(writer, user_id) or await tournaments.mentioning(
            writer, user_id
        ):
            raise Refused(Reason.OUT_OF_DATE)  # They have been dealt in since the lookup.

    while True:
        acts: list[Act] = [
            (await runner.get(tournament_id), step.Forget(person))
            for tournament_id in await db.look_up(tournaments.mentioning, user_id)
        ]
        acts += [
            (await runner.tables.get(game_id), actions.Forget(person))
            for game_id in await db.look_up(find.open_games_of, user_id)
        ]
        with suppress(Refused):
            await act_together(runner.services, acts, delete_the_rest)
            break
    runner.services.auto_players.discard(user_id)
    for loaded in runner.tables.in_memory():
        loaded.forget(user_id)
    with suppress(Unavailable):  # later writes overwrite the journal too
        await db.empty_journal()
