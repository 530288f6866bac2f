"""Hands too big to be reached in a short test are put straight onto the screen."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.screens.board import board
from bot.screens.faces import label
from bot.screens.focus import Focus
from bot.screens.hand import hand
from engine import Card, Deal, Rules
from engine.rules import deck_for
from engine.table import lobby, play
from engine.table.log import Log
from engine.table.model import Person, Seat
from engine.table.view import table_view
from tests.support.screen import Screen
from tests.support.stacking import relaid

TOP = Card.parse("KC")


def table_with(deal):
    seats = tuple(Seat(user_id, "_" * 32) for user_id in range(1, len(deal.hands) + 1))
    table = lobby.shared(Person(1, "", 1, 2**63 - 1), deal.rules, 60)
    return replace(table, id=10**14, seats=seats, log=Log(99, deal))


@pytest.mark.parametrize("size", [30, 51, 103])
async def test_every_card_can_be_seen_and_played(club, size):
    cards = list(deck_for(16))
    cards.remove(TOP)
    held = tuple(sorted(cards[:size] if size != 51 else cards[:26] + cards[51:76]))
    deal = Deal.start(Rules(target=1000), 16, bytes(32), dealer=15)
    deal = relaid(deal, hands=(held, *deal.hands[1:]), discard=(TOP,), suit=TOP.suit)
    view = table_view(table_with(deal), 1, deadline=2e9)
    seen = Counter()
    for page in range(-(-size // 25)):
        screen = Screen(hand(view, Focus(page), club.bot.delivery.faces).to_components())
        screen.check_limits()
        seen.update(screen.cards)
        for name, button in zip(screen.cards, screen.buttons, strict=False):
            if name in screen.playable:
                place = int(button["custom_id"].rpartition(":")[2])
                assert label(play.card_move(view.deal, place, TOP.suit).card) == name
    assert seen == Counter(map(label, held))
    assert Screen(hand(view, Focus(), club.bot.delivery.faces).to_components()).playable


async def test_the_longest_names_and_the_busiest_log_fit(club):
    rules = Rules(queens_skip=True, twos_draw=True, aces_reverse=True, target=1000)
    faces = club.bot.delivery.faces
    for seed in range(6):
        deal = Deal.start(rules, 16, bytes([seed]) * 32, dealer=0)
        while not deal.over:
            deal = deal.after(deal.legal_moves()[0])
            table = table_with(deal)
            mine = hand(table_view(table, deal.turn + 1, 2e9), Focus(), faces)
            for screen in (mine, board(table_view(table, None, 2e9), faces)):
                Screen(screen.to_components()).check_limits()
