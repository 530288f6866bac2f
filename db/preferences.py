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
    challenges: bool = True  # whether they may be challenged
    rules: Rules | None = None  # the custom rules that they used last


async def load(reader: Connection, user_id: int) -> Preferences:
    rows = await reader.run(
        "SELECT level, opponents, reminders, challenges, rules FROM preferences WHERE user_id = ?",
        (user_id,),
    )
    if not rows:
        return Preferences()
    level, opponents, reminders, challenges, rules = rows[0]
    return Preferences(
        Level(level), opponents, bool(reminders), bool(challenges), rules and Rules.parse(rules)
    )


async def without_reminders(reader: Connection, user_ids: list[int]) -> set[int]:
    return {user_id for user_id in user_ids if not (await load(reader, user_id)).reminders}


async def word_readers(reader: Connection) -> set[int]:
    """The user ids of those who have chosen words instead of pictures."""
    return set(await reader.column("SELECT user_id FROM preferences WHERE words"))


async def auto_players(reader: Connection) -> set[int]:
    """The user ids of those who have a lone card played for them in slow games."""
    return set(await reader.column("SELECT user_id FROM preferences WHERE auto_play"))


async def note_solo_game(writer: Connection, table: Table) -> None:
    game = SoloGame.of(table)
    await change(writer, table.seats[0].user_id, level=game.level.value, opponents=game.opponents)


async def set_rules(writer: Connection, user_id: int, rules: Rules) -> None:
    await change(writer, user_id, rules=rules.notation)


async def change(writer: Connection, user_id: int | None, /, **columns: int | str) -> None:
    """Sets the given columns and leaves the rest."""
    names, marks = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    await writer.run(
        f"""INSERT INTO preferences (user_id, {names}) VALUES (:user, {marks})
            ON CONFLICT DO UPDATE SET ({names}) = ({marks})""",
        {"user": user_id, **columns},
    )
