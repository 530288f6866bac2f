"""Hands too big to be reached in a short test are put straight onto the screen."""

import re
from collections import Counter
from dataclasses import replace
from itertools import cycle

import pytest

from bot.screens.game.board import board
from bot.screens.game.hand import hand
from bot.screens.game.hand_state import HandState
from bot.screens.game.story import story
from bot.screens.kit.language import CODES, ENGLISH, language_of
from bot.screens.kit.names import Names
from engine import Card, Deal, Rules
from engine.table import lobby, play
from engine.table.events import events_from
from engine.table.log import Log
from engine.table.model import Person, Seat
from engine.table.view import table_view
from tests.support.pseudo import PSEUDO
from tests.support.screen import SUIT_LETTERS, Screen, units
from tests.support.stacking import relaid

TOP = Card.parse("KC")


def table_with(deal):
    seats = tuple(
        Seat(user_id, "_" * 32 if user_id % 2 else "🂡" * 32, total=1000, host=user_id == 1)
        for user_id in range(1, len(deal.hands) + 1)
    )
    table = lobby.shared(Person(1, "", 1, 2**63 - 1), deal.rules, 60)
    return replace(table, id=10**14, seats=seats, log=Log(99, deal))


@pytest.mark.parametrize("size", [30, 51, 103])
async def test_every_card_can_be_seen_and_played(club, size):
    cards = list(Rules().deck(16))
    cards.remove(TOP)
    held = tuple(sorted(cards[:size] if size != 51 else cards[:26] + cards[51:76]))
    deal = Deal.start(Rules(target=1000, call=True), 16, bytes(32), dealer=15)
    deal = relaid(deal, hands=(held, *deal.hands[1:]), discard=(TOP,), suit=TOP.suit)
    view = table_view(table_with(deal), 1, deadline=2e9)
    seen = Counter()
    for page in range(-(-size // 25)):
        screen = Screen(
            hand(PSEUDO, view, HandState(page), club.bot.delivery.faces).view.to_components()
        )
        screen.check_limits()
        seen.update(name.translate(SUIT_LETTERS) for name in screen.cards)
        for name, button in zip(screen.cards, screen.buttons, strict=False):
            if name in screen.playable:
                place = int(button["custom_id"].rpartition(":")[2])
                assert str(play.card_move(view.deal, place, TOP.suit).card) == name.translate(
                    SUIT_LETTERS
                )
    assert seen == Counter(map(str, held))
    assert Screen(
        hand(PSEUDO, view, HandState(), club.bot.delivery.faces).view.to_components()
    ).playable


@pytest.mark.parametrize("seats", [5, 16])
async def test_the_longest_names_and_the_busiest_log_fit_in_every_language(club, seats):
    faces, languages = club.bot.delivery.faces, cycle(map(language_of, CODES))
    for seed, name in enumerate(("pesten", "black-jack")):
        deal = Deal.start(Rules.parse(f"{name},to=1000"), seats, bytes([seed]) * 32, dealer=0)
        while not deal.over:
            deal = deal.after(deal.legal_moves()[0])
            if len(deal.history) % 3 and not deal.over:
                continue
            table = table_with(deal)
            mine, public = (table_view(table, who, 2e9) for who in (deal.turn + 1, None))
            for lang in (PSEUDO, PSEUDO.spelled_out, next(languages), next(languages)):
                for screen in (hand(lang, mine, HandState(), faces), board(lang, public, faces)):
                    pictured = screen.with_picture(b"jpeg") if screen.picture else screen
                    Screen(pictured.view.to_components()).check_limits()


async def test_a_story_that_is_too_long_loses_only_its_middle(club):
    deal = Deal.start(Rules(), 16, bytes(32), dealer=0)
    while len(deal.history) < 150:
        deal = deal.after(deal.legal_moves()[-1] if len(deal.stock) > 9 else deal.legal_moves()[0])
    view = table_view(table_with(deal), None)
    events, names = events_from(0, view.deal, ()), Names(ENGLISH, view)
    whole = story(ENGLISH, events, names, 10**6, len(events))
    short = story(ENGLISH, events, names, 1000, len(events))
    first, gap, last = re.split(r" … (\d+) more turns … ", short)
    assert 800 < units(short) <= 1000
    assert whole.startswith(first[:-1]) and whole.endswith(last.partition(". ")[2])
    assert 100 < int(gap) < 150
