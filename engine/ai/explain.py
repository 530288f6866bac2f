"""Finds a reason for preferring one move to another.

The network gives no reasons. So this looks for a difference that is known to matter between the
positions after the two moves, and that favours the first.
"""

from itertools import takewhile

from engine.ai import reasons
from engine.ai.levels import goes_out
from engine.ai.outcome import Outcome, outcome, suit_lengths
from engine.ai.reading import OF_SUIT, WILDS, Reading, counted, fitting_mask, unseen
from engine.ai.reasons import Reason
from engine.cards import SUITS, Card, Suit
from engine.moves import DRAW, Move
from engine.powers import Power
from engine.view import View

_NEARLY_OUT = 2  # cards in a hand
_TURNS_REMEMBERED = 3  # of the next player's own
_CLEARLY_FEWER = 2  # unseen cards that fit
_CLEARLY_LESS_LIKELY = 0.05  # the chance to hold one
_WORTH_BUILDING = 2  # cards of a suit


def reason_for(view: View, move: Move, other: Move) -> Reason | None:
    """The most telling reason for `move` rather than `other`. Neither may be the call."""
    if goes_out(view, move):
        return reasons.GoesOut(len(view.hand))
    after, after_other = outcome(view, move), outcome(view, other)
    if move.card and move.card == other.card:
        return _to_name(view, after, after_other)
    if view.debt and move == DRAW:
        return None  # No one fact makes up for the cards, and half a reason would mislead.
    if other.named is not None and move.named is None:
        return _keeps_power(view, after, after_other)
    if len(after.played) > 1 or len(after_other.played) > 1:
        # How such a turn ends is still the player's choice, so little else is certain.
        if len(after.played) > len(after_other.played):
            return reasons.PlaysSeveral(len(after.played))
        return _keeps_power(view, after, after_other)
    finders = [_goes_again, _cancels_debt, _attacks]
    # A play beats a draw because it sheds a card. That is true of any play, and goes unsaid.
    if other.card or not move.card:
        finders += [_keeps_power, _drew_on_suit, _drew_on_top, _named_suit, _longer_suit]
        finders += [_keeps_link, _harder_to_follow, _builds_suit, _read_as_stuck]
    return next(filter(None, (find(view, after, after_other) for find in finders)), None)


def _to_name(view: View, after: Outcome, other: Outcome) -> Reason | None:
    """Between two suits that one wild card may name."""
    assert after.named is not None and other.named is not None
    held = _as_seen(after)
    if held[after.named] > sorted(held)[-2] and after.held:
        return reasons.LongestSuit(after.named)
    finders = (_drew_on_suit, _named_suit, _longer_suit, _harder_to_follow, _read_as_stuck)
    return next(filter(None, (find(view, after, other) for find in finders)), None)


