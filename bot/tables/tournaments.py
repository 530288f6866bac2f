"""How the runner runs a tournament.

Whatever is due follows from what is stored, so after a kill it goes on as soon as it is loaded.
"""

import logging
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.tables import store
from bot.tables.loaded import Due, Loaded
from bot.tables.problems import Problem
from bot.tables.runner import Runner
from bot.tables.tables import LoadedTable, Tables
from db.connection import Connection
from db.play import tournaments
from db.play.posts import Posts
from engine.table.actions import CallOff
from engine.table.model import Ending
from engine.table.refusal import Refused
from engine.table.step import Answer
from engine.tournament.model import (
    AFTER_OUTAGE_SECONDS,
    BREAK_SECONDS,
    SIGN_UP_SECONDS,
    Stage,
    Tournament,
)
from engine.tournament.step import (
    Action,
    Cancel,
    CloseRound,
    DealRound,
    Outcome,
    after_outage,
    step,
)

log = logging.getLogger(__name__)


class Listener(Protocol):
    """Whoever shows the tournaments. Its methods return at once."""

    def tournament_changed(self, loaded: "LoadedTournament") -> None:
        """The tournament is new in memory or has changed, or one of its tables has closed."""

    def release_tournament(self, loaded: "LoadedTournament") -> bool: ...


class _Wait(NamedTuple):
    """What a tournament is waiting for. Its time counts from when any of this last changed."""

    seconds: float
    action: Action
    latest_change: float = 0  # for a wait that any change begins afresh


class LoadedTournament(Loaded[Action, Outcome]):
    rows = "tournaments"

    def __init__(
        self, runner: "Tournaments", tournament: Tournament, posts: Posts, tables: list[LoadedTable]
    ) -> None:
        super().__init__(runner, tournament.id, tournament.guild_id, posts)
        self.tournament = tournament  # what is on disk, as the latest outage has left it
        self._runner = runner
        self._wait: _Wait | None = None
        self._waiting_since = self.now()
        self._watch(tables)

    @property
    def over(self) -> bool:
        return self.tournament.over

    @property
    def can_rest(self) -> bool:
        return self.over and all(table.over for table in self.tables)

    @property
    def deadline(self) -> float | None:
        """The end of the present wait, on the wall clock."""
        return self._wait and self._waiting_since.wall + self._wait.seconds

    def table_of(self, user_id: int) -> LoadedTable | None:
        """Where the person is in the middle of a deal."""
        playing = (loaded for loaded in self.tables if not loaded.over)
        return next((t for t in playing if t.table.seat_of(user_id) is not None), None)

    def step(self, action: Action) -> tuple[Outcome | None, Answer | None]:
        outcome, now = step(self.tournament, action, self.services.luck), self.now().wall
        if outcome.tournament is self.tournament:
            return None, outcome.answer
        dealt = [replace(table, active_at=now) for table in outcome.dealt]
        return Outcome(replace(outcome.tournament, active_at=now), dealt=dealt), outcome.answer

    async def save(self, writer: Connection, change: Outcome) -> Outcome:
        dealt = await store.change_tournament(
            writer, self.tournament, change.tournament, change.dealt
        )
        return replace(change, dealt=dealt)

    def accept(self, action: Action, saved: Outcome | None) -> None:
        if saved is None:
            return
        if saved.tournament.over and not self.over:
            stage = saved.tournament.stage.value
            log.info("Tournament %d in server %d is %s", self.id, self.guild_id, stage)
        self.tournament = saved.tournament
        if saved.dealt:
            self._watch([self._runner.tables.keep_new(table) for table in saved.dealt])
        self.refresh()

    def due(self) -> Due[Action] | None:
        wait = self._wait
        return wait and Due(
            self._waiting_since.monotonic + wait.seconds, wait.action, charges=wait.seconds > 0
        )

    def refresh(self) -> None:
        outage_ended_at = self.services.uptime.outage_ended_at(self.guild_id)
        self.tournament = after_outage(self.tournament, outage_ended_at)
        if (wait := self._next_wait()) != self._wait:
            self._wait, self._waiting_since = wait, self.now()
        for table in self.tables:
            table.set_paused(self.tournament.waits_for_a_press)
            if self.over and not table.over and self.can_play:
                self.services.tasks.start(table.act(CallOff(Ending.CANCELLED)), f"ending {table}")
        self.reschedule()
        self._runner.listener.tournament_changed(self)

    def release_messages(self) -> bool:
        return self._runner.listener.release_tournament(self)

    def _watch(self, tables: list[LoadedTable]) -> None:
        self.tables = tables  # of its latest round
        for table in tables:
            if not table.over:
                table.closed.add_done_callback(lambda _: self.refresh())

    def _next_wait(self) -> _Wait | None:
        tournament = self.tournament
        if self.over or not self.can_play:
            return None
        if tournament.waits_for_a_press:
            return _Wait(AFTER_OUTAGE_SECONDS, Cancel())
        if tournament.stage is Stage.SIGN_UP:
            return _Wait(SIGN_UP_SECONDS, Cancel(), tournament.active_at)
        if tournament.stage is Stage.BREAK:
            return _Wait(BREAK_SECONDS if tournament.round else 0, DealRound())
        if all(table.over for table in self.tables):
            return _Wait(0, CloseRound(tuple(loaded.table for loaded in self.tables)))
        return None


class Tournaments(Runner[LoadedTournament]):
    def __init__(self, tables: Tables, listener: Listener) -> None:
        super().__init__(tables.services, LoadedTournament.rows)
        self.tables = tables
        self.listener = listener

    async def create(self, tournament: Tournament) -> LoadedTournament | None:
        """None if the channel has an open one."""
        tournament = replace(tournament, active_at=self.services.now().wall)
        created = await self.services.db.write(store.create_tournament, tournament)
        return self._keep(LoadedTournament(self, created, Posts(), [])) if created else None

    async def _load(self, row_id: int) -> LoadedTournament:
        """Without any table that was set aside, whose players count as having missed the round."""
        stored = await self.services.db.look_up(tournaments.load, row_id)
        if stored is None:
            raise Refused(Problem.NO_SUCH_GAME)
        game_ids = await self.services.db.look_up(tournaments.games_of_round, stored[0])
        tables = [await self.tables.get(game_id) for game_id in game_ids]
        return LoadedTournament(self, *stored, [loaded for loaded in tables if loaded.table.log])
