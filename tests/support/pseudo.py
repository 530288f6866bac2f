"""A made-up language: English in full-width letters, 40% longer.

Any ordinary letter on a screen in it is text that did not go through gettext.
"""

import re
from functools import cache
from gettext import NullTranslations
from math import ceil
from string import ascii_letters

from bot.screens.kit.language import Language

_PADDING = "〜"
_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in ascii_letters)
_TO_WIDE = str.maketrans(ascii_letters, _WIDE)
_TO_ENGLISH = str.maketrans(_WIDE, ascii_letters, _PADDING)
# Discord's markup, code, the names of commands, and the letters of ranks.
_NOT_WORDS = re.compile(
    r"<(:\w+:|t:|#|@|/[a-z-]+:)\d+(:[RfT])?>|`[^`]*`|/[a-z-]+|(?<![A-Za-z])[ABCJQK](?![A-Za-z])"
)


@cache
def _widened(message):
    parts = re.split(r"(\{\w+\})", message)
    wide = "".join(part if part[:1] == "{" else part.translate(_TO_WIDE) for part in parts)
    return wide + _PADDING * ceil(0.4 * len(message))


class Catalogue(NullTranslations):
    def __init__(self):
        super().__init__()
        self.used = set()

    def gettext(self, message):
        self.used.add(message)
        return _widened(message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


CATALOGUE = Catalogue()
PSEUDO = Language("ja", CATALOGUE)  # whose lists have no word between their items


def english(text):
    return text.translate(_TO_ENGLISH) if _PADDING in text else text


def untranslated(text, names):
    """The words of a text that are neither in this language nor among these names."""
    return set(re.findall("[A-Za-z]+", _NOT_WORDS.sub("", text))) - set(names)
