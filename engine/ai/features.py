"""The position after each move, as the small whole numbers that Master's network reads.

They are counts and chances, never card identities, and the suits are listed active first and then
by length, so that a lesson learned in hearts serves in clubs. A change here needs training again.
Add new numbers at the end of the row, where training can give them zero weights and keep the rest.
"""

from collections.abc import Sequence

from engine.ai.reading import BIT, OF_RANK, OF_SUIT, Reading, counted, fitting_mask, mask_of, unseen
from engine.ai.simple import suit_lengths
from engine.cards import SUITS
from engine.moves import DRAW, Move
from engine.order import debt_after, effect_of
from engine.powers import Power
from engine.rules import DrawRule
from engine.view import View

# The highest value that the network tells apart for each number, in the order of `describe`.
_TABLE = (7, 1, 1, 1, 1, 1, 1, 4, 10, 1, 16, 4, 8)
_MOVE = (1, 1, 1, 1, 4, 16, 4, 3, 3, 3, 3, 1, 1, 1, 3, 3, 10, 10, 10, 6)
_FOLLOWER = (14, 3, 3, 8, 8, 6, 6, 6, 6)
_SUIT = (8, 3, 3, 3, 1, 10, 8, 8, 6, 1)
_LINKS = (2, 2, 2)
_VARIANT = (1, 1, 4, 3, 6)
LIMITS = _TABLE + _MOVE + _FOLLOWER + _SUIT * 4 + _LINKS + _VARIANT

_RANKS = (1 << 13) - 1


class _Opponent:
    """The numbers that depend only on who moves next."""

    def __init__(self, view: View, seat: int, hidden: int) -> None:
        pools = counted(view, seat, hidden)
        self.honest = honest = Reading(view, seat, pools)
        self.greedy = greedy = Reading(view, seat, pools, greedy=True)
        self.wild = view.wild_of(seat)
        self.wilds = wilds = OF_RANK[self.wild]
        self.ranks = _by_suit(hidden & ~wilds)
        self.exposed = self.ranks[0] | self.ranks[1] | self.ranks[2] | self.ranks[3]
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
            round(8 * honest.holds(wilds)),
            round(8 * greedy.holds(wilds)),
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
            for suit, cards in zip(SUITS, (cards & ~wilds for cards in OF_SUIT), strict=True)
        ]


def describe(view: View, moves: Sequence[Move]) -> list[bytes]:
    """A row for each move. A draw is described before its card is seen."""
    rules, seats = view.rules, len(view.counts)
    hidden = unseen(view)
    wild = view.wild_of(view.turn)
    wilds = OF_RANK[wild]
    skip, draw_two, reverse = map(rules.rank_with, (Power.SKIP, Power.DRAW_TWO, Power.REVERSE))
    skips, draw_twos = (OF_RANK[rank] if rank else 0 for rank in (skip, draw_two))
    ranks = [card.rank for card in view.hand]
    held, all_lengths = mask_of(view.hand), suit_lengths(view.hand, wild)
    recent = view.history[-8 * seats :]
    # What the others believe that this player lacks.
    drew_on = next((t.suit for t in reversed(recent) if t.seat == view.turn and t.drew), None)
    opponents: dict[int, _Opponent] = {}
    table = [
        seats - 2 if seats <= 6 else 4 + seats // 5,
        rules.draw is DrawRule.ONE_THEN_PASS,
        rules.draw is DrawRule.UNTIL_PLAYABLE,
        rules.must_play,
        skip is not None,
        draw_two is not None,
        reverse is not None and seats > 2,
        view.stock,
        (view.stock - 1) // 4 if view.stock else 0,
        view.reshuffle is not None,
        min(len(view.history) // (2 * seats), 16),
        (hidden & wilds).bit_count(),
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
            debt = debt_after(effect, debt)
            if view.hand.count(card) == 1:
                hand &= ~BIT[card]
            if rank is not wild:
                lengths = lengths.copy()
                lengths[card.suit] -= 1

        follower = view.next_after(card)
        again = follower == view.turn
        if again:
            follower = view.next_after(None)
        if follower not in opponents:
            opponents[follower] = _Opponent(view, follower, hidden)
        opponent = opponents[follower]

        top, named = (card, move.named) if card else (view.top, view.named)
        same_rank = OF_RANK[rank] if named is None else 0
        fitting = fitting_mask(top, named, False, opponent.wild)
        answers = same_rank if card and debt else fitting
        mine = _by_suit(hand & ~wilds)
        row = [
            *table,
            move == DRAW,
            card is None,
            again,
            effect is Power.SKIP,
            debt // 2,
            len(ranks) - (card is not None),
            *(
                ranks.count(special) - (spent is special) if special else 0
                for special in (wild, draw_two, skip, reverse)
            ),
            (hidden & draw_twos).bit_count(),
            bool(hand & draw_twos & OF_SUIT[suit]),
            bool(hand & skips & OF_SUIT[suit]),
            effect is Power.REVERSE,
            (hand & same_rank & ~wilds).bit_count(),
            (hidden & same_rank & ~opponent.wilds).bit_count(),
            round(10 * opponent.honest.holds(answers)),
            round(10 * opponent.greedy.holds(answers)),
            round(16 * (hidden & fitting).bit_count() / (hidden.bit_count() or 1)),
            round(6 * opponent.honest.holds(same_rank & ~opponent.wilds)),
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
                (mine[s] & ~opponent.exposed).bit_count(),
                # Ways for the others to turn a run of the active suit into this one.
                (opponent.ranks[s] & (elsewhere if s is suit else active)).bit_count(),
                s is drew_on,
                *opponent.suits[s],
            )
        row += (
            (second & third).bit_count(),
            (second & fourth).bit_count(),
            (third & fourth).bit_count(),
        )
        other_wild = opponent.wild is not wild
        row += (
            rules.short,
            other_wild,
            (hidden & opponent.wilds).bit_count() if other_wild else 0,
            (hidden & skips).bit_count(),
            round(6 * opponent.honest.holds(draw_twos)) if draw_twos else 0,
        )
        rows.append(bytes(row))
    return rows


def _by_suit(cards: int) -> tuple[int, int, int, int]:
    """The ranks present in each suit."""
    return cards & _RANKS, cards >> 13 & _RANKS, cards >> 26 & _RANKS, cards >> 39
