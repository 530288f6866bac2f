"""Any order of actions, screens, outages and passing time, with a real database underneath."""

import asyncio
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.tables import store
from db.connection import Connection
from db.database import Database
from db.play import games
from engine import Suit
from engine.ai import Level, choose
from engine.moves import CALL, DRAW, PASS
from engine.table import actions, lobby
from engine.table.clock import (
    IDLE_SECONDS,
    LOBBY_SECONDS,
    TOLERANCE_SECONDS,
    Clock,
    Instant,
    Wait,
)
from engine.table.costs import Cost
from engine.table.model import Ending, Phase
from engine.table.step import Question, play_on, step
from tests.support.luck import FixedLuck
from tests.support.rules import rule_sets
from tests.table.sitting import ANN, BOB, CAT, DAN

PEOPLE = (ANN, BOB, CAT, DAN)
people, levels = st.sampled_from(PEOPLE), st.sampled_from([Level.EASY, Level.NORMAL])
any_rules = rule_sets(seats=4)


class Machine(RuleBasedStateMachine):
    """It does what `Tables` does, and keeps its own count of the time that players really had."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.db = self.runner.run(Database.open(Path(self.folder.name, "eights.db")))
        self.now = Instant(2e9, 50.0)
        self.can_play = True
        self.table = None

    def teardown(self):
        self.runner.run(self.db.close())
        self.runner.close()
        self.folder.cleanup()

    @initialize(seed=st.integers(0, 999), rules=any_rules, company=st.integers(0, 3))
    def begin(self, seed, rules, company):
        self.luck = FixedLuck(seed, patch=lambda *_: None).luck
        self.open(rules, company, start=True)

    @precondition(lambda self: self.table.ending and self.can_play)
    @rule(rules=any_rules, company=st.integers(0, 3), start=st.booleans())
    def open(self, rules, company, start):
        """A solo game without `company`, and otherwise a table with that many more people."""
        table = lobby.shared(ANN, rules, 60)
        if not company:
            table = lobby.solo(ANN, lobby.SoloGame(Level.EASY, 3, rules), self.luck)
        self.table = self.runner.run(self.db.write(store.create, self.played_on(table)))
        self.clock = Clock(Wait.of(self.table))
        self.restart()
        for person in PEOPLE[1 : company + 1]:
            self.act(actions.Join(person))
        if start:
            self.act(actions.Start(ANN))

    @precondition(lambda self: self.table.ending and self.table.kind.has_board and self.can_play)
    @rule(person=people)
    def rematch(self, person):
        table = lobby.rematch(self.table, person, self.now.wall)
        self.table = self.runner.run(self.db.write(store.create, self.played_on(table)))
        self.clock = Clock(Wait.of(self.table))
        self.restart()
        assert [seat.user_id for seat in self.table.seats if not seat.level] == [person.user_id]

    @rule(person=people)
    def join(self, person):
        self.act(actions.Join(person))

    def played_on(self, table):
        return replace(play_on(table, self.luck), active_at=self.now.wall)

    def restart(self):
        self.seen, self.had = False, 0
        if self.can_play and self.table.kind.has_clock:
            self.clock = self.clock.restarted(self.now)

    def act(self, action):
        if not self.can_play:
            return None
        outcome, waited_for = step(self.table, action, self.luck), Wait.of(self.table)
        if outcome.table is not self.table:
            change = self.db.write(store.change, self.table, self.played_on(outcome.table))
            self.table = self.runner.run(change).table
        self.clock = self.clock.following(self.table, self.now)
        if isinstance(action, actions.ByPerson) and self.table.is_present(action.person.user_id):
            self.clock = self.clock.pressed(action.person.user_id, self.now)
        if Wait.of(self.table) != waited_for:
            self.seen, self.had = False, 0
        return outcome.answer

    def moment(self, person):
        return self.table.moment_of(self.table.seat_of(person.user_id))

    def losses(self, person):
        sql = "SELECT count(*) FROM results WHERE user_id = ? AND NOT won"
        return self.runner.run(self.db.look_up(Connection.value, sql, (person.user_id,)))

    @rule(data=st.data(), person=people)
    def press(self, data, person):
        moment = self.moment(person)
        kinds = [
            *map(st.just, (actions.Look(person), actions.Join(person), actions.Start(person))),
            *map(st.just, (actions.OpenHostMenu(person), actions.Forget(person))),
            st.sampled_from([15, 30]).map(lambda seconds: actions.SetClock(person, seconds)),
            st.just(actions.TakeOver(person, self.clock.host_is_idle(self.now))),
            st.just(actions.Ready(person, moment.deal)),
            st.just(actions.Resign(person, moment)),
            levels.map(lambda level: actions.AddComputer(person, level)),
            st.sampled_from(["Bolt", "Gizmo", 1, 2, 3, 4]).map(
                lambda whom: actions.Remove(person, whom)
            ),
            any_rules.map(lambda rules: actions.SetRules(person, rules)),
            st.sampled_from([CALL, DRAW, PASS]).map(
                lambda move: actions.MakeMove(person, moment, move)
            ),
            st.builds(
                actions.PlayCard,
                st.just(person),
                st.just(moment),
                st.integers(0, 8),
                st.sampled_from([None, *Suit]),
            ),
        ]
        self.act(data.draw(st.one_of(kinds)))

    @rule(person=people, kind=st.sampled_from(["leave", "leave", "finish", "end", "hint"]))
    def ask_and_confirm(self, person, kind):
        action = {
            "leave": actions.Leave(person, None),
            "finish": actions.FinishMatch(person, None),
            "end": actions.EndTable(person, None),
            "hint": actions.TakeHint(person, None, self.moment(person)),
        }[kind]
        asked = self.act(action)
        if not isinstance(asked, Question):
            return
        asked, losses = self.act(action), self.losses(person)  # the first press may have woken them
        if isinstance(asked, Question):
            cost = asked.terms.cost
            assert not isinstance(self.act(replace(action, agreed=asked.terms)), Question)
            if Cost.LOSS_IF_ABSENT not in cost:
                assert self.losses(person) - losses == (Cost.LOSS in cost)
            if cost & (Cost.TABLE_CLOSES | Cost.MATCH_ENDS):
                assert self.table.ending

    @rule(moves=st.sampled_from([1, 5, 30]))
    def play(self, moves):
        for _ in range(moves):
            table = self.table
            person = next((p for p in PEOPLE if p.user_id == table.in_turn), None)
            if person is None or not table.is_present(person.user_id):
                return
            view = table.log.deal.view(table.log.deal.turn)
            move = choose(view, Level.NORMAL, self.luck.computers)
            assert self.act(actions.MakeMove(person, self.moment(person), move)) is None

    @rule()
    def show(self):
        self.seen = self.can_play
        self.clock = self.clock.mark_shown(self.clock, self.now)

    @rule()
    def outage_begins_or_ends(self):
        self.can_play = not self.can_play
        self.clock = self.clock.stopped()
        self.restart()

    @rule(seconds=st.sampled_from([TOLERANCE_SECONDS + 1, 4000]))
    def machine_sleeps(self, seconds):
        self.now = self.now._replace(wall=self.now.wall + seconds)
        self.seen, self.had = False, 0

    @precondition(lambda self: self.clock.next_alarm())
    @rule()
    def process_is_stopped_past_its_timer(self):
        alarm = self.clock.next_alarm()
        self.advance(alarm.at - self.now.monotonic + TOLERANCE_SECONDS + 1)
        self.seen, self.had = False, 0
        self.fire(alarm)

    @rule(seconds=st.sampled_from([1, 25, 70, 200, 2000]), showing=st.booleans())
    def time_passes(self, seconds, showing):
        end = self.now.monotonic + seconds
        while True:
            if showing:
                self.show()
            alarm = self.clock.next_alarm()
            self.advance(min(alarm.at if alarm else end, end) - self.now.monotonic)
            if alarm is None or alarm.at > end:
                return
            self.fire(alarm)

    @rule()
    def expire(self):
        if not self.table.kind.has_clock:
            self.act(actions.Expire(self.now.wall + 7 * 24 * 3600))

    def advance(self, seconds):
        self.now = Instant(self.now.wall + seconds, self.now.monotonic + seconds)
        self.had += seconds * self.seen

    def fire(self, alarm):
        """Nobody is charged for time in which they could not move."""
        if self.clock.was_suspended(alarm, self.now):
            self.restart()
        elif alarm.action == actions.Remind():
            self.clock = self.clock.after_reminder()
        else:
            idle = LOBBY_SECONDS if self.table.phase is Phase.LOBBY else IDLE_SECONDS
            owed = {actions.TimeOut(): self.table.turn_seconds, actions.CloseIdle(): idle}
            assert self.had >= owed.get(alarm.action, 0) - 1e-6
            assert self.act(alarm.action) is None

    @invariant()
    def cards_are_conserved(self):
        if log := self.table.log:
            cards = sum(log.deal.hands, log.deal.stock + log.deal.discard)
            assert Counter(cards) == Counter(log.deal.rules.deck(len(log.deal.hands)))

    @invariant()
    def nobody_has_two_places(self):
        user_ids = [s.user_id for s in (*self.table.seats, *self.table.unseated) if s.user_id]
        assert len(user_ids) == len(set(user_ids))
        if log := self.table.log:
            assert len(self.table.seats) == len(log.deal.hands)

    @invariant()
    def someone_can_act_or_a_timer_is_set(self):
        table = self.table
        if table.phase is Phase.PLAYING and table.present:
            assert table.is_present(table.in_turn)
        if table.kind.has_clock and self.can_play and not table.ending:
            assert self.clock.next_alarm()
            assert sum(seat.host for seat in table.seats) == 1

    @invariant()
    def each_ended_deal_has_one_result_for_a_person_at_most(self):
        rows = self.runner.run(
            self.db.look_up(
                Connection.run,
                """SELECT count(*), ended_at, ending FROM results
                   JOIN deals ON deals.game_id = results.game_id AND number = deal
                   JOIN games ON id = deals.game_id GROUP BY id, deal, user_id""",
            )
        )
        assert all(count == 1 and ended_at for count, ended_at, _ in rows)
        if self.table.ending in (Ending.NOT_SHOWN, Ending.EXPIRED) and self.table.log:
            assert self.table.log.deal.over or not self.table.awards

    @invariant()
    def stored_and_reloaded_is_equal(self):
        assert self.runner.run(self.db.look_up(games.load, self.table.id))[0] == self.table


Machine.TestCase.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
)
TestTables = Machine.TestCase
