"""Finds a reason for preferring one move to another.

The network gives no reasons. So this looks for a difference that is known to matter between the
positions after the two moves, and that favours the first.
"""

from dataclasses import dataclass
from itertools import takewhile

from engine.ai import reasons
from engine.ai.levels import goes_out
from engine.ai.reading import OF_RANK, OF_SUIT, fitting_mask, unseen
from engine.ai.reasons import Reason
from engine.ai.simple import suit_lengths
from engine.cards import SUITS, Card, Cards, Suit
from engine.moves import DRAW, Move
from engine.order import effect_of
from engine.powers import Power
from engine.view import View

_NEARLY_OUT = 2  # cards in a hand
_TURNS_REMEMBERED = 3  # of the next player's own
_CLEARLY_FEWER = 2  # unseen cards that fit
_WORTH_BUILDING = 2  # cards of a suit


@dataclass(frozen=True)
class _After:
    """The position after a move. A card that the move draws is unknown, and left out."""

    move: Move
    hand: Cards
    lengths: list[int]
    suit: Suit
    effect: Power | None
    follower: int
    answers: int  # how many unseen cards the follower could play

    @staticmethod
    def of(view: View, move: Move) -> "_After":
        hand, top, named, effect = list(view.hand), view.top, view.named, None
        if move.card:
            hand.remove(move.card)
            top, named = move.card, move.named
            effect = effect_of(move.card, view.rules, len(view.counts))
        follower = view.next_after(move.card)
        fitting = fitting_mask(top, named, effect is Power.DRAW_TWO, view.wild_of(follower))
        return _After(
            move=move,
            hand=tuple(hand),
            lengths=suit_lengths(tuple(hand), view.wild),
            suit=top.suit if named is None else named,
            effect=effect,
            follower=follower,
            answers=(fitting & unseen(view)).bit_count(),
        )

    @property
    def held(self) -> int:
        return self.lengths[self.suit]


def reason_for(view: View, move: Move, other: Move) -> Reason | None:
    """The most telling reason for `move` rather than `other`. Neither may be the call."""
    if goes_out(view, move):
        return reasons.GoesOut(len(view.hand))
    after, after_other = _After.of(view, move), _After.of(view, other)
    finders = (
        _attacks,
        _keeps_power,
        _drew_on_suit,
        _drew_on_top,
        _longer_suit,
        _keeps_link,
        _harder_to_follow,
        _builds_suit,
        _keeps_suit,
        _sheds_card,
    )
    return next(filter(None, (find(view, after, after_other) for find in finders)), None)


def _attacks(view: View, after: _After, other: _After) -> Reason | None:
    if after.effect is None or after.effect is other.effect:
        return None
    seat = view.next_after(None)
    if after.effect is Power.REVERSE and view.counts[after.follower] <= view.counts[seat]:
        return None
    return reasons.Attacks(after.effect, seat, view.counts[seat])


def _keeps_power(view: View, after: _After, other: _After) -> Reason | None:
    card, played = other.move.card, after.move.card
    if card is None or (played and played.rank in (card.rank, view.wild)):
        return None
    power = Power.WILD if card.rank is view.wild else view.rules.power_of(card.rank)
    if power is None or power is Power.REVERSE:
        return None
    return reasons.KeepsPower(card, power)


def _drew_on_suit(view: View, after: _After, other: _After) -> Reason | None:
    seat, suit = after.follower, after.suit
    if seat == view.turn or suit is other.suit or after.effect is Power.DRAW_TWO:
        return None
    if _drew_on(view, seat, suit) and not _drew_on(view, other.follower, other.suit):
        return reasons.DrewOnSuit(seat, suit, after.held)
    return None


def _drew_on(view: View, seat: int, suit: Suit) -> bool:
    """Whether they lately drew on the suit, and have not played or named it since."""
    for turn in reversed([turn for turn in view.history if turn.seat == seat][-_TURNS_REMEMBERED:]):
        if turn.card and suit is (turn.card.suit if turn.named is None else turn.named):
            return False
        if turn.suit is suit and turn.drew and not turn.owed:
            return True
    return False


def _drew_on_top(view: View, after: _After, other: _After) -> Reason | None:
    if after.move.card or other.move.card is None:
        return None
    on_this_card = takewhile(lambda turn: turn.card is None, reversed(view.history))
    if any(turn.seat == after.follower and turn.drew and not turn.owed for turn in on_this_card):
        return reasons.DrewOnTop(after.follower)
    return None


def _longer_suit(view: View, after: _After, other: _After) -> Reason | None:
    if after.suit is not other.suit and after.held > other.held:
        return reasons.LongerSuit(after.suit, after.held, other.suit, other.held)
    return None


def _keeps_link(view: View, after: _After, other: _After) -> Reason | None:
    card, partner = other.move.card, _partner(view, other.move.card)
    if card and partner and not _partner(view, after.move.card):
        return reasons.KeepsLink(card, partner)
    return None


def _partner(view: View, card: Card | None) -> Card | None:
    """A held card of the same rank in another suit. Wilds need no link."""
    if card is None or card.rank is view.wild:
        return None
    return next((held for held in view.hand if held.rank is card.rank and held != card), None)


def _harder_to_follow(view: View, after: _After, other: _After) -> Reason | None:
    if view.turn in (after.follower, other.follower):
        return None
    # In the same suit the difference is all in cards that would change it, so one is telling.
    margin = 1 if after.suit is other.suit else _CLEARLY_FEWER
    if after.answers + margin <= other.answers:
        return reasons.HarderToFollow(after.answers, other.answers)
    return None


def _builds_suit(view: View, after: _After, other: _After) -> Reason | None:
    fewest = min(count for seat, count in enumerate(view.counts) if seat != view.turn)
    if after.move.card or other.move.card is None or fewest <= _NEARLY_OUT:
        return None
    longest = max(after.lengths)
    for suit in SUITS:
        if after.lengths[suit] == longest >= _WORTH_BUILDING:
            kept = other.lengths[suit] < longest
            to_be_drawn = unseen(view) & OF_SUIT[suit] & ~OF_RANK[view.wild_of(view.turn)]
            if kept or (after.move == DRAW and to_be_drawn):
                return reasons.BuildsSuit(suit, longest, fewest)
    return None


def _keeps_suit(view: View, after: _After, other: _After) -> Reason | None:
    card = other.move.card
    keeps_every_suit = after.lengths.count(0) == suit_lengths(view.hand, view.wild).count(0)
    if card and keeps_every_suit and after.lengths[card.suit] > other.lengths[card.suit] == 0:
        return reasons.KeepsSuit(card)
    return None


def _sheds_card(view: View, after: _After, other: _After) -> Reason | None:
    if after.move.card and other.move.card is None:
        return reasons.ShedsCard(len(after.hand))
    return None
