"""The building blocks that give every screen the same look, written as Discord's component JSON."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any

import orjson
from discord import ButtonStyle, ChannelType, ComponentType, PartialEmoji, ui

from bot.screens.ids import Control

Component = dict[str, Any]
Part = str | Component | Sequence[Component]  # text, a component, or buttons to lay out in rows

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


class Screen(ui.LayoutView):
    """A message, in the form that discord.py sends.

    It holds no discord.py items, since those exist to receive presses and ours come by their id.
    With `content` it is a plain message, which is the only kind that a phone can notify of.
    """

    def __init__(self, components: list[Component], content: str | None = None) -> None:
        super().__init__(timeout=None)
        self.components = components
        self.content = content
        self.stop()  # discord.py would keep a running view in memory for ever

    def to_components(self) -> list[Component]:
        return self.components

    def has_components_v2(self) -> bool:
        return self.content is None

    @property
    def fingerprint(self) -> int:
        """Equal for screens that look and act the same."""
        return hash(orjson.dumps(self.components))

    @property
    def button_emojis(self) -> set[int]:
        """Their ids. Discord refuses the whole message if one of them is gone."""
        return {
            int(item["emoji"]["id"])
            for container in self.components
            for part in container["components"]
            for item in part.get("components", ())
            if "emoji" in item
        }

    @property
    def texts(self) -> list[str]:
        return [
            part["content"]
            for container in self.components
            for part in container["components"]
            if "content" in part
        ]


def screen(accent: Accent, *parts: Part) -> Screen:
    """The parts from top to bottom, in one box. Empty ones are left out."""
    inside = [component for part in parts if part for component in _components(part)]
    return Screen([_of(ComponentType.container, accent_color=accent.value, components=inside)])


def plain_message(content: str, buttons: Sequence[Component]) -> Screen:
    return Screen(list(_components(buttons)), content)


def _components(part: Part) -> Iterator[Component]:
    if isinstance(part, str):
        yield _of(ComponentType.text_display, content=part)
    elif isinstance(part, dict):
        yield part
    else:
        for start in range(0, len(part), _ROW_LIMIT):
            yield _of(ComponentType.action_row, components=part[start : start + _ROW_LIMIT])


def divider() -> Component:
    return _of(ComponentType.separator)


def picture(file_name: str, description: str) -> Component:
    item = {"media": {"url": f"attachment://{file_name}"}, "description": description}
    return _of(ComponentType.media_gallery, items=[item])


def button(
    label: str, control: Control, style: ButtonStyle = GREY, emoji: PartialEmoji | None = None
) -> Component:
    made = _of(ComponentType.button, style=style.value, label=label, custom_id=control.id)
    if emoji:
        made["emoji"] = {"id": str(emoji.id), "name": emoji.name}
    return made


def option(label: str, value: str, description: str = "", *, chosen: bool = False) -> Component:
    made = {"label": label, "value": value, "default": chosen}
    return made | {"description": description} if description else made


def menu(
    placeholder: str, control: Control, options: Sequence[Component], *, several: bool = False
) -> list[Component]:
    """A row of its own, or nothing if there are no options."""
    made = _of(ComponentType.select, custom_id=control.id, placeholder=placeholder, options=options)
    if several:
        made |= {"min_values": 0, "max_values": len(options)}
    return [made] if options else []


def member_menu(placeholder: str, control: Control) -> list[Component]:
    return [_of(ComponentType.user_select, custom_id=control.id, placeholder=placeholder)]


def channel_menu(placeholder: str, control: Control) -> list[Component]:
    kinds = [ChannelType.text.value, ChannelType.news.value]
    made = _of(ComponentType.channel_select, custom_id=control.id, placeholder=placeholder)
    return [made | {"channel_types": kinds}]


def confirming(confirm: Component, decline: Component) -> tuple[Part, Part]:
    """The rows of a question that takes the place of the message that was pressed.

    The button that asked was in that message's last row, which is where a second tap would land.
    So the last row has only the harmless answer.
    """
    return [confirm], [decline]


def _of(kind: ComponentType, **fields: Any) -> Component:
    return {"type": kind.value, **fields}
