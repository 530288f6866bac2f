"""What Master knows and guesses of the player who moves next, as part of its features."""

from engine.ai.reading import (
    DEAREST_FIRST,
    LEFT_TO_RIGHT,
    OF_SUIT,
    WILDS,
    Reading,
    by_suit,
    counted,
)
from engine.cards import SUITS
from engine.view import View


class Opponent:
    """The numbers that depend only on who moves next."""

    def __init__(self, view: View, seat: int, hidden: int) -> None:
        pools = counted(view, seat, hidden)
        self.honest = honest = Reading(view, seat, pools)
        # The likelier habit is the one with fewer surprises, or else the one that assumes less.
        habits = [Reading(view, seat, pools, habit) for habit in (DEAREST_FIRST, LEFT_TO_RIGHT)]
        self.habitual = habitual = min(habits, key=lambda habit: (habit.surprises, habit.assumed))
        self.habit = (habitual is habits[1], abs(habits[0].surprises - habits[1].surprises))
        self.wild = view.wild_of(seat)
        self.wilds = wilds = WILDS[self.wild]
        self.ranks = by_suit(hidden & ~wilds)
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
            habitual.surprises,
            round(8 * honest.holds(wilds)),
            round(8 * habitual.holds(wilds)),
            min(others, default=0),
            sum(others) // len(others) if others else 0,
            counts[(seat + view.direction) % seats] if others else 0,
            counts[(view.turn - view.direction) % seats] if others else 0,
        ]
        of_suit = [OF_SUIT[suit] & ~wilds for suit in SUITS]
        self.suits = [
            (
                (hidden & cards).bit_count(),
                round(8 * honest.holds(cards)),
                round(8 * habitual.holds(cards)),
                round(2 * honest.expected(cards)),
                suit is named,
            )
            for suit, cards in zip(SUITS, of_suit, strict=True)
        ]
