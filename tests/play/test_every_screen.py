"""Every screen, in a made-up language and in each real one."""

import inspect
import sys
from dataclasses import fields
from typing import get_args

import pytest
from discord import ui

from bot.screens.game import advice
from bot.screens.kit import language, layout, refusals
from bot.screens.kit.language import CODES, language_of
from bot.tables.problems import Problem
from db import servers
from engine import Card, Power, Suit
from engine.ai.reasons import Reason as CoachsReason
from engine.table.lobby import COMPUTER_NAMES
from engine.table.refusal import Reason, Refusal
from tests.support.pseudo import CATALOGUE, PSEUDO, untranslated
from tests.support.screen import PICTURES, Screen, texts_in
from tests.support.tour import tour
from tools.translations import messages_in_the_code

REAL = [language_of(code) for code in CODES[1:]]
IN_WORDS = language.ENGLISH.spelled_out
# Every other screen is drawn for one person, who may have chosen words instead of pictures.
PUBLIC = ("board", "public", "lobby", "shared", "announcement")
NAMES = ("Ann", "Bob", "Mod", "abc", "zz", "UTC", *COMPUTER_NAMES)


@pytest.fixture
def made_up_language(club, monkeypatch):
    """Puts it beside the real ones, as the language of Discord's locale of the same code."""
    monkeypatch.setattr(language, "CODES", (PSEUDO.code,))
    monkeypatch.setattr(language, "translation", lambda *_: CATALOGUE)
    language_of.cache_clear()
    yield PSEUDO.code
    language_of.cache_clear()


@pytest.fixture
def drawings(club, monkeypatch):
    """How each screen or form was drawn, so that it can be drawn again in other languages.

    Of those that are made of the very same sentences, it keeps the longest.
    """
    calls = {}

    def noting(draw):
        def noted(lang, *args, **options):
            if lang in (*REAL, IN_WORDS):
                return draw(lang, *args, **options)
            earlier, CATALOGUE.used = CATALOGUE.used, set()
            drawn = draw(lang, *args, **options)
            key = (draw, frozenset(CATALOGUE.used))
            CATALOGUE.used |= earlier
            length = (
                drawn.view.content_length()
                if isinstance(drawn, layout.Screen) and not drawn.content
                else 0
            )
            if length >= calls.get(key, [0])[0]:
                calls[key] = length, draw, args, options
            return drawn

        return noted

    for name, module in list(sys.modules.items()):
        for alias, draw in list(vars(module).items()) if name.startswith(("bot.", "cogs.")) else ():
            hints = draw.__annotations__ if inspect.isfunction(draw) else {}
            if hints.get("return") in (layout.Screen, ui.Modal) and next(iter(hints)) == "lang":
                monkeypatch.setattr(module, alias, noting(draw))
    return calls


def check_no_pictures(shown, arguments):
    """A text among the arguments was written for the tour's reader, who has pictures."""
    given = "".join(argument for argument in arguments if isinstance(argument, str))
    assert [found for found in PICTURES.findall(repr(shown.parts)) if found not in given] == []


def check_form_limits(form):
    assert len(form["title"]) <= 45
    for labelled in form["components"]:
        assert len(labelled["label"]) <= 45
        assert all(len(text) <= 100 for text in texts_in(labelled))


async def test_every_screen_is_translated_and_fits_in_every_language(
    club, ann, bob, mod, stack, made_up_language, drawings
):
    await club.bot.db.write(servers.change, club.guild.id, turn_seconds=300)
    club.bot.language_of = lambda _: language_of(made_up_language)
    club.env.settle_timeout = 60  # the stand-ins of twelve tables play out their deals at once
    start = len(club.env.http_requests)

    async def check(name, player, shown, form=None):
        shown.check_limits()

    await tour(check, club, mod, ann, bob, stack)
    texts = [text for r in club.env.http_requests[start:] for text in texts_in(r.json)]
    assert len(texts) > 1000
    assert set().union(*(untranslated(text, (*NAMES, "English")) for text in texts)) == set()
    known = {text for m in messages_in_the_code() for text in (m.id if m.pluralizable else [m.id])}
    assert CATALOGUE.used - known == set()

    drawings = [call for _, *call in drawings.values()]
    forms = [draw for draw, *_ in drawings if draw.__annotations__["return"] is ui.Modal]
    assert len(forms) >= 2 and len(drawings) > 300
    for draw, args, options in drawings:
        for lang in (*REAL, IN_WORDS):
            drawn = draw(lang, *args, **options)
            if draw in forms:
                check_form_limits(drawn.to_dict())
                continue
            shown = Screen(drawn.view.to_components(), drawn.content)
            shown.check_limits()
            if lang.in_words and draw.__name__ not in PUBLIC:
                check_no_pictures(shown, (*args, *options.values()))


def test_every_refusal_and_every_reason_of_the_coach_has_a_sentence():
    details = {
        "most": 9,
        "least": 4,
        "time": "<t:1:f>",
        "zone": "abc",
        "mention": "<@1>",
        "threads": "<#1>",
        "channel": "<#1>",
        "permissions": ["connect"],
        "seats": 5,
        "size": 9,
        "rank": 7,
        "suit": Suit.CLUBS,
    }
    said = [refusals.sentence(PSEUDO, Refusal(reason, details)) for reason in (*Reason, *Problem)]
    samples = {
        int: 1,
        Card: Card.parse("8S"),
        Suit: Suit.CLUBS,
        Card | Suit: Suit.CLUBS,
        Power: Power.WILD,
    }
    for kind in get_args(CoachsReason):
        reason = kind(*(samples[field.type] for field in fields(kind)))
        said.append(advice.why(PSEUDO, reason, ["Ann", "Bob"]))
    assert len(set(said)) == len(said)
    assert not untranslated(" ".join(said), NAMES)
