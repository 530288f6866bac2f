"""Takes the place of the operating system's randomness, so that deals repeat or are stacked."""

from random import Random

import engine.deal
from bot.tables import play
from engine.shuffle import shuffled
from tests.support.stacking import stacked_deck


class Luck:
    """The last seat deals, so seat 0 starts."""

    def __init__(self, seed, patch=setattr):
        self._rng = Random(seed)
        self._next_order = None
        self._orders = {}
        patch(play, "secrets", self)
        patch(play, "_rng", self._rng)
        patch(engine.deal, "shuffled", self._shuffled)

    def stack(self, *hands, top, stock=""):
        """Stacks the next deal's deck. The order stays tied to its seed, so replay works."""
        self._next_order = stacked_deck(hands, top, stock)

    def randbelow(self, seats):
        return seats - 1

    def token_bytes(self, size):
        seed = self._rng.randbytes(size)
        self._orders[seed, 0], self._next_order = self._next_order, None
        return seed

    def _shuffled(self, cards, seed, number):
        return self._orders.get((seed, number)) or shuffled(cards, seed, number)
