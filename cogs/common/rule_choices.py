"""Choosing rules by name: a slash command's `rules` option, and the menus of sets."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.screens.kit.language import phrase
from bot.screens.rules.editor import CUSTOM, MINE
from bot.screens.rules.names import SETS
from bot.tables.problems import Problem
from db import preferences, servers
from db.database import Database
from engine import Rules, RuleSet
from engine.rules import STANDARD
from engine.table.lobby import switched_to
from engine.table.model import Person
from engine.table.refusal import Refused

Command = TypeVar("Command")

SERVER = "server"


def rules_option(
    description: str = phrase("Which game to play (default: Classic)"), *, custom: bool = False
) -> Callable[[Command], Command]:
    """Decorates a command that has a `rules: str | None` parameter, which `rules_named` reads.

    With `custom` it also offers `CUSTOM`, for which the command has to open the editor.
    """
    choices = [
        *(Choice(name=words.in_command, value=rule_set.value) for rule_set, words in SETS.items()),
        Choice(name=phrase("My rules"), value=MINE),
        Choice(name=phrase("The server's rules"), value=SERVER),
        *([Choice(name=phrase("Custom rules…"), value=CUSTOM)] if custom else []),
    ]
    named = app_commands.rename(rules=phrase("rules"))
    described = app_commands.describe(rules=description)
    return lambda command: named(described(app_commands.choices(rules=choices)(command)))


async def rules_named(
    db: Database, person: Person, choice: str | None, current: Rules = STANDARD
) -> Rules:
    """A set keeps what it can of the `current` rules. No choice keeps them all."""
    if choice is None:
        return current
    if choice == SERVER:
        return (await db.look_up(servers.load, person.guild_id)).rules
    if choice == MINE:
        if mine := (await db.look_up(preferences.load, person.user_id)).rules:
            return mine
        raise Refused(Problem.NO_OWN_RULES)
    if choice not in {rule_set.value for rule_set in RuleSet}:
        raise Refused(Problem.MALFORMED)
    return switched_to(RuleSet(choice), current)
