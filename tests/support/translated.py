"""Lets a test find its way in English on screens that are in another language."""

import re

from bot.screens.kit.language import ENGLISH, Language
from tests.support import pseudo

_ENGLISH_OF = {}
# A heading, a label, or one of the things in a row that dots keep apart.
_PIECE = re.compile(r"(?m)(^(?:#+ |-# )?| · )(.+?)(?=$| · )")


def remember_english(patch=setattr):
    """From now on, each text that is translated is noted together with its English."""
    for name in ("say", "say_as", "plural"):
        patch(Language, name, _noting(getattr(Language, name)))


def forget_english():
    _ENGLISH_OF.clear()


def english(text):
    """A sentence that shares its line with another stays as it is."""
    if not _ENGLISH_OF:
        return pseudo.english(text)
    return _PIECE.sub(lambda found: found[1] + _english_piece(found[2]), text)


def _english_piece(piece):
    """A suit's button has a number after its name."""
    name, bracket, number = piece.rpartition(" (")
    return _ENGLISH_OF.get(piece) or _ENGLISH_OF.get(name, name) + bracket + number


def _noting(translate):
    def noted(lang, *message, **gaps):
        text = translate(lang, *message, **gaps)
        if lang is not ENGLISH:
            _ENGLISH_OF[text] = translate(ENGLISH, *message, **gaps)
        return text

    return noted
