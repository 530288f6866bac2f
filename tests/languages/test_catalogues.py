"""Each catalogue in bot/locales, against the messages in the code."""

import re
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.mofile import write_mo

from bot.screens.kit.language import CODES, language_of
from tools.translations import catalogue_of, messages_in_the_code, path_of

UPDATE = "run `make translations`"
LABEL_LIMIT = 80


@pytest.fixture(scope="module")
def in_the_code():
    return {(message.context, message.id) for message in messages_in_the_code() if message.id}


@pytest.fixture(scope="module", params=CODES[1:])
def catalogue(request):
    return catalogue_of(request.param)


def pairs(catalogue):
    """Each translated text, with the English one that has all of its message's gaps."""
    for message in catalogue:
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def gaps(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def test_the_languages():
    assert set(CODES) >= {
        *["en", "de", "es", "fr", "it", "ja", "nl", "pl", "pt_BR", "ru", "tr", "zh_CN"]
    }


def test_no_entry_is_missing_or_stale(catalogue, in_the_code):
    assert {(m.context, m.id) for m in catalogue if m.id} == in_the_code, UPDATE
    assert not catalogue.obsolete, UPDATE


def test_no_entry_is_empty_or_fuzzy(catalogue):
    assert [message.id for message in catalogue if message.fuzzy] == []
    assert [english for english, text in pairs(catalogue) if not text.strip()] == []
    assert {len(m.string) for m in catalogue if m.pluralizable} == {catalogue.num_plurals}


def test_gaps_are_the_same(catalogue):
    assert [text for english, text in pairs(catalogue) if gaps(text) != gaps(english)] == []


def test_commands_and_bold_marks_are_the_same(catalogue):
    def marks(text):
        return sorted(re.findall(r"\*\*|(?<![A-Za-z0-9])/[a-z]+", text))

    assert [text for english, text in pairs(catalogue) if marks(text) != marks(english)] == []


def test_whatever_could_be_a_label_fits_a_button(catalogue):
    """The visit to every screen checks the other limits, but it cannot see every label."""
    labels = [text for english, text in pairs(catalogue) if re.fullmatch(r"[^.]{1,32}", english)]
    assert [text for text in labels if len(text) > LABEL_LIMIT] == []


def test_the_compiled_catalogue_is_current(catalogue):
    fresh = BytesIO()
    write_mo(fresh, catalogue)
    compiled = path_of(catalogue.locale_identifier).with_suffix(".mo").read_bytes()
    ours, installed = (GNUTranslations(BytesIO(mo)) for mo in (fresh.getvalue(), compiled))
    assert {**ours._catalog, "": ""} == {**installed._catalog, "": ""}, "`make test` compiles it"


def test_bold_that_touches_a_letter_still_counts_as_bold():
    said = language_of("ja").say("は{bold}を", bold="**+30点。**")
    assert said == "は**\u200b+30点。\u200b**を"
    assert language_of("en").say("You get {bold}.", bold="**+30**") == "You get **+30**."


def test_japanese_has_no_space_in_a_duration():
    assert language_of("ja").duration(30) == "30秒"
