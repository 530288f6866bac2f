"""The special things that a card can do, and which cards do them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from engine.cards import DECK, JOKER, Card, Rank

Holder = Rank | Card  # what a power is given to: a whole rank, or a single card


class Power(Enum):
    """Each value is the power's word in the notation of rules, as in `draw2=7`."""

    WILD = "wild"
    SKIP = "skip"
    DRAW_ONE = "draw1"
    DRAW_TWO = "draw2"
    DRAW_THREE = "draw3"
    DRAW_FOUR = "draw4"
    DRAW_FIVE = "draw5"
    REVERSE = "reverse"
    AGAIN = "again"
    CANCEL = "cancel"

    @property
    def draws(self) -> int:
        """How many cards it adds to the debt."""
        return _DRAWS.get(self, 0)


_DRAWS = {Power(f"draw{cards}"): cards for cards in range(1, 6)}


def parse_holder(text: str) -> Holder:
    for holder in (*Rank, *DECK, JOKER):
        if str(holder) == text:
            return holder
    raise ValueError(f"{text!r} is not a rank or a card; write it like Q, 10H or JK")


@dataclass(frozen=True)
class Powers:
    """Which ranks and cards have which power. `Rules` checks that they can hold together."""

    given: frozenset[tuple[Power, Holder]] = frozenset()

    def of(self, holder: Holder) -> Power | None:
        """A card has its rank's power and a joker the wild's, unless given one of its own."""
        return self._by_holder.get(holder)

    def holders(self, *powers: Power) -> tuple[Holder, ...]:
        """What these powers were given to: ranks from the lowest, then single cards."""
        holders = {holder for power, holder in self.given if power in powers}
        return tuple(sorted(holders, key=lambda holder: (isinstance(holder, Card), holder)))

    def moved(self, moves: Mapping[Power, Iterable[Holder]]) -> "Powers":
        """These powers, with each one in `moves` taken from its holders and given to new ones."""
        kept = {(power, holder) for power, holder in self.given if power not in moves}
        new = {(power, holder) for power, holders in moves.items() for holder in holders}
        return Powers(frozenset(kept | new))

    @cached_property
    def _by_holder(self) -> dict[Holder, Power]:
        named = {holder: power for power, holder in self.given}
        by_rank: dict[Holder, Power] = {
            card: named[card.rank] for card in DECK if card.rank in named
        }
        return {JOKER: Power.WILD, **by_rank, **named}
