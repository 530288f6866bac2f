"""The position after each move, as the small whole numbers that Master's network reads.

They are counts and chances, never card identities, and the suits are listed active first and then
by length, so that a lesson learned in hearts serves in clubs. Changing anything here means
changing tools/train/c/features.h to match, and training again.
"""

from collections.abc import Sequence

from engine.ai.reading import BIT, EIGHTS, OF_RANK, OF_SUIT, Reading, counted, mask_of, unseen
from engine.ai.simple import suit_lengths
from engine.cards import ACE, EIGHT, QUEEN, SUITS, TWO
from engine.moves import DRAW, Move
from engine.order import Effect, effect_of
from engine.rules import DrawRule
from engine.view import View

# The highest value that the network tells apart for each number, in the order of `describe`.
_TABLE = (7, 1, 1, 1, 1, 1, 1, 4, 10, 1, 16, 4, 8)
_MOVE = (1, 1, 1, 1, 4, 16, 4, 3, 3, 3, 3, 1, 1, 1, 3, 3, 10, 10, 10, 6)
_FOLLOWER = (14, 3, 3, 8, 8, 6, 6, 6, 6)
_SUIT = (8, 3, 3, 3, 1, 10, 8, 8, 6, 1)
_LINKS = (2, 2, 2)
LIMITS = _TABLE + _MOVE + _FOLLOWER + _SUIT * 4 + _LINKS

_RANKS = (1 << 13) - 1


class _Opponent:
    """The numbers that depend only on who moves next."""

    def __init__(self, view: View, seat: int, hidden: int) -> None:
        pools = counted(view, seat, hidden)
        self.honest = honest = Reading(view, seat, pools)
        self.greedy = greedy = Reading(view, seat, pools, greedy=True)
        counts = view.counts
        seats = len(counts)
        others = [n for place, n in enumerate(counts) if place not in (seat, view.turn)]
        named = next(
            (turn.named for turn in reversed(view.history[-3 * seats :])
             if turn.seat == seat and turn.named is not None),
            None,
        )  # fmt: skip
        self.numbers = [
            counts[seat],
            honest.surprises,
            greedy.surprises,
            round(8 * honest.holds(EIGHTS)),
            round(8 * greedy.holds(EIGHTS)),
            min(others, default=0),
            sum(others) // len(others) if others else 0,
            counts[(seat + view.direction) % seats] if others else 0,
            counts[(view.turn - view.direction) % seats] if others else 0,
        ]
        self.suits = [
            (
                (hidden & cards).bit_count(),
                round(8 * honest.holds(cards)),
                round(8 * greedy.holds(cards)),
                round(2 * honest.expected(cards)),
                suit is named,
            )
            for suit, cards in zip(SUITS, OF_SUIT, strict=True)
        ]


def describe(view: View, moves: Sequence[Move]) -> list[bytes]:
    """A row for each move. A draw is described before its card is seen."""
    rules, seats = view.rules, len(view.counts)
    hidden = unseen(view)
    hidden_ranks = _by_suit(hidden & ~EIGHTS)
    exposed = hidden_ranks[0] | hidden_ranks[1] | hidden_ranks[2] | hidden_ranks[3]
    ranks = [card.rank for card in view.hand]
    held, all_lengths = mask_of(view.hand), suit_lengths(view.hand)
    recent = view.history[-8 * seats :]
    # What the others believe that this player lacks.
    drew_on = next((t.suit for t in reversed(recent) if t.seat == view.turn and t.drew), None)
    opponents: dict[int, _Opponent] = {}
    table = [
        seats - 2 if seats <= 6 else 4 + seats // 5,
        rules.draw is DrawRule.ONE_THEN_PASS,
        rules.draw is DrawRule.UNTIL_PLAYABLE,
        rules.must_play,
        rules.queens_skip,
        rules.twos_draw,
        rules.aces_reverse and seats > 2,
        view.stock,
        (view.stock - 1) // 4 if view.stock else 0,
        view.reshuffle is not None,
        min(len(view.history) // (2 * seats), 16),
        (hidden & EIGHTS).bit_count(),
        sum(turn.drew > 0 and turn.seat != view.turn for turn in recent) // (seats - 1),
    ]

    rows = []
    for move in moves:
        card = move.card
        suit, rank, hand, lengths = view.suit, view.top.rank, held, all_lengths
        effect, debt, spent = None, view.debt, None
        if card:
            suit, rank = card.suit if move.named is None else move.named, card.rank
            effect, spent = effect_of(card, rules, seats), rank
            debt = debt + 2 if effect is Effect.DEBT else 0
            if view.hand.count(card) == 1:
                hand &= ~BIT[card]
            if rank is not EIGHT:
                lengths = lengths.copy()
                lengths[card.suit] -= 1

        follower = view.next_after(card)
        again = follower == view.turn
        if again:
            follower = view.next_after(None)
        if follower not in opponents:
            opponents[follower] = _Opponent(view, follower, hidden)
        opponent = opponents[follower]

        same_rank = OF_RANK[rank] & ~EIGHTS
        fitting = OF_SUIT[suit] | same_rank | EIGHTS
        answers = same_rank if effect is Effect.DEBT else fitting
        mine = _by_suit(hand & ~EIGHTS)
        row = [
            *table,
            move == DRAW,
            card is None,
            again,
            effect is Effect.SKIP,
            debt // 2,
            len(ranks) - (card is not None),
            ranks.count(EIGHT) - (spent is EIGHT),
            rules.twos_draw and ranks.count(TWO) - (spent is TWO),
            rules.queens_skip and ranks.count(QUEEN) - (spent is QUEEN),
            rules.aces_reverse and ranks.count(ACE) - (spent is ACE),
            rules.twos_draw and (hidden & OF_RANK[TWO]).bit_count(),
            rules.twos_draw and bool(hand & OF_RANK[TWO] & OF_SUIT[suit]),
            rules.queens_skip and bool(hand & OF_RANK[QUEEN] & OF_SUIT[suit]),
            effect is Effect.REVERSE,
            (hand & same_rank).bit_count(),
            (hidden & same_rank).bit_count(),
            round(10 * opponent.honest.holds(answers)),
            round(10 * opponent.greedy.holds(answers)),
            round(16 * (hidden & fitting).bit_count() / (hidden.bit_count() or 1)),
            round(6 * opponent.honest.holds(same_rank)),
            *opponent.numbers,
        ]

        order = sorted(SUITS, key=lambda s: (s is suit, lengths[s], opponent.suits[s]))[::-1]
        active, second, third, fourth = (mine[s] for s in order)
        for s, elsewhere in zip(
            order,
            (second | third | fourth, active | third | fourth, active | second | fourth,
             active | second | third),
            strict=True,
        ):  # fmt: skip
            row += (
                lengths[s],
                # Ways out of the active suit, or from it into this one.
                (mine[s] & (elsewhere if s is suit else active)).bit_count(),
                # Cards on which nobody else can change the suit.
                (mine[s] & ~exposed).bit_count(),
                # Ways for the others to turn a run of the active suit into this one.
                (hidden_ranks[s] & (elsewhere if s is suit else active)).bit_count(),
                s is drew_on,
                *opponent.suits[s],
            )
        row += (
            (second & third).bit_count(),
            (second & fourth).bit_count(),
            (third & fourth).bit_count(),
        )
        rows.append(bytes(row))
    return rows


def _by_suit(cards: int) -> tuple[int, int, int, int]:
    """The ranks present in each suit."""
    return cards & _RANKS, cards >> 13 & _RANKS, cards >> 26 & _RANKS, cards >> 39
