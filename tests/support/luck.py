"""Takes the place of the operating system's randomness, so that deals repeat or are stacked."""

from random import Random

import engine.deal
from bot import client
from engine import Rules
from engine.shuffle import SEED_BYTES, shuffled
from engine.table.luck import Luck
from tests.support.stacking import stacked_deck


class FixedLuck:
    """The last seat deals, so seat 0 starts."""

    def __init__(self, seed, patch=setattr):
        self._rng = Random(seed)
        self._next_order = None
        self._orders = {}
        self.luck = Luck(self._new_seed, lambda seats: seats - 1, self._rng)
        patch(client, "system_luck", lambda: self.luck)
        patch(engine.deal, "shuffled", self._shuffled)

    def stack(self, *hands, top, stock="", rules="classic"):
        """Stacks the next deal's deck. The order stays tied to its seed, so replay works."""
        self._next_order = stacked_deck(hands, top, stock, Rules.parse(rules))

    def _new_seed(self):
        seed = self._rng.randbytes(SEED_BYTES)
        self._orders[seed, 0], self._next_order = self._next_order, None
        return seed

    def _shuffled(self, cards, seed, number):
        return self._orders.get((seed, number)) or shuffled(cards, seed, number)
