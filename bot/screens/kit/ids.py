"""Writing a control as a `custom_id`, and reading one back.

An id is the control's name and its fields, joined by colons. It comes back as untrusted input.
"""

from collections.abc import Callable
from dataclasses import Field, dataclass, fields
from enum import Enum
from typing import Any, ClassVar, dataclass_transform, get_type_hints

_LONGEST_NUMBER = 15  # digits, which keeps it within SQLite's integers
_BY_NAME: dict[str, type["Control"]] = {}


@dataclass_transform(frozen_default=True)
class Control:
    name: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _readers: ClassVar[list[Callable[[str], Any]]]

    def __init_subclass__(cls, name: str = "") -> None:
        """A subclass without a name only lends its fields to others."""
        dataclass(frozen=True)(cls)
        hints = get_type_hints(cls)
        cls._readers = [_reader(hints[field.name]) for field in fields(cls)]
        if name:
            cls.name, _BY_NAME[name] = name, cls

    @property
    def id(self) -> str:
        return ":".join([self.name, *map(_written, vars(self).values())])


def decode(custom_id: str) -> Control:
    """Raises ValueError for an id that no control has."""
    name, *words = custom_id.split(":")
    if name not in _BY_NAME:
        raise ValueError(f"{name!r} is not a control")
    kind = _BY_NAME[name]
    if len(words) != len(kind._readers):
        raise ValueError(f"{name!r} has another number of fields")
    return kind(*(read(word) for read, word in zip(kind._readers, words, strict=True)))


def nonce(number: int) -> int:
    """For the id of a menu, from any number that is new each time the menu is used.

    Discord sends nothing when a menu's last choice is picked again, unless its id has changed.
    """
    return number % 999_983


def read_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= _LONGEST_NUMBER):
        raise ValueError("not a number")
    return int(word)


def _reader(kind: type) -> Callable[[str], Any]:
    if kind is int:
        return read_number
    if kind is bool:
        return lambda word: bool(("0", "1").index(word))
    if issubclass(kind, Enum) and isinstance(next(iter(kind)).value, int):
        return lambda word: kind(read_number(word))
    return kind


def _written(field: int | str | Enum) -> str:
    value = field.value if isinstance(field, Enum) else field
    return value if isinstance(value, str) else f"{value:d}"
