"""Brings each catalogue in bot/locales up to date with the messages in the code.

`python -m tools.translations it` also starts a catalogue for a new language, here Italian.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.screens.kit.language import CODES, LOCALES

_ROOT = LOCALES.parents[1]
_FUNCTIONS = {"say": None, "phrase": None, "plural": (1, 2), "say_as": ((1, "c"), 2)}
_HEADER = dict.fromkeys(["version", "msgid_bugs_address", "last_translator", "language_team"], "-")
_HEADER["project"] = "Crazy Eights"


def path_of(code: str) -> Path:
    return LOCALES / code / "LC_MESSAGES" / "messages.po"


def catalogue_of(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def messages_in_the_code() -> Catalog:
    found = Catalog()
    for package in ("bot", "cogs"):
        for file, line, message, _, context in extract_from_dir(
            _ROOT / package, keywords=_FUNCTIONS
        ):
            found.add(message, locations=[(f"{package}/{file}", line)], context=context)
    return found


def main(new_codes: list[str]) -> None:
    template = messages_in_the_code()
    for code in sorted({*CODES[1:], *new_codes}):
        path = path_of(code)
        if path.exists():
            catalogue = catalogue_of(code)
        else:
            catalogue = Catalog(code, header_comment="", fuzzy=False, **_HEADER)
        catalogue.update(template, update_creation_date=False)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        to_do = sum(
            message.fuzzy or not all(message.string if message.pluralizable else [message.string])
            for message in catalogue
        )
        print(f"{path.relative_to(_ROOT)}: {to_do} of {len(catalogue)} entries to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
