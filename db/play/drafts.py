"""Rules that a person is choosing and has not yet applied. Controls carry only a draft's id."""

from dataclasses import dataclass
from enum import Enum

from db.connection import Connection
from db.play.ids import next_id
from engine import Rules
from engine.ai import Level


class Purpose(Enum):
    SOLO = "solo"
    TABLE = "table"
    SERVER = "server"


@dataclass(frozen=True, slots=True)
class Draft:
    purpose: Purpose
    rules: Rules
    game_id: int = 0  # for a table
    level: Level = Level.NORMAL  # this and the next are for a solo game
    opponents: int = 1


async def create(writer: Connection, user_id: int, draft: Draft, now: float) -> int:
    [(draft_id,)] = await writer.run(
        f"INSERT INTO drafts VALUES ({next_id('drafts')}, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (
            now,
            user_id,
            now,
            draft.purpose.value,
            draft.game_id,
            draft.rules.notation,
            draft.level.value,
            draft.opponents,
        ),
    )
    return int(draft_id)


async def set_rules(writer: Connection, draft_id: int, rules: Rules) -> None:
    await writer.run("UPDATE drafts SET rules = ? WHERE id = ?", (rules.notation, draft_id))


async def load(reader: Connection, draft_id: int, user_id: int) -> Draft | None:
    """None if it has been deleted, or is somebody else's."""
    rows = await reader.run(
        """SELECT purpose, rules, game_id, level, opponents FROM drafts
           WHERE id = ? AND user_id = ?""",
        (draft_id, user_id),
    )
    if not rows:
        return None
    purpose, rules, game_id, level, opponents = rows[0]
    return Draft(Purpose(purpose), Rules.parse(rules), game_id, Level(level), opponents)
