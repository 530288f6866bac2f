"""A person's own choices, which hold in every server."""

from dataclasses import dataclass

from db.connection import Connection
from engine.ai import Level
from engine.table.lobby import SoloGame
from engine.table.model import Table


@dataclass(frozen=True, slots=True)
class Preferences:
    """The defaults are those of the `preferences` table."""

    level: Level = Level.NORMAL  # this and the next are of their last solo game
    opponents: int = 1
    reminders: bool = True


async def load(reader: Connection, user_id: int) -> Preferences:
    rows = await reader.run(
        "SELECT level, opponents, reminders FROM preferences WHERE user_id = ?", (user_id,)
    )
    if not rows:
        return Preferences()
    level, opponents, reminders = rows[0]
    return Preferences(Level(level), opponents, bool(reminders))


async def note_solo_game(writer: Connection, table: Table) -> None:
    game = SoloGame.of(table)
    await writer.run(
        """INSERT INTO preferences (user_id, level, opponents) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET level = excluded.level, opponents = excluded.opponents""",
        (table.seats[0].user_id, game.level.value, game.opponents),
    )


async def set_reminders(writer: Connection, user_id: int, on: bool) -> None:
    await writer.run(
        """INSERT INTO preferences (user_id, reminders) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET reminders = excluded.reminders""",
        (user_id, on),
    )
