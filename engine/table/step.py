"""The one way in which a table changes: an action in, the next table and an answer out."""

from collections.abc import Container
from dataclasses import dataclass
from typing import assert_never

from engine.ai.coach import Advice, advise
from engine.table import actions, lobby, play, presence
from engine.table.actions import Action, ByPerson, Costly
from engine.table.costs import Terms, terms_of
from engine.table.luck import Luck
from engine.table.model import Table
from engine.table.refusal import Reason, Refused


@dataclass(frozen=True, slots=True)
class Question:
    """The action was not done, because the person has yet to agree to these terms."""

    action: Action
    terms: Terms
    is_repeated: bool  # they did agree to an earlier question, but the cost has changed since


@dataclass(frozen=True, slots=True)
class NeedsSuit:
    """The wild card at this place in the hand was not played, because no suit was named."""

    place: int


@dataclass(frozen=True, slots=True)
class WelcomeBack:
    """The person was away, and the press has brought them back. That is all that it did."""


Answer = Question | NeedsSuit | Advice | WelcomeBack


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table  # the very same object if nothing changed
    answer: Answer | None = None


_OUT_OF_TURN = (Reason.STALE, Reason.NOT_YOUR_TURN, Reason.NO_TIME_TO_CALL)


def step(table: Table, action: Action, luck: Luck, *, host_is_idle: bool = False) -> Outcome:
    """Applies the action and nothing else, or raises `Refused`. Follow it with `play_on`."""
    if not isinstance(action, ByPerson):
        return _attempt(table, action, luck)
    arrived = presence.arrive(table, action.person)
    came_back = arrived.present > table.present
    if isinstance(action, actions.ByHost):
        arrived = presence.inherit(arrived, action.person, host_is_idle)
    try:
        outcome = _attempt(arrived, action, luck)
    except Refused as refused:
        # The stand-in moved while they were away, so whatever hand they pressed was out of date.
        if not (came_back and refused.refusal.reason in _OUT_OF_TURN):
            raise
        outcome = Outcome(arrived)
    did_nothing_else = outcome.table is arrived and outcome.answer is None
    return Outcome(arrived, WelcomeBack()) if came_back and did_nothing_else else outcome


def play_on(table: Table, luck: Luck, auto_players: Container[int | None] = ()) -> Table:
    """Does all that needs no person: the next deal once all are ready, and computers' turns.

    `auto_players` are the user ids of those who have a lone card played for them in slow games.
    """
    return play.computers_play(play.deal_if_all_ready(table, luck), luck, auto_players)


def _attempt(table: Table, action: Action, luck: Luck) -> Outcome:
    done = _apply(table, action, luck)
    outcome = done if isinstance(done, Outcome) else Outcome(done)
    if isinstance(action, Costly):
        terms = terms_of(table, outcome.table, action.person.user_id)
        if not (action.agreed and action.agreed.cover(terms)):
            is_repeated = bool(action.agreed and action.agreed.deal is not None)
            return Outcome(table, Question(action, terms, is_repeated))
    return outcome


def _apply(table: Table, action: Action, luck: Luck) -> Table | Outcome:
    match action:
        case actions.PlayCard(person, moment, place, named):
            view = play.turn_view(table, person, moment)
            move = play.card_move(view, place, named)
            return play.move(table, view, move) if move else Outcome(table, NeedsSuit(place))
        case actions.MakeMove(person, moment, move):
            return play.move(table, play.turn_view(table, person, moment), move)
        case actions.CallLastCard(person, moment):
            return play.call_last_card(table, person, moment)
        case actions.TakeHint(person=person, moment=moment):
            view = play.turn_view(table, person, moment)
            return Outcome(play.after_hint(table, view), advise(view))
        case actions.Look(person):
            if not table.has_hand_for(person.user_id):
                raise Refused(Reason.NOT_SEATED)
            return table
        case actions.PlayTheirTurn(person, overdue_turn):
            return play.play_their_turn(table, person, overdue_turn, luck)
        case actions.Ready(person, after_deal):
            return play.ready(table, person, after_deal)

        case actions.Join(person):
            return lobby.join(table, person, luck)
        case actions.OpenHostMenu(person):
            lobby.require_lobby_host(table, person)
            return table
        case actions.AddComputer(person, level):
            return lobby.add_computer(table, person, level)
        case actions.Remove(person, whom):
            return lobby.remove(table, person, whom)
        case actions.SetRules(person, rules):
            return lobby.set_rules(table, person, rules)
        case actions.SetClock(person, turn_seconds):
            return lobby.set_clock(table, person, turn_seconds)
        case actions.Start(person):
            return lobby.start(table, person, luck)

        case actions.Leave(person):
            return presence.person_leaves(table, person)
        case actions.Resign(person, moment):
            return play.resign(table, person, moment)
        case actions.Forget(person):
            return presence.forget(table, person)
        case actions.FinishMatch(person):
            return play.finish_match(table, person)
        case actions.EndTable(person=person, ending=ending):
            return presence.call_off(table, ending, losers=[person.user_id])

        case actions.Arrive() | actions.Remind():
            return table
        case actions.CardsShown(user_id):
            return presence.cards_shown(table, user_id)
        case actions.TimeOut():
            return play.time_out(table, luck)
        case actions.DealAgain():
            return play.deal(table, luck)
        case actions.CloseIdle():
            return presence.close_idle(table)
        case actions.CallOff(ending):
            return presence.call_off(table, ending)
        case _:
            assert_never(action)
