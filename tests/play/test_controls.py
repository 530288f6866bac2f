"""The ids of controls."""

from dataclasses import fields
from enum import Enum

import cogs  # noqa: F401 (which declares every control)
from bot.screens.kit import ids
from engine.table.costs import Cost


def named(kind):
    """The controls below this class, wherever they are declared."""
    for subclass in kind.__subclasses__():
        yield from [subclass] * ("name" in vars(subclass))
        yield from named(subclass)


EVERY_CONTROL = set(named(ids.Control))


def longest(kind):
    if kind is Cost:
        return ~Cost.NOTHING
    if issubclass(kind, Enum):
        return max(kind, key=lambda member: len(str(member.value)))
    return {int: 10**14, bool: True, str: "earlier"}[kind]


def test_every_control_round_trips_within_discords_limit():
    for kind in EVERY_CONTROL:
        control = kind(*(longest(field.type) for field in fields(kind)))
        assert ids.decode(control.id) == control
        assert len(control.id) <= 100


async def test_every_control_has_a_handler(club):
    assert set(club.bot.get_cog("Router").handlers) == EVERY_CONTROL


async def test_an_old_settings_message_does_not_put_old_rules_back(club, mod):
    old = await mod.slash("settings")
    new = await mod.choose(await mod.slash("settings"), "Choose the game", "Switch")
    await mod.choose(new, "a turn", "30 seconds a turn")
    editor = await mod.choose(old, "Choose the game", "Custom rules…")
    settings = await mod.press("Use these rules", editor)
    assert "Default rules: Switch\nClock: 30 seconds" in settings
