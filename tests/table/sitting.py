"""A table with no bot around it, at which people act through `step`."""

from dataclasses import replace

import pytest

from engine import Card, Move, Rules
from engine.ai import Level
from engine.table import actions, lobby, scoring
from engine.table.costs import Cost, Terms
from engine.table.model import Person
from engine.table.refusal import Refused
from engine.table.step import play_on, step
from tests.support.deals import HEARTS, notation

ANN, BOB, CAT, DAN = (
    Person(n, name, 10, 20) for n, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1)
)
ANYTHING = Terms(~Cost.NOTHING)


def attempt(table, action, luck, host_is_idle=False):
    """The next table, and the answer or the refusal. A refused person is still noted as there."""
    try:
        outcome = step(table, action, luck, host_is_idle=host_is_idle)
    except Refused as refused:
        return step(table, actions.Arrive(action.person), luck).table, refused.refusal
    return outcome.table, outcome.answer


class Sitting:
    shows_hands = True
    host_is_idle = False
    auto_players = frozenset()

    def __init__(self, chance, table):
        self.luck, self.stack, self.table = chance.luck, chance.stack, table

    @staticmethod
    def shared(chance, *people, computers=(), start=True, rules="one"):
        sitting = Sitting(chance, lobby.shared(people[0], Rules.parse(rules), 60))
        for person in people[1:]:
            sitting.do(actions.Join(person))
        for level in computers:
            sitting.do(actions.AddComputer(people[0], level))
        if start:
            sitting.do(actions.Start(people[0]))
        return sitting

    @staticmethod
    def solo(chance, level=Level.NORMAL, rules="one"):
        game = lobby.SoloGame(level, 1, Rules.parse(rules))
        return Sitting(chance, lobby.solo(ANN, game, chance.luck))

    def ask(self, action):
        """The answer or the refusal, with the action applied and the computers played on."""
        outcome, answer = attempt(self.table, action, self.luck, self.host_is_idle)
        self.table = play_on(outcome, self.luck, self.auto_players)
        for seat in self.table.seats if self.table.log and self.shows_hands else ():
            self.table = step(self.table, actions.CardsShown(seat.user_id), self.luck).table
        return answer

    def do(self, *several):
        for action in several:
            assert self.ask(action) is None
        return self.table

    def refusal(self, action):
        with pytest.raises(Refused) as refused:
            step(self.table, action, self.luck, host_is_idle=self.host_is_idle)
        return refused.value.refusal

    def refused(self, action):
        return self.refusal(action).reason

    def cost(self, action):
        """Of an action that has not been agreed to."""
        outcome = step(self.table, action, self.luck)
        assert outcome.table is self.table
        assert (outcome.answer.action, outcome.answer.terms.deal) == (
            action,
            self.table.deal_number,
        )
        return outcome.answer.terms.cost

    def moment(self, person):
        return self.table.moment_of(self.table.seat_of(person.user_id))

    def action(self, person, move):
        if move == "call":
            return actions.CallLastCard(person, self.moment(person))
        if move in ("draw", "pass"):
            return actions.MakeMove(person, self.moment(person), Move.parse(move))
        hand = self.table.log.deal.hands[self.table.seat_of(person.user_id)]
        card = Card.parse(move.partition(">")[0])
        named = Move.parse(move).named
        return actions.PlayCard(person, self.moment(person), hand.index(card), named)

    def play(self, person, moves):
        for move in moves.split():
            self.do(self.action(person, move))

    def run_hearts(self, winner=ANN, loser=BOB, cards=7):
        """The winner of a deal from `stack_a_win` plays this many of the hearts that they hold."""
        held = self.table.log.deal.hands[self.table.seat_of(winner.user_id)]
        for card in [card for card in notation(HEARTS).split() if Card.parse(card) in held][:cards]:
            if self.table.in_turn == loser.user_id:
                self.play(loser, "draw")
            self.play(winner, card)

    def leave(self, person):
        self.do(actions.Leave(person, ANYTHING))

    def seat(self, person):
        return self.table.seats[self.table.seat_of(person.user_id)]

    def change(self, **fields):
        self.table = replace(self.table, **fields)

    def results(self):
        return [(r.name, r.won, r.points) for r in scoring.results(self.table)]
