"""The building blocks that give every screen the same look."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from hashlib import blake2s
from typing import Any

from discord import (
    AllowedMentions,
    ButtonStyle,
    ChannelType,
    MediaGalleryItem,
    Object,
    PartialEmoji,
    SelectOption,
    ui,
)

from bot.screens.kit.ids import Control
from bot.screens.kit.markup import length
from bot.screens.kit.names import cut

Component = ui.Item[Any]
Part = str | Component | Sequence[Component]  # text, a component, or buttons to lay out in rows

GREEN, BLUE, GREY, RED = (
    ButtonStyle.success,
    ButtonStyle.primary,
    ButtonStyle.secondary,
    ButtonStyle.danger,
)

_TEXT_LIMIT = 4000  # Discord's limit for all the text of a message.
_ROW_LIMIT = 5
_OPTION_LIMIT = 100


class Accent(IntEnum):
    ACT = 0x2DA05A  # your turn
    WAIT = 0x5865F2  # somebody else's, a lobby, information
    ALERT = 0xE5484D  # a debt, a refusal, a question with a cost
    WON = 0xF2B632
    OVER = 0x80848E


@dataclass(frozen=True, slots=True)
class Screen:
    """One message. With `content` it is a plain one, the only kind that a phone can notify of."""

    view: ui.LayoutView | ui.View
    content: str | None = None
    # The users and roles that a new message notifies. Its edits have to allow the same mentions.
    user_ids: tuple[int, ...] = ()
    role_ids: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        # Presses are routed by their ids, and discord.py would keep a running view for ever.
        self.view.stop()

    @property
    def fields(self) -> dict[str, Any]:
        """The arguments with which discord.py sends it, or edits a message into it."""
        users, roles = ([Object(n) for n in ids] for ids in (self.user_ids, self.role_ids))
        mentions = AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
        fields = {"view": self.view, "allowed_mentions": mentions}
        return fields | ({"content": self.content} if self.content else {})

    @property
    def silent(self) -> "Screen":
        """The same screen, notifying nobody."""
        return replace(self, user_ids=(), role_ids=())

    @property
    def fingerprint(self) -> int:
        """Equal for screens that look and act the same, within one process."""
        return hash(self._appearance)

    @property
    def digest(self) -> str:
        """A slower `fingerprint`, which can be stored."""
        return blake2s(repr(self._appearance).encode(), digest_size=8).hexdigest()

    @property
    def _appearance(self) -> Hashable:
        return self.content, *map(_appearance, self.view.walk_children())

    @property
    def button_emojis(self) -> set[int]:
        """Their ids. Discord refuses the whole message if one of them is gone."""
        buttons = (item for item in self.view.walk_children() if isinstance(item, ui.Button))
        return {item.emoji.id for item in buttons if item.emoji and item.emoji.id}


def _appearance(item: Component) -> Hashable:
    match item:
        case ui.Button():
            return item.custom_id, item.label, item.style, item.emoji
        case ui.TextDisplay():
            return item.content
        case ui.Select():
            return item.custom_id, repr(item.options)
        case ui.Container():
            return item.accent_colour
    return item.type


def screen(accent: Accent, *parts: Part) -> Screen:
    """The parts from top to bottom, in one box. Empty ones are left out."""
    inside = [component for part in parts if part for component in _components(part)]
    view = ui.LayoutView(timeout=None)
    return Screen(view.add_item(ui.Container(*inside, accent_colour=accent.value)))


def plain_message(
    content: str,
    buttons: Sequence[Component],
    user_ids: Iterable[int] = (),
    role_ids: Iterable[int] = (),
) -> Screen:
    view = ui.View(timeout=None)
    for item in buttons:
        view.add_item(item)
    return Screen(view, content, tuple(user_ids), tuple(role_ids))


def room_beside(*texts: str) -> int:
    """How much more text fits in a message that has these, as `markup.length` counts it."""
    return _TEXT_LIMIT - sum(map(length, texts))


def _components(part: Part) -> Iterator[Component]:
    if isinstance(part, str):
        yield ui.TextDisplay(part)
    elif isinstance(part, ui.Item):
        yield part
    else:
        for start in range(0, len(part), _ROW_LIMIT):
            yield ui.ActionRow(*part[start : start + _ROW_LIMIT])


def beside(text: str, its_button: Component) -> Component:
    return ui.Section(text, accessory=its_button)


def divider() -> Component:
    return ui.Separator()


def picture(file_name: str, description: str) -> Component:
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{file_name}", description=description))


def button(
    label: str, control: Control, style: ButtonStyle = GREY, emoji: PartialEmoji | None = None
) -> Component:
    return ui.Button(label=label, custom_id=control.id, style=style, emoji=emoji)


def option(label: str, value: str, description: str = "", *, chosen: bool = False) -> SelectOption:
    """A text that is too long is cut, as a list of cards in words can be."""
    label, description = cut(label, _OPTION_LIMIT), cut(description, _OPTION_LIMIT)
    return SelectOption(label=label, value=value, description=description or None, default=chosen)


def menu(
    placeholder: str, control: Control, options: Sequence[SelectOption], *, several: bool = False
) -> list[Component]:
    """A row of its own, or nothing if there are no options."""
    if not options:
        return []
    return [
        ui.Select(
            custom_id=control.id,
            placeholder=placeholder,
            options=list(options),
            min_values=0 if several else 1,
            max_values=len(options) if several else 1,
        )
    ]


def member_menu(placeholder: str, control: Control) -> list[Component]:
    return [ui.UserSelect(custom_id=control.id, placeholder=placeholder)]


def channel_menu(placeholder: str, control: Control) -> list[Component]:
    kinds = [ChannelType.text, ChannelType.news]
    return [ui.ChannelSelect(custom_id=control.id, placeholder=placeholder, channel_types=kinds)]


def confirming(confirm: Component, decline: Component) -> tuple[Part, Part]:
    """The rows of a question that takes the place of the message that was pressed.

    The button that asked was in that message's last row, which is where a second tap would land.
    So the last row has only the harmless answer.
    """
    return [confirm], [decline]
