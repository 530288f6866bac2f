"""What happened in a deal, turn by turn, as one seat knows it. Every screen tells it from here."""

from collections.abc import Container
from typing import NamedTuple

from engine.cards import Cards
from engine.rules import DrawRule
from engine.view import Turn, View


class Event(NamedTuple):
    turn: Turn
    by_stand_in: bool
    is_automatic: bool
    # The rest is known only to the seat that took the turn, and only of its latest turn.
    drawn: Cards = ()
    could_have_played: bool = False  # the last of `drawn`
    did_not_fit: bool = False  # the same card; both are false where the rules let none be played
    penalty_cards: Cards = ()


def events_from(
    start: int, view: View, stand_in_turns: Container[int], automatic_turns: Container[int] = ()
) -> list[Event]:
    """The events from that place in the deal's history on."""
    start = max(start, 0)
    events = [
        Event(turn, place in stand_in_turns, place in automatic_turns)
        for place, turn in enumerate(view.history[start:], start)
    ]
    own = [place for place, event in enumerate(events) if event.turn.seat == view.seat]
    # A turn that has begun has replaced the last one's cards in the view.
    if own and not (view.deciding or view.laid):
        latest = events[own[-1]]
        turn, drawn = latest.turn, view.received
        may_play = bool(drawn) and view.rules.draw is not DrawRule.ONE_THEN_PASS and not turn.owed
        fitted = may_play and view.fitted(drawn[-1], turn)
        events[own[-1]] = latest._replace(
            drawn=drawn,
            could_have_played=fitted,
            did_not_fit=may_play and not fitted,
            penalty_cards=view.penalty_cards,
        )
    return events


def last_turn_by(seats: Container[int | None], view: View, not_in_person: Container[int]) -> int:
    """The place in the history of the latest turn that one of these played in person, or 0."""
    for place in reversed(range(len(view.history))):
        if view.history[place].seat in seats and place not in not_in_person:
            return place
    return 0
