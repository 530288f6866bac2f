"""A person's own choices, which hold in every server."""

from dataclasses import dataclass

from db.connection import Connection
from engine import Rules
from engine.ai import Level
from engine.table.lobby import SoloGame
from engine.table.model import Table


@dataclass(frozen=True, slots=True)
class Preferences:
    """The defaults are those of the `preferences` table."""

    level: Level = Level.NORMAL  # this and the next are of their last solo game
    opponents: int = 1
    reminders: bool = True
    rules: Rules | None = None  # the custom rules that they used last


async def load(reader: Connection, user_id: int) -> Preferences:
    rows = await reader.run(
        "SELECT level, opponents, reminders, rules FROM preferences WHERE user_id = ?", (user_id,)
    )
    if not rows:
        return Preferences()
    level, opponents, reminders, rules = rows[0]
    return Preferences(Level(level), opponents, bool(reminders), rules and Rules.parse(rules))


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


async def set_rules(writer: Connection, user_id: int, rules: Rules) -> None:
    await writer.run(
        """INSERT INTO preferences (user_id, rules) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET rules = excluded.rules""",
        (user_id, rules.notation),
    )
