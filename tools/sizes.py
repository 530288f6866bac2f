"""Measures hands in words and in pixels at phone width, and screenshots tables of every size.

Words leave out the buttons' labels. The height is that of the whole message.
"""

import asyncio
import re
from functools import partial
from statistics import median, quantiles

from bot.demo import MEMBERS
from bot.screens.game.hand import hand
from bot.screens.game.hand_state import HandState
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import ENGLISH
from engine.ai import Level, choose
from engine.table.actions import MakeMove
from engine.table.model import Person
from engine.table.view import table_view
from tests.support.club import DAY
from tests.support.luck import FixedLuck
from tests.support.screen import Screen
from tests.table.sitting import Sitting
from tools.screenshots import studio

_DEALS, _TURNS = 200, 80  # for the words, and for the heights
_PEOPLE = [Person(n, name, 10, 20) for n, name in enumerate(MEMBERS[:6], 1)]
_MOST_CARDS = 7
_SEATS = (2, 4, 6, 10, 16)
_LEVELS = ("Easy", "Normal", "Expert")


def words_in(text):
    """A countdown is three words, as in "in 5 minutes"."""
    text = re.sub(r"<t:\d+:R>", "in 5 minutes", text)
    return sum(any(map(str.isalnum, word)) for word in text.split())


def report(name, figures, unit):
    ninth = quantiles(figures, n=10, method="inclusive")[8]
    middle, most = median(figures), max(figures)
    print(f"{name}: median {middle:.0f} {unit}, 90% within {ninth:.0f}, most {most:.0f}")


def count_words(name, begin):
    """Over many deals without the bot, in which people play as Normal does."""
    hands, results = [], []
    for seed in range(_DEALS):
        game = begin(FixedLuck(seed, patch=lambda *_: None))
        while user_id := game.table.in_turn:
            view = game.table.log.deal.view(game.table.log.deal.turn)
            if len(view.hand) <= _MOST_CARDS:
                hands.append(words_in(text_of(game.table, user_id)))
            person = _PEOPLE[user_id - 1]
            move = choose(view, Level.NORMAL, game.luck.computers)
            game.do(MakeMove(person, game.moment(person), move))
        results.append(words_in(text_of(game.table, 1).partition("`1`")[0]))
    report(name, hands, "words")
    print(f"{name}: a result has at most {max(results)} words before its list", flush=True)


def text_of(table, user_id):
    view = table_view(table, user_id, deadline=1 if table.kind.has_clock else None)
    return Screen(hand(ENGLISH, view, HandState(), Faces()).view.to_components()).text


async def measure(camera, name, people, begin):
    heights = []
    while len(heights) < _TURNS:
        await begin()
        while player := next((p for p in people if p.hand.my_turn), None):
            if 0 < len(player.hand.cards) <= _MOST_CARDS and len(heights) < _TURNS:
                async with camera.showing(player, player.hand) as message:
                    heights.append((await message.bounding_box())["height"])
            await player.move()
    report(name, heights, "px")


def words():
    count_words("solo Classic", Sitting.solo)
    count_words("six-seat Party", lambda luck: Sitting.shared(luck, *_PEOPLE, rules="party"))


async def heights():
    async with studio(players=6) as (camera, club, people, _):
        alex, party = people[0], partial(club.table, *people, game="Party")
        await measure(camera, "solo Classic", [alex], partial(alex.slash, "solo"))
        await measure(camera, "six-seat Party", people, party)
        await measure(camera, "six-seat Party with a picture", people, partial(party, clock=DAY))


async def tables(pictures):
    async with studio(players=3, pictures=pictures) as (camera, club, people, _):
        for seats in _SEATS:
            playing, suffix = people[:seats], f"{seats}{'' if pictures else '-no-picture'}"
            computers = (_LEVELS * seats)[: seats - len(playing)]
            await club.table(*playing, computers=computers, game="Party")
            for move in range(1000):
                if not (player := next((p for p in playing if p.hand.my_turn), None)):
                    break
                if move == 5:
                    await camera(f"seats-board-{suffix}", player, club.board)
                    await camera(f"seats-hand-{suffix}", player, player.hand)
                await player.move()
            await camera(f"seats-result-{suffix}", people[0], club.board)


async def main():
    await tables(pictures=True)
    await tables(pictures=False)
    words()
    await heights()


if __name__ == "__main__":
    asyncio.run(main())