def _goes_again(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.effect is Power.AGAIN and other.follower != view.turn:
        return reasons.GoesAgain()
    return None


def _cancels_debt(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.effect is Power.CANCEL and other.move == DRAW:
        return reasons.CancelsDebt(view.debt)
    return None


def _attacks(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.effect is None or after.effect in (other.effect, Power.AGAIN, Power.CANCEL):
        return None
    if 0 < after.debt < other.debt:
        return None
    seat = view.neighbour
    if after.effect is Power.SKIP and view.counts[seat] > _fewest_held(view):
        return None
    if after.effect is Power.REVERSE and view.counts[after.follower] <= view.counts[seat]:
        return None
    return reasons.Attacks(after.effect, seat, view.counts[seat])


def _fewest_held(view: View) -> int:
    return min(count for seat, count in enumerate(view.counts) if seat != view.turn)


def _keeps_power(view: View, after: Outcome, other: Outcome) -> Reason | None:
    card, played = other.move.card, after.move.card
    power = card and view.power_of(card)
    if card is None or not power or power is Power.REVERSE:
        return None
    # A last card's power does nothing, and with someone nearly out there may be no later.
    if power is not Power.WILD and (len(after.hand) == 1 or _fewest_held(view) <= _NEARLY_OUT):
        return None
    if played and view.power_of(played) in (power, Power.WILD):
        return None
    return reasons.KeepsPower(card, power)


def _drew_on_suit(view: View, after: Outcome, other: Outcome) -> Reason | None:
    seat, suit = after.follower, after.suit
    if seat == view.turn or suit is None or suit is other.suit or after.debt:
        return None
    if _drew_on(view, seat, suit) and not _drew_on(view, other.follower, other.suit):
        return reasons.DrewOnSuit(seat, suit)
    return None


def _drew_on(view: View, seat: int, suit: Suit | None) -> bool:
    """Whether they lately drew on the suit, and have not played or named it since."""
    for turn in reversed([turn for turn in view.history if turn.seat == seat][-_TURNS_REMEMBERED:]):
        suits = [card.suit for card in turn.cards] if turn.named is None else [turn.named]
        if suit in suits:
            return False
        if turn.suit is suit and turn.drew and not turn.owed:
            return True
    return False


def _drew_on_top(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.move.card or other.move.card is None or view.laid:
        return None
    on_this_card = takewhile(lambda turn: turn.card is None, reversed(view.history))
    if any(turn.seat == after.follower and turn.drew and not turn.owed for turn in on_this_card):
        return reasons.DrewOnTop(after.follower)
    return None


def _named_suit(view: View, after: Outcome, other: Outcome) -> Reason | None:
    seat, suit = other.follower, other.suit
    if seat == view.turn or suit is None or suit is after.suit or _drew_on(view, seat, suit):
        return None
    lately = [turn for turn in view.history if turn.seat == seat][-_TURNS_REMEMBERED:]
    return reasons.NamedSuit(seat, suit) if any(turn.named is suit for turn in lately) else None


def _longer_suit(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.suit is None or other.suit is None:
        return None
    held, other_held = _as_seen(after)[after.suit], _as_seen(other)[other.suit]
    if after.suit is not other.suit and after.held > other.held and held > other_held:
        return reasons.LongerSuit(after.suit, held, other.suit, other_held)
    return None


def _as_seen(after: Outcome) -> list[int]:
    """The lengths of the suits for a player, who counts the 8♠ among their spades."""
    return suit_lengths(after.hand, None)


def _keeps_link(view: View, after: Outcome, other: Outcome) -> Reason | None:
    card, partner = other.move.card, _partner(view, other.move.card)
    if card and partner and not _partner(view, after.move.card):
        return reasons.KeepsLink(card, partner)
    return None


def _partner(view: View, card: Card | None) -> Card | None:
    """A held card of the same rank in another suit. Wilds need no link."""
    if card is None or card.is_wild(view.wild):
        return None
    return next((held for held in view.hand if held.rank is card.rank and held != card), None)


def _harder_to_follow(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.follower != other.follower or after.follower == view.turn:
        return None
    # In the same suit the difference is all in cards that would change it, so one is telling.
    margin = 1 if after.suit is other.suit else _CLEARLY_FEWER
    if _fitting(view, after).bit_count() + margin <= _fitting(view, other).bit_count():
        tops = (each.top if each.named is None else each.named for each in (after, other))
        return reasons.HarderToFollow(after.follower, *tops)
    return None


def _fitting(view: View, after: Outcome) -> int:
    """The unseen cards that the follower could play."""
    wild = view.wild_of(after.follower)
    return fitting_mask(after.top, after.named, after.debt > 0, wild, view.rules) & unseen(view)


def _builds_suit(view: View, after: Outcome, other: Outcome) -> Reason | None:
    if after.move.card or other.move.card is None or _fewest_held(view) <= _NEARLY_OUT:
        return None
    longest = max(after.lengths)
    for suit in SUITS:
        is_longest = after.lengths[suit] == longest and _as_seen(after)[suit] == max(
            _as_seen(after)
        )
        if is_longest and longest >= _WORTH_BUILDING:
            kept = other.lengths[suit] < longest
            to_be_drawn = unseen(view) & OF_SUIT[suit] & ~WILDS[view.wild_of(view.turn)]
            if kept or (after.move == DRAW and to_be_drawn):
                return reasons.BuildsSuit(suit)
    return None


def _read_as_stuck(view: View, after: Outcome, other: Outcome) -> Reason | None:
    seat = after.follower
    if seat != other.follower or seat == view.turn:
        return None
    reading = Reading(view, seat, counted(view, seat, unseen(view)))
    gain = reading.holds(_fitting(view, other)) - reading.holds(_fitting(view, after))
    return reasons.ReadAsStuck(seat) if gain >= _CLEARLY_LESS_LIKELY else None
