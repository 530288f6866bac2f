"""Reading an opponent's hand from what they did in public.

Sets of cards are bit masks here, since a move takes hundreds of intersections and counts.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.cards import DECK, JOKER, JOKERS_A_DECK, SHORT_DECK, SUITS, Card, Rank, Suit
from engine.legality import fitting, following
from engine.rules import Rules
from engine.view import View

BIT = {card: 1 << place for place, card in enumerate(DECK)}
# The joker has a bit for each of a deck's two, so that both can be counted while both are unseen.
_ONE_JOKER = 1 << len(DECK)
BIT[JOKER] = _ONE_JOKER | _ONE_JOKER << 1


def mask_of(cards: Iterable[Card]) -> int:
    return sum({BIT[card] for card in cards})


ALL = mask_of(BIT)
OF_RANK = {rank: mask_of(card for card in BIT if card.rank is rank) for rank in (*Rank, None)}
OF_SUIT = {suit: mask_of(card for card in BIT if card.suit is suit) for suit in (*SUITS, None)}
WILDS = {rank: OF_RANK[rank] | BIT[JOKER] for rank in Rank}  # by the wild rank
_FULL, _SHORT = mask_of(DECK), mask_of(SHORT_DECK)
_RANKS = (1 << 13) - 1

# A way of choosing a card: for each card, those that such a player would rather have played.
Habit = Mapping[Card, int]
DEAREST_FIRST: Habit = {
    card: mask_of(other for other in DECK if other.face_value > card.face_value) for card in BIT
}
LEFT_TO_RIGHT: Habit = {card: mask_of(other for other in DECK if other < card) for card in BIT}

# Older turns say little about a hand, and a bound keeps a move's cost flat in a long deal.
_TURNS_READ = 30


_cached_mask_of = lru_cache(maxsize=4096)(mask_of)


def fitting_mask(top: Card, named: Suit | None, owed: bool, wild: Rank, rules: Rules) -> int:
    return _cached_mask_of(fitting(top, named, owed, wild, rules))


def by_suit(cards: int) -> tuple[int, int, int, int]:
    """The ranks present in each suit. `cards` must have no joker."""
    return cards & _RANKS, cards >> 13 & _RANKS, cards >> 26 & _RANKS, cards >> 39


def unseen(view: View) -> int:
    """The cards of which a copy is in the stock or in another hand."""
    seen = view.hand + view.discard
    once = twice = 0
    for card in seen:
        bit = BIT[card]
        twice |= once & bit
        once |= bit
    decks = view.rules.decks(len(view.counts))
    cards = (_SHORT if view.rules.short else _FULL) & ~(twice if decks > 1 else once)
    jokers = JOKERS_A_DECK * decks - seen.count(JOKER) if view.rules.jokers else 0
    return cards | (BIT[JOKER] if jokers > 1 else _ONE_JOKER * jokers)


def counted(view: View, seat: int, hidden: int) -> list[int]:
    """Card counting, as `pools` for a Reading.

    With one deck, what a player has drawn since the reshuffle was in the discard pile before it,
    and the rest of their hand was not.
    """
    size = view.counts[seat]
    if view.reshuffle is None or view.rules.decks(len(view.counts)) > 1:
        return [hidden] * size
    recycled = mask_of(view.reshuffle.cards)
    new = sum(
        turn.drew + turn.penalty - sum(bool(BIT[card] & recycled) for card in turn.cards)
        for turn in view.history[view.reshuffle.turn :]
        if turn.seat == seat
    )
    new = max(0, min(new, size))
    return [hidden & ~recycled or hidden] * (size - new) + [hidden & recycled or hidden] * new


class Reading:
    """For each card in one opponent's hand, which unseen cards it could be.

    It assumes that they draw only when stuck and put down all that they can, and with a `habit`
    also that they keep to it and play wilds last. That is evidence, not proof: each card that they
    play against the assumption counts as a surprise, and takes back what was assumed of its suit.
    """

    def __init__(self, view: View, seat: int, pools: list[int], habit: Habit | None = None) -> None:
        """`pools` has, for each of their cards from the longest held, what it must be among."""
        turns = [turn for turn in view.history if turn.seat == seat][-_TURNS_READ:]
        gained = sum(turn.drew + turn.penalty - len(turn.cards) for turn in turns)
        cards = [ALL] * (view.counts[seat] - gained)  # the longest held comes first
        rules, wild = view.rules, view.wild_of(seat)
        wilds = WILDS[wild]
        self.surprises = 0
        self.assumed = 0  # how many cards the habit has ruled out, summed over the turns
        for turn in turns:
            played = turn.cards
            fits = fitting_mask(turn.top, turn.top_named, turn.owed > 0, wild, rules)
            if turn.drew or not played:
                cards = [could_be & ~fits for could_be in cards]
                cards += [ALL if turn.owed else ALL & ~fits] * (turn.drew - bool(played))
            else:
                cards = self._without(cards, played[0], wilds)
                if habit:
                    rather = ALL if BIT[played[0]] & wilds else habit[played[0]]
                    passed_over = fits & ~wilds & rather
                    self.assumed += passed_over.bit_count()
                    cards = [could_be & ~passed_over for could_be in cards]
            if played and rules.multi:
                for card in played[1:]:
                    cards = self._without(cards, card, wilds)
                more = _cached_mask_of(following(played[0], rules))
                cards = [could_be & ~more for could_be in cards]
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
