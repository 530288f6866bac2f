"""Any order of entering, leaving, playing and idling in a tournament, on a real database."""

import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.tables import store
from db.connection import Connection
from db.database import Database
from db.play import games, tournaments
from engine import Rules
from engine.ai import Level, choose
from engine.table import actions
from engine.table.costs import Cost, Terms
from engine.table.model import Ending, Person
from engine.table.refusal import Refused
from engine.table.step import play_on
from engine.tournament.model import Stage
from engine.tournament.rounds import close_round, deal_round, title_points
from engine.tournament.step import Begin, Enter, Forget, Progress, Withdraw, opened, step
from tests.support.luck import FixedLuck
from tests.table.sitting import attempt

PEOPLE = {number: Person(number, f"P{number}", 10, 20) for number in range(1, 15)}
people = st.sampled_from(list(PEOPLE.values()))


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.db = self.runner.run(Database.open(Path(self.folder.name, "eights.db")))
        self.tournament, self.tables = None, []

    @initialize(seed=st.integers(0, 999), entrants=st.integers(4, 11), rounds=st.integers(1, 3))
    def open(self, seed, entrants, rounds):
        self.luck = FixedLuck(seed, patch=lambda *_: None).luck
        tournament = opened(PEOPLE[1], Rules(), rounds, self.luck)
        self.tournament = self.runner.run(self.db.write(store.create_tournament, tournament))
        for number in range(2, entrants + 1):
            self.do(Enter(PEOPLE[number]))
        self.do(Begin(PEOPLE[1]))

    def commit(self, new, dealt=()):
        change = self.db.write(store.change_tournament, self.tournament, Progress(new, dealt))
        stored = self.runner.run(change)
        self.tournament, self.tables = stored.tournament, stored.dealt or self.tables

    def do(self, action):
        with suppress(Refused):
            self.commit(step(self.tournament, action, self.luck, now=0).tournament)

    def at_table(self, number, next_action):
        """Applies actions for as long as `next_action` gives one."""
        old = new = self.tables[number]
        while not new.ending and (action := next_action(new)):
            new = play_on(attempt(new, action, self.luck)[0], self.luck)
        if new is not old:
            self.tables[number] = self.runner.run(self.db.write(store.change, old, new)).table

    def own_move(self, table):
        view = table.log.deal.view(table.log.deal.turn)
        move = choose(view, Level.NORMAL, self.luck.computers)
        return actions.MakeMove(PEOPLE[table.in_turn], table.moment_of(view.turn), move)

    @rule(kind=st.sampled_from([Enter, Enter, Withdraw, Forget]), person=people)
    def person_acts(self, kind, person):
        is_playing = any(t.seat_of(person.user_id) is not None for t in self.tables if not t.ending)
        if kind is Forget or not is_playing:
            self.do(kind(person))

    @rule(number=st.integers(0, 3), how=st.sampled_from(["play", "play", "idle", "stop", "leave"]))
    def table_goes_on(self, number, how):
        def leave_once(table):
            leaver = PEOPLE[table.in_turn]
            return table.present == len(table.seats) and actions.Leave(leaver, Terms(~Cost.NOTHING))

        ways = {
            "play": self.own_move,
            "idle": lambda _: actions.TimeOut(),
            "stop": lambda _: actions.CallOff(Ending.STOPPED),
            "leave": leave_once,
        }
        if self.tables:
            self.at_table(number % len(self.tables), ways[how])

    @rule()
    def advance(self):
        if self.tournament.stage is Stage.BREAK:
            self.commit(*deal_round(self.tournament, self.luck))
        else:
            self.commit(close_round(self.tournament, self.tables))

    @invariant()
    def nobody_sits_at_two_tables(self):
        seated = self.runner.run(
            self.db.look_up(
                Connection.run,
                "SELECT user_id FROM seats JOIN games ON id = game_id WHERE ending IS NULL",
            )
        )
        assert len(seated) == len(set(seated))
        assert all(3 <= len(table.seats) <= 5 for table in self.tables)

    @invariant()
    def stored_and_reloaded_is_equal(self):
        tournament = self.tournament
        assert self.runner.run(self.db.look_up(tournaments.load, tournament.id))[0] == tournament
        game_ids = self.runner.run(self.db.look_up(tournaments.games_of_round, tournament))
        assert [self.runner.run(self.db.look_up(games.load, n))[0] for n in game_ids] == self.tables

    def teardown(self):
        """Wherever it stands, time alone ends it, with one title at most."""
        try:
            if self.tournament:
                for _ in range(2 * (self.tournament.rounds + 2)):
                    for number in range(len(self.tables)):
                        self.at_table(number, lambda _: actions.TimeOut())
                    self.advance()
                assert self.tournament.stage is Stage.DECIDED
                titles = self.runner.run(
                    self.db.look_up(Connection.run, "SELECT points FROM titles")
                )
                assert len(titles) <= 1
                assert titles or title_points(self.tournament) is None
        finally:
            self.runner.run(self.db.close())
            self.runner.close()
            self.folder.cleanup()


Machine.TestCase.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    stateful_step_count=25,
    suppress_health_check=list(HealthCheck),
)
TestTournaments = Machine.TestCase
