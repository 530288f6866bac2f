"""Reading an opponent's hand from what they did in public.

Sets of cards are 52-bit masks here, since a move takes hundreds of intersections and counts.
"""

from collections.abc import Iterable
from functools import cache

from engine.cards import DECK, SHORT_DECK, SUITS, Card, Rank, Suit
from engine.legality import fitting
from engine.view import View

BIT = {card: 1 << place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> int:
    return sum({BIT[card] for card in cards})


ALL = mask_of(DECK)
OF_RANK = {rank: mask_of(card for card in DECK if card.rank is rank) for rank in Rank}
OF_SUIT = [mask_of(card for card in DECK if card.suit is suit) for suit in SUITS]
_SHORT = mask_of(SHORT_DECK)
_DEARER = {
    card: mask_of(other for other in DECK if other.face_value > card.face_value) for card in DECK
}

# Older turns say little about a hand, and a bound keeps a move's cost flat in a long deal.
_TURNS_READ = 30


@cache
def fitting_mask(top: Card, named: Suit | None, owed: bool, wild: Rank) -> int:
    return mask_of(fitting(top, named, owed, wild))


def unseen(view: View) -> int:
    """The cards of which a copy is in the stock or in another hand."""
    once = twice = 0
    for card in view.hand + view.discard:
        bit = BIT[card]
        twice |= once & bit
        once |= bit
    return (_SHORT if view.rules.short else ALL) & ~(twice if _two_decks(view) else once)


def counted(view: View, seat: int, hidden: int) -> list[int]:
    """Card counting, as `pools` for a Reading.

    With one deck, what a player has drawn since the reshuffle was in the discard pile before it,
    and the rest of their hand was not.
    """
    size = view.counts[seat]
    if view.reshuffle is None or _two_decks(view):
        return [hidden] * size
    recycled = mask_of(view.reshuffle.cards)
    new = sum(
        turn.drew + turn.penalty - bool(turn.card and BIT[turn.card] & recycled)
        for turn in view.history[view.reshuffle.turn :]
        if turn.seat == seat
    )
    new = min(new, size)
    return [hidden & ~recycled or hidden] * (size - new) + [hidden & recycled or hidden] * new


def _two_decks(view: View) -> bool:
    return len(view.rules.deck(len(view.counts))) > len(DECK)


class Reading:
    """For each card in one opponent's hand, which unseen cards it could be.

    It assumes that they draw only when stuck, and with `greedy` also that they always play their
    dearest card and wilds last. That is evidence, not proof: each card that they play against
    the assumption counts as a surprise, and takes back what was assumed about its suit.
    """

    def __init__(self, view: View, seat: int, pools: list[int], *, greedy: bool = False) -> None:
        """`pools` has, for each of their cards from the longest held, what it must be among."""
        turns = [turn for turn in view.history if turn.seat == seat][-_TURNS_READ:]
        gained = sum(turn.drew + turn.penalty - (turn.card is not None) for turn in turns)
        cards = [ALL] * (view.counts[seat] - gained)  # the longest held comes first
        wild = view.wild_of(seat)
        wilds = OF_RANK[wild]
        self.surprises = 0
        for turn in turns:
            card = turn.card
            fits = fitting_mask(turn.top, turn.top_named, turn.owed > 0, wild)
            if turn.drew or card is None:
                cards = [could_be & ~fits for could_be in cards]
                cards += [ALL if turn.owed else ALL & ~fits] * (turn.drew - (card is not None))
            else:
                cards = self._without(cards, card, wilds)
                if greedy:
                    passed_over = fits & ~wilds & (ALL if card.rank is wild else _DEARER[card])
                    cards = [could_be & ~passed_over for could_be in cards]
            cards += [ALL] * turn.penalty

        alike: dict[int, int] = {}
        for could_be, pool in zip(cards, pools, strict=True):
            could_be = could_be & pool or pool
            alike[could_be] = alike.get(could_be, 0) + 1
        self._groups = [(mask, mask.bit_count(), count) for mask, count in alike.items() if mask]

    def _without(self, cards: list[int], played: Card, wilds: int) -> list[int]:
        """What their cards could be once they have played this one from the hand."""
        bit = BIT[played]
        for place, could_be in enumerate(cards):
            if could_be & bit:
                return cards[:place] + cards[place + 1 :]
        self.surprises += 1
        doubted = wilds if bit & wilds else OF_SUIT[played.suit] & ~wilds
        return [could_be | doubted for could_be in cards[1:]]

    def holds(self, wanted: int) -> float:
        """The chance that they hold at least one of these cards."""
        none = 1.0
        for could_be, choices, count in self._groups:
            others = (could_be & ~wanted).bit_count()
            for taken in range(min(count, choices)):
                none *= (others - taken) / (choices - taken)
        return 1 - none

    def expected(self, wanted: int) -> float:
        """How many of these cards they hold on average."""
        total = 0.0
        for could_be, choices, count in self._groups:
            total += count * (could_be & wanted).bit_count() / choices
        return total
