"""Any order of actions, screens, outages and passing time, with a real database underneath."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.tables import store
from db.connection import Connection
from db.database import Database
from db.play import games
from engine import Rules, Suit
from engine.ai import Level, choose
from engine.moves import CALL, DRAW, PASS
from engine.table import actions, announcements, deadlines, lobby, presence
from engine.table.announcements import Told
from engine.table.clock import (
    IDLE_SECONDS,
    LOBBY_SECONDS,
    TOLERANCE_SECONDS,
    Clock,
    Instant,
    Wait,
)
from engine.table.costs import Cost
from engine.table.deadlines import next_deadline, with_deadline
from engine.table.model import Ending, Phase, Seat
from engine.table.refusal import Refused
from engine.table.step import Question, play_on
from tests.support.luck import FixedLuck
from tests.support.rules import rule_sets
from tests.table.sitting import ANN, BOB, CAT, DAN, attempt

PEOPLE = (ANN, BOB, CAT, DAN)
people, levels = st.sampled_from(PEOPLE), st.sampled_from([Level.EASY, Level.NORMAL])
DAY = 24 * 3600
# Whether it is a challenge, the seconds of a turn, and the server.
ways = st.tuples(st.booleans(), st.sampled_from([60, 60, DAY]), st.sampled_from([10, 10, 0]))
any_rules = rule_sets(seats=4)


class Machine(RuleBasedStateMachine):
    """It does what `Tables` does, and keeps its own count of the time that players really had."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.db = self.runner.run(Database.open(Path(self.folder.name, "eights.db")))
        self.now = Instant(2e9, 50.0)
        self.can_play = True
        self.table, self.told = None, Told()
        self.had, self.seen = 0.0, False

    def teardown(self):
        self.runner.run(self.db.close())
        self.runner.close()
        self.folder.cleanup()

    @initialize(seed=st.integers(0, 999), rules=any_rules, company=st.integers(0, 3), way=ways)
    def begin(self, seed, rules, company, way):
        self.luck = FixedLuck(seed, patch=lambda *_: None).luck
        self.open(rules, company, way, start=True)

    @precondition(lambda self: self.table.ending and self.can_play)
    @rule(rules=any_rules, company=st.integers(0, 3), way=ways, start=st.booleans())
    def open(self, rules, company, way, start):
        """A solo game without `company`, and otherwise a table with that many more people."""
        is_challenge, seconds, guild_id = way
        host = replace(ANN, guild_id=guild_id)
        if seconds == DAY and rules.is_match:
            rules = Rules()
        table = lobby.shared(host, rules, seconds)
        if not company:
            table = lobby.solo(host, lobby.SoloGame(Level.EASY, 3, rules), self.luck)
        elif is_challenge:
            table = lobby.challenge(host, Seat(BOB.user_id, BOB.name), rules, seconds)
        self.advance(DAY + 1)  # after which the same person can be challenged again
        self.create(table)
        for person in PEOPLE[1 : company + 1] if start or not is_challenge else ():
            self.act(actions.Join(person))
        if start:
            self.act(actions.Start(ANN))

    @precondition(lambda self: self.table.ending and self.table.kind.has_board and self.can_play)
    @rule(person=people)
    def rematch(self, person):
        with suppress(Refused):
            self.create(lobby.rematch(self.table, replace(person, guild_id=self.table.guild_id)))
            assert [s.user_id for s in self.table.seats if not s.level] == [person.user_id]

    def create(self, table):
        table = with_deadline(None, self.played_on(table))
        self.table = self.runner.run(self.db.write(store.create, table))
        self.told = Told()
        self.clock, self.began_at = Clock(Wait.of(self.table)), self.now.wall
        self.restart()

    def store(self, table):
        self.table = self.runner.run(self.db.write(store.change, self.table, table)).table

    @rule(person=people)
    def join(self, person):
        self.act(actions.Join(person))

    def played_on(self, table):
        return replace(play_on(table, self.luck), active_at=self.now.wall)

    def restart(self):
        self.seen, self.had = False, 0
        self.clock = self.clock.stopped()
        if self.can_play and self.table.is_live:
            self.clock = self.clock.restarted(self.now)

    def act(self, action):
        if not self.can_play:
            return None
        if isinstance(action, actions.ByPerson):
            action = replace(action, person=replace(action.person, guild_id=self.table.guild_id))
        before, waited_for = self.table, Wait.of(self.table)
        after, answer = attempt(before, action, self.luck)
        if after is not before:
            user_id = action.person.user_id if isinstance(action, actions.ByPerson) else None
            self.store(with_deadline(before, self.played_on(after), user_id))
        self.clock = self.clock.following(self.table, self.now)
        if self.table.is_live != before.is_live:
            self.restart()
        if announcements.latest(self.table) != announcements.latest(before):
            self.began_at = self.now.wall
        if isinstance(action, actions.ByPerson) and self.table.is_present(action.person.user_id):
            self.clock = self.clock.pressed(action.person.user_id, self.now)
        if Wait.of(self.table) != waited_for:
            self.seen, self.had = False, 0
        return answer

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

    @precondition(lambda self: self.awaits_last_call)
    @rule(late_by=st.sampled_from([0, 5 * 3600, 2 * DAY]))
    def last_call_is_accepted(self, late_by):
        self.advance(max(0, announcements.last_call_at(self.table) - self.now.wall) + late_by)
        self.told = Told(announcements.current(self.table, self.now.wall), self.now.wall)

    @property
    def awaits_last_call(self):
        call_at = announcements.last_call_at(self.table)
        return call_at < inf and announcements.is_owed(self.table, self.told, call_at)

    @precondition(lambda self: next_deadline(self.table, self.told) and self.can_play)
    @rule()
    def deadline_comes(self):
        """Nobody is timed out before their whole time is up."""
        deadline = next_deadline(self.table, self.told)
        self.advance(max(0, deadline.at - self.now.wall))
        if deadline.action == actions.TimeOut():
            assert self.now.wall - self.began_at >= self.table.turn_seconds
            assert self.now.wall - self.told.at >= self.table.turn_seconds / 4
        assert self.act(deadline.action) is None

    @rule(seconds=st.sampled_from([400, 5 * DAY]))
    def long_outage(self, seconds):
        self.advance(seconds)
        self.clock, now = self.clock.stopped(), self.now.wall
        table = deadlines.after_outage(presence.after_outage(self.table, now), now)
        if table.is_slow and table.deadline:
            assert table.deadline >= now + DAY / 2
        if table != self.table:
            self.store(replace(table, active_at=now))
        self.restart()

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
        if self.can_play and not table.ending:
            timers = self.clock.next_alarm(), next_deadline(table, self.told), self.awaits_last_call
            assert sum(map(bool, timers)) == 1
            assert sum(seat.host for seat in table.seats) == 1

    @invariant()
    def a_slow_game_is_short_and_one_without_the_bot_earns_nothing(self):
        table = self.table
        if table.is_slow:
            assert len(table.seats) <= 6 and not table.rules.is_match and not table.waiting
        if table.kind.is_challenge:
            assert len((*table.seats, *table.unseated)) == 2
        assert not (table.is_without_bot and any(award.points for award in table.awards))
        excused = {seat.user_id for seat in table.seats if seat.excused}
        if self.table.phase is Phase.CLOSED and self.table.ending is not Ending.PLAYED_OUT:
            assert (
                table.log is None
                or table.log.deal.over
                or excused.isdisjoint(a.user_id for a in table.awards)
            )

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
