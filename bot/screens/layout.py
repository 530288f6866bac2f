"""The building blocks that give every screen the same look."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from discord import ButtonStyle, PartialEmoji, ui

from bot.screens.controls import Control

Screen = ui.LayoutView
Button = ui.Button[Any]
Part = str | Sequence[ui.Item[Any]] | ui.Item[Any]

GREEN, BLUE, GREY, RED = (
    ButtonStyle.success,
    ButtonStyle.primary,
    ButtonStyle.secondary,
    ButtonStyle.danger,
)

TEXT_LIMIT = 4000  # Discord's, for a whole message
_ROW_LIMIT = 5


class Accent(IntEnum):
    ACT = 0x2DA05A  # your turn
    WAIT = 0x5865F2  # somebody else's, a lobby, information
    ALERT = 0xE5484D  # a debt, a refusal, a question with a cost
    WON = 0xF2B632
    OVER = 0x80848E


def screen(accent: Accent, *parts: Part) -> Screen:
    """Text, rows of controls and other items, top to bottom. Empty parts are left out."""
    items: list[ui.Item[Any]] = []
    for part in parts:
        if isinstance(part, ui.Item):
            items.append(part)
        elif isinstance(part, str):
            items += [ui.TextDisplay(part)] if part else []
        else:
            for start in range(0, len(part), _ROW_LIMIT):
                items.append(ui.ActionRow(*part[start : start + _ROW_LIMIT]))
    view = Screen(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=int(accent)))
    # discord.py would keep a running view in memory for ever. Presses reach us by id instead.
    view.stop()
    return view


def divider() -> ui.Separator[Any]:
    return ui.Separator()


def button(
    label: str, control: Control, style: ButtonStyle = GREY, emoji: PartialEmoji | None = None
) -> Button:
    return ui.Button(label=label, custom_id=control.id, style=style, emoji=emoji)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def dots(*texts: str | None) -> str:
    return " · ".join(filter(None, texts))


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def fingerprint(view: Screen) -> int:
    """Equal for screens that look and act the same."""
    return hash(repr(view.to_components()))  # type: ignore[no-untyped-call]
