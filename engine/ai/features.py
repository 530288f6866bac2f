"""The position after each move, as the small whole numbers that Master's network reads.

They are counts and chances, never card identities, and the suits are listed active first and then
by length, so that a lesson learned in hearts serves in clubs. A change here needs training again.
Add new numbers at the end of the row, where training can give them zero weights and keep the rest.
"""

from collections.abc import Sequence
from functools import lru_cache

from engine.ai.opponent import Opponent
from engine.ai.outcome import Outcome, outcome
from engine.ai.reading import (
    BIT,
    OF_RANK,
    OF_SUIT,
    WILDS,
    by_suit,
    fitting_mask,
    mask_of,
    unseen,
)
from engine.cards import SUITS
from engine.moves import DRAW, Move
from engine.powers import Power, Powers
from engine.rules import DrawRule, StackRule
from engine.view import View

# The highest value that the network tells apart for each number, in the order of `describe`.
_TABLE = (7, 1, 1, 1, 1, 1, 1, 4, 10, 1, 16, 4, 8)
_MOVE = (1, 1, 1, 1, 4, 16, 4, 3, 3, 3, 3, 1, 1, 1, 3, 3, 10, 10, 10, 6)
_FOLLOWER = (14, 3, 3, 8, 8, 6, 6, 6, 6)
_SUIT = (8, 3, 3, 3, 1, 10, 8, 8, 6, 1)
_LINKS = (2, 2, 2)
_VARIANT = (1, 1, 4, 3, 6)
_HABIT = (1, 3)
_DEBTS = (1, 1, 15, 12, 5, 2, 2, 2, 2, 2, 8)
_RUNS = (3, 1, 4, 10)
LIMITS = _TABLE + _MOVE + _FOLLOWER + _SUIT * 4 + _LINKS + _VARIANT + _HABIT + _DEBTS + _RUNS


class _Special:
    """The cards with each kind of power, as masks."""

    def __init__(self, powers: Powers) -> None:
        def having(*wanted: Power) -> int:
            return mask_of(card for card in BIT if powers.of(card) in wanted)

        self.every = having(*Power)
        self.agains = having(Power.AGAIN)
        # Between two players, where most is learned, these two powers are the same.
        self.skips = having(Power.SKIP, Power.AGAIN)
        self.reverses = having(Power.REVERSE)
        self.cancels = having(Power.CANCEL)
        self.draws = having(*(power for power in Power if power.draws))
        self.big_draws = having(*(power for power in Power if power.draws > 2))


_special = lru_cache(maxsize=256)(_Special)


def describe(view: View, moves: Sequence[Move]) -> list[bytes]:
    """A row for each move. A draw is described before its card is seen."""
    rules, seats = view.rules, len(view.counts)
    hidden = unseen(view)
    wild = view.wild_of(view.turn)
    wilds, special = WILDS[wild], _special(rules.powers)
    recent = view.history[-8 * seats :]
    # What the others believe that this player lacks.
    drew_on = next((t.suit for t in reversed(recent) if t.seat == view.turn and t.drew), None)
    opponents: dict[int, Opponent] = {}
    table = [
        seats - 2 if seats <= 6 else 4 + seats // 5,
        rules.draw is DrawRule.ONE_THEN_PASS,
        rules.draw is DrawRule.UNTIL_PLAYABLE,
        rules.must_play,
        special.skips > 0,
        special.draws > 0,
        special.reverses > 0 and seats > 2,
        view.stock,
        (view.stock - 1) // 4 if view.stock else 0,
        view.reshuffle is not None,
        min(len(view.history) // (2 * seats), 16),
        (hidden & wilds).bit_count(),
        sum(turn.drew > 0 and turn.seat != view.turn for turn in recent) // (seats - 1),
    ]

    rows = []
    for move in moves:
        after = outcome(view, move)
        suit, lengths = after.suit, after.lengths
        debt = after.debt if move.card else view.debt
        held = [BIT[card] for card in after.hand]
        hand = sum(set(held))
        again = after.follower == view.turn
        follower = view.neighbour if again else after.follower
        if follower not in opponents:
            opponents[follower] = Opponent(view, follower, hidden)
        opponent = opponents[follower]

        same_rank = OF_RANK[after.top.rank] if after.named is None else 0
        fitting = fitting_mask(after.top, after.named, False, opponent.wild, rules)
        answers = fitting_mask(after.top, after.named, after.debt > 0, opponent.wild, rules)
        of_suit = 0 if suit is None else OF_SUIT[suit]
        mine = by_suit(hand & ~wilds)
        row = [
            *table,
            move == DRAW,
            move.card is None and not view.laid,
            again,
            again or after.effect is Power.SKIP,
            min((debt + 1) // 2, 4),
            len(held),
            _count(held, wilds),
            _count(held, special.draws),
            _count(held, special.skips),
            _count(held, special.reverses),
            (hidden & special.draws).bit_count(),
            bool(hand & special.draws & of_suit),
            bool(hand & special.skips & of_suit),
            after.effect is Power.REVERSE,
            (hand & same_rank & ~wilds).bit_count(),
            (hidden & same_rank & ~opponent.wilds).bit_count(),
            round(10 * opponent.honest.holds(answers)),
            round(10 * opponent.habitual.holds(answers)),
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
            (hidden & special.skips).bit_count(),
            round(6 * opponent.honest.holds(special.draws)) if special.draws else 0,
            *opponent.habit,
        )
        row += _debts(view, after, hand, hidden, opponent)
        row += _runs(view, after, held)
        rows.append(bytes(row))
    return rows


def _debts(view: View, after: Outcome, hand: int, hidden: int, opponent: Opponent) -> list[int]:
    """How well each side is armed for a debt that is passed back and forth."""
    rules, special = view.rules, _special(view.rules.powers)
    if not special.draws:
        return [0] * len(_DEBTS)
    answers = fitting_mask(after.top, after.named, True, opponent.wild, rules) if after.debt else 0
    return [
        rules.stack is StackRule.ANY,
        rules.stack is StackRule.NONE,
        min(after.debt, 15),
        min(view.debt, 12) if after.move == DRAW else 0,
        (hidden & answers).bit_count(),
        (hand & answers).bit_count(),
        sum(bool(BIT[card] & special.big_draws) for card in after.hand),
        (hidden & special.big_draws).bit_count(),
        (hand & special.cancels).bit_count(),
        (hidden & special.cancels).bit_count(),
        round(8 * opponent.honest.holds(special.big_draws)),
    ]


def _runs(view: View, after: Outcome, held: list[int]) -> list[int]:
    """How many cards of the hand can go down without a turn of their own."""
    special = _special(view.rules.powers)
    if not view.rules.multi:
        return [_count(held, special.agains), 0, 0, 0]
    ranks = [card.rank for card in after.hand if not BIT[card] & special.every]
    spare = len(ranks) - len(set(ranks))
    return [_count(held, special.agains), 1, spare, len(held) - spare]


def _count(held: list[int], wanted: int) -> int:
    """Unlike a mask of the hand, this counts twins."""
    return len([bit for bit in held if bit & wanted]) if wanted else 0
