"""The ids of controls. Messages keep them for ever, so a released one must always decode."""

from dataclasses import fields
from enum import Enum

import pytest

import cogs  # noqa: F401 (which declares every control)
from bot.screens.kit import ids
from engine.table.costs import Cost


def named(kind):
    """The controls below this class, wherever they are declared."""
    for subclass in kind.__subclasses__():
        yield from [subclass] * ("name" in vars(subclass))
        yield from named(subclass)


EVERY_CONTROL = set(named(ids.Control))

# Every id of version 1.0, except those that cogs/old_ids.py translates.
VERSION_1_0 = """
    play:7:1:4:2 name_suit:7:1:4:2:3 draw:7:1:4 pass:7:1:4 hint:7:1:4 take_hint:7:1:4 page:7:1
    back:7 hand:7 ask_leave:7 next_deal:7:1 finish_match:7 again:7 review:7:1 join:7 stand_up:7
    levels:7 computer:7:master remove:7 start:7 rematch:7 ranking:best:week:0:2:on settings
    threads:1 announce:0 ask_season season:1:1767225600 bar restore forget:1767225600 cancel
"""


def longest(kind):
    if kind is Cost:
        return ~Cost.NOTHING
    if issubclass(kind, Enum):
        return max(kind, key=lambda member: len(str(member.value)))
    return {int: 10**14, bool: True, str: "earlier"}[kind]


@pytest.mark.parametrize("custom_id", VERSION_1_0.split())
def test_a_released_id_decodes(custom_id):
    assert ids.decode(custom_id).id in (custom_id, f"{custom_id}:0")  # menus gained a nonce


def test_every_control_round_trips_within_discords_limit():
    for kind in EVERY_CONTROL:
        control = kind(*(longest(field.type) for field in fields(kind)))
        assert ids.decode(control.id) == control
        assert len(control.id) <= 100


async def test_every_control_has_a_handler(club):
    assert set(club.bot.get_cog("Router").handlers) == EVERY_CONTROL


async def test_an_old_settings_message_does_not_put_old_rules_back(club, mod):
    old = await mod.slash("settings")
    await mod.press("Rules and clock", await mod.slash("settings"))
    await mod.fill(clock="30")
    await mod.press("Rules and clock", old)
    assert "30 seconds" in await mod.fill()
