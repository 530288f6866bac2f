"""Choices that a person has made on a form and not yet applied. Buttons carry only a draft's id."""

from dataclasses import dataclass

from db.database import Connection, Database
from db.ids import next_id
from engine import Rules
from engine.ai import Level
from engine.table.lobby import USUAL_TURN_SECONDS


@dataclass(frozen=True, slots=True)
class Draft:
    rules: Rules
    turn_seconds: int = USUAL_TURN_SECONDS  # for a lobby or a server
    level: Level = Level.NORMAL  # this and the next are for a solo game
    opponents: int = 1


async def create(db: Database, user_id: int, draft: Draft, now: float) -> int:
    choices = (draft.rules.notation, draft.turn_seconds, draft.level.value, draft.opponents)
    async with db.transaction() as writer:
        draft_id = await next_id(writer, "drafts", now)
        await writer.run(
            "INSERT INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", (draft_id, user_id, now, *choices)
        )
    return draft_id


async def load(reader: Connection, draft_id: int, user_id: int) -> Draft | None:
    """None if it has been deleted, or is somebody else's."""
    rows = await reader.run(
        "SELECT rules, turn_seconds, level, opponents FROM drafts WHERE id = ? AND user_id = ?",
        (draft_id, user_id),
    )
    if not rows:
        return None
    rules, turn_seconds, level, opponents = rows[0]
    return Draft(Rules.parse(rules), turn_seconds, Level(level), opponents)
