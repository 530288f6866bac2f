"""Writing a change of a table to disk: its moves, and any results, in one transaction."""

import logging
from dataclasses import replace

from bot.tables import play, scoring
from db import games, results
from db.database import Connection, Database
from db.results import Milestone
from db.table import Phase, Table

log = logging.getLogger(__name__)


class Occupied(Exception):
    """The person has a solo game already, or the channel a table."""


async def commit(
    db: Database, old: Table | None, new: Table, now: float
) -> tuple[Table, Milestone | None]:
    """Stores `new`, and all that follows without a person, in place of `old`."""
    new = replace(play.computers_play(new), active_at=now)
    if old and _only_moved(old, new):
        await games.save_moves(db, new)
        return new, None
    async with db.transaction() as writer:
        if old is None:
            game_id = await games.create(writer, new)
            if game_id is None:
                raise Occupied
            new = replace(new, id=game_id)
        new, milestone = await _save(writer, old, new)
        if (dealt := play.deal_when_ready(new)) is not new:
            new, _ = await _save(writer, new, play.computers_play(dealt))
    if new.ending:
        log.info(
            "Game %d in server %d is over (%s): %d seats, %d deals",
            new.id,
            new.guild_id,
            new.ending.value,
            len(new.seats),
            new.log.number if new.log else 0,
        )
    return new, milestone


def _only_moved(old: Table, new: Table) -> bool:
    """Whether the deal goes on and nothing but its log has changed, as after most presses."""
    return (
        old.phase is new.phase is Phase.PLAYING
        and replace(old, log=new.log, active_at=new.active_at) == new
    )


async def _save(
    writer: Connection, old: Table | None, new: Table
) -> tuple[Table, Milestone | None]:
    await games.save(writer, old, new)
    if not scoring.ends_a_deal(old, new):
        return new, None
    awards, milestone = await results.record(writer, new, scoring.results(new))
    if (champion := scoring.credited_champion(new)) is not None:
        await results.record_match_win(writer, new, champion)
    return replace(new, awards=awards), milestone
