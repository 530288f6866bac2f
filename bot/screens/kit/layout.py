"""The building blocks that give every screen the same look."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from hashlib import blake2s
from io import BytesIO
from typing import Any, NamedTuple

from discord import (
    AllowedMentions,
    ButtonStyle,
    ChannelType,
    File,
    MediaGalleryItem,
    Object,
    PartialEmoji,
    SelectOption,
    ui,
)

from bot.screens.kit.ids import Control
from bot.screens.kit.markup import length
from bot.screens.kit.names import cut
from bot.screens.kit.scenes import Picture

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
_PICTURE = "table.jpg"
_OPTION_LIMIT = 100


class Accent(IntEnum):
    ACT = 0x2DA05A  # your turn
    WAIT = 0x5865F2  # somebody else's, a lobby, information
    ALERT = 0xE5484D  # a debt, a refusal, a question with a cost
    WON = 0xF2B632
    OVER = 0x80848E


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Screen:
    """One message. With `content` it is a plain one, the only kind that a phone can notify of."""

    view: ui.LayoutView | ui.View
    content: str | None = None
    # The users and roles that a new message notifies. Its edits have to allow the same mentions.
    user_ids: tuple[int, ...] = ()
    role_ids: tuple[int, ...] = ()
    picture: Picture | None = None  # Delivery draws it, or leaves it out.
    upload: Upload | None = None

    def __post_init__(self) -> None:
        # Presses are routed by their ids, and discord.py would keep a running view for ever.
        self.view.stop()

    def with_picture(self, jpeg: bytes | None) -> "Screen":
        """Puts the drawn picture at the top, or takes it out again. The view itself is changed."""
        assert self.picture
        if isinstance(self.view, ui.LayoutView):
            first = self.view.children[0]
            box = first if isinstance(first, ui.Container) else self.view
            parts = [part for part in box.children if not isinstance(part, ui.MediaGallery)]
            box.clear_items()
            for part in [gallery(_PICTURE, self.picture.description), *parts] if jpeg else parts:
                box.add_item(part)
        return replace(self, upload=Upload(_PICTURE, jpeg) if jpeg else None)

    @property
    def to_send(self) -> dict[str, Any]:
        """The arguments with which discord.py sends the screen as a new message."""
        return self._fields | ({"files": self._files} if self.upload else {})

    @property
    def to_edit(self) -> dict[str, Any]:
        """The arguments for an edit. An empty list of attachments removes an earlier picture."""
        return self._fields | {"attachments": self._files}

    @property
    def _fields(self) -> dict[str, Any]:
        users, roles = ([Object(n) for n in ids] for ids in (self.user_ids, self.role_ids))
        mentions = AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
        fields = {"view": self.view, "allowed_mentions": mentions}
        return fields | ({"content": self.content} if self.content else {})

    @property
    def _files(self) -> list[File]:
        if self.upload is None:
            return []
        description = self.picture.description if self.picture else None
        return [File(BytesIO(self.upload.data), self.upload.name, description=description)]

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
        items = (i for i in self.view.walk_children() if not isinstance(i, ui.MediaGallery))
        return self.content, self.picture, *map(_appearance, items)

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


def screen(accent: Accent, *parts: Part, picture: Picture | None = None) -> Screen:
    """The parts from top to bottom, in one box. Empty ones are left out."""
    box = ui.Container(*_all_components(parts), accent_colour=accent.value)
    return unboxed(box, picture=picture)


def unboxed(*parts: Part, picture: Picture | None = None) -> Screen:
    """As `screen`, but with the full width of the message."""
    view = ui.LayoutView(timeout=None)
    for component in _all_components(parts):
        view.add_item(component)
    return Screen(view, picture=picture)


def plain_message(
    content: str,
    buttons: Sequence[Component],
    user_ids: Iterable[int] = (),
    role_ids: Iterable[int] = (),
    picture: Picture | None = None,
) -> Screen:
    view = ui.View(timeout=None)
    for item in buttons:
        view.add_item(item)
    return Screen(view, content, tuple(user_ids), tuple(role_ids), picture)


def room_beside(*texts: str) -> int:
    """How much more text fits in a message that has these, as `markup.length` counts it."""
    return _TEXT_LIMIT - sum(map(length, texts))


def _all_components(parts: Sequence[Part]) -> list[Component]:
    return [component for part in parts if part for component in _components(part)]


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


def gallery(file_name: str, description: str) -> Component:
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
