"""How the runner runs a tournament.

Whatever is due follows from what is stored, so after a kill it goes on as soon as it is loaded.
"""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.tables import limits, store
from bot.tables.loaded import Due, Loaded, Opening
from bot.tables.problems import Problem
from bot.tables.runner import Runner
from bot.tables.tables import LoadedTable, Tables
from db.connection import Connection
from db.play import tournaments
from db.play.damaged import Damaged
from db.play.posts import Posts
from engine.table.actions import CallOff
from engine.table.clock import IDLE_HOST_SECONDS
from engine.table.model import Ending
from engine.table.refusal import Reason, Refused
from engine.table.step import Answer
from engine.tournament import schedule
from engine.tournament.model import (
    AFTER_OUTAGE_SECONDS,
    BREAK_SECONDS,
    SIGN_UP_SECONDS,
    Finish,
    Stage,
    Tournament,
)
from engine.tournament.rounds import as_it_stands
from engine.tournament.step import (
    Action,
    Attend,
    Cancel,
    CloseCheckIn,
    CloseRound,
    DealRound,
    Enter,
    LeaveOut,
    OpenCheckIn,
    Progress,
    Withdraw,
    after_outage,
    step,
)

log = logging.getLogger(__name__)

_LAST_CALL_SECONDS = 60  # At least this much of a check-in is left after a short outage.


class Listener(Protocol):
    """Whoever shows the tournaments. Its methods return at once."""

    def tournament_changed(self, loaded: "LoadedTournament") -> None:
        """The tournament is new in memory or has changed, or one of its tables has closed."""

    def release_tournament(self, loaded: "LoadedTournament") -> bool: ...


class _Wait(NamedTuple):
    """What a tournament is waiting for. Its time counts from when any of this last changed."""

    seconds: float
    action: Action
    since: object = None  # The wait begins afresh whenever this changes.
    not_before: float = 0  # On the wall clock.


class LoadedTournament(Loaded[Action, Progress]):
    rows = "tournaments"

    def __init__(
        self, runner: "Tournaments", tournament: Tournament, posts: Posts, tables: list[LoadedTable]
    ) -> None:
        super().__init__(runner, tournament.id, tournament.guild_id, posts)
        self.tournament = tournament  # It is what is on disk, adjusted for the latest outage.
        self._runner = runner
        self._wait: _Wait | None = None
        self._waiting_since = self.now()
        self._organiser_seen_at = self.now().monotonic
        self._watch(tables)

    @property
    def over(self) -> bool:
        return self.tournament.over

    @property
    def opening(self) -> Opening | None:
        tournament = self.tournament
        user_ids = [*(entrant.user_id for entrant in tournament.entrants), tournament.organiser_id]
        return Opening("", [*filter(None, user_ids)]) if tournament.takes_latecomers else None

    @property
    def organiser_is_idle(self) -> bool:
        return self.now().monotonic - self._organiser_seen_at >= IDLE_HOST_SECONDS

    @property
    def was_withdrawn(self) -> bool:
        return self.over and not self.tournament.round

    @property
    def can_rest(self) -> bool:
        is_done = self.over and all(table.over for table in self.tables)
        return is_done or self.tournament.stage is Stage.SCHEDULED

    @property
    def due_at(self) -> float | None:
        return None if self.over else schedule.check_in_opens_at(self.tournament)

    @property
    def as_it_stands(self) -> Tournament:
        """For screens: with who is in as this round's seats have it."""
        return as_it_stands(self.tournament, [loaded.table for loaded in self.tables])

    @property
    def deadline(self) -> float | None:
        """The end of the present wait, on the wall clock."""
        return self._wait and self._waiting_since.wall + self._wait.seconds

    def table_of(self, user_id: int) -> LoadedTable | None:
        """Where the person is in the middle of a deal."""
        playing = (loaded for loaded in self.tables if not loaded.over)
        return next((t for t in playing if t.table.seat_of(user_id) is not None), None)

    def step(self, action: Action) -> tuple[Progress | None, Answer | None]:
        if isinstance(action, Enter | Withdraw) and self.table_of(action.person.user_id):
            raise Refused(Reason.ALREADY_STARTED)  # They have just been dealt in.
        now = self.now().wall
        progress = step(self.tournament, action, self.services.luck, now)
        if progress.tournament is self.tournament:
            return None, None
        dealt = [replace(table, active_at=now) for table in progress.dealt]
        return Progress(replace(progress.tournament, active_at=now), dealt), None

    async def save(self, writer: Connection, change: Progress) -> Progress:
        return await store.change_tournament(writer, self.tournament, change)

    def accept(self, action: Action, saved: Progress | None) -> None:
        organiser_id = (saved.tournament if saved else self.tournament).organiser_id
        if isinstance(action, Attend):
            self.note_press()
        is_seen = isinstance(action, Attend) and action.person.user_id == organiser_id
        if is_seen or organiser_id != self.tournament.organiser_id:
            self._organiser_seen_at = self.now().monotonic
        if saved is None:
            return
        if saved.tournament.over and not self.over:
            stage = saved.tournament.stage.value
            log.info("Tournament %d in server %d is %s", self.id, self.guild_id, stage)
            if next_id := saved.tournament.next_id:
                self.services.tasks.start(self._runner.wake(next_id), f"following {self}")
        if saved.dealt:  # The tables come first, so that the listener never finds half a round.
            self._watch([self._runner.tables.keep_new(table) for table in saved.dealt])
        self.tournament = saved.tournament
        self.refresh()
        for other in self._others() if saved.dealt else ():
            if other.tournament.stage is Stage.SIGN_UP:
                leave_out = other.act_unless_over(
                    LeaveOut(frozenset(self.tournament.still_playing))
                )
                self.services.tasks.start(leave_out, f"taking players off {other}")

    def due(self) -> Due[Action] | None:
        wait, now = self._wait, self.now()
        if wait is None:
            return None
        at = self._waiting_since.monotonic + wait.seconds
        at = max(at, now.monotonic + wait.not_before - now.wall)
        return Due(at, wait.action, is_timeout=wait.seconds > 0)

    def refresh(self) -> None:
        outage_ended_at = self.services.uptime.outage_ended_at(self.guild_id)
        self.tournament = after_outage(self.tournament, outage_ended_at)
        for table in self.tables:
            table.set_paused(self.tournament.waits_for_a_press)
            if self.over and not table.over and self.can_play:
                ending = table.act_unless_over(CallOff(Ending.CANCELLED))
                self.services.tasks.start(ending, f"ending {table}")
        self._set_timer()
        self._runner.listener.tournament_changed(self)

    def release_messages(self) -> bool:
        return self._runner.listener.release_tournament(self)

    async def _apply(self, action: Action) -> Answer | None:
        """Rounds are dealt one at a time, so that nobody is dealt into two that start together."""
        if not isinstance(action, DealRound):
            return await super()._apply(action)
        async with self._runner.dealing:
            busy = (n for other in self._others() for n in other.as_it_stands.still_playing)
            return await super()._apply(DealRound(frozenset(busy)))

    def _others(self) -> list["LoadedTournament"]:
        """The server's others that are in memory, as all are that could be played now."""
        return [
            t for t in self._runner.in_memory() if t.guild_id == self.guild_id and t is not self
        ]

    def _watch(self, tables: list[LoadedTable]) -> None:
        self.tables = tables  # Those of the latest round.
        for table in tables:
            if not table.over:
                table.closed.add_done_callback(lambda _: self.refresh())

    def _set_timer(self) -> None:
        if (wait := self._next_wait()) != self._wait:
            self._wait, self._waiting_since = wait, self.now()
        self.reschedule()

    def _next_wait(self) -> _Wait | None:
        tournament = self.tournament
        if self.over or not self.can_play:
            return None
        if tournament.waits_for_a_press:
            return _Wait(AFTER_OUTAGE_SECONDS, Cancel(Finish.OUTAGE))
        if tournament.stage is Stage.SIGN_UP:
            return _Wait(SIGN_UP_SECONDS, Cancel(Finish.NOT_STARTED), tournament.active_at)
        if tournament.stage is Stage.SCHEDULED:
            return _Wait(0, OpenCheckIn(), not_before=schedule.check_in_opens_at(tournament))
        if tournament.stage is Stage.CHECK_IN:
            if schedule.is_too_late(tournament):
                return _Wait(0, Cancel(Finish.OUTAGE))
            return _Wait(_LAST_CALL_SECONDS, CloseCheckIn(), not_before=tournament.starts_at or 0)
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
        self.dealing = asyncio.Lock()

    async def create(self, tournament: Tournament, *, by_manager: bool) -> LoadedTournament:
        async def create(writer: Connection) -> Tournament:
            if tournament.scheduled_for:
                await limits.check_schedule(writer, tournament, by_manager=by_manager)
            return await store.create_tournament(writer, tournament)

        tournament = replace(tournament, active_at=self.services.now().wall)
        return self._keep(LoadedTournament(self, await self.services.db.write(create), Posts(), []))

    async def channel_lost(self, game_ids: Iterable[int], tournament_ids: Iterable[int]) -> None:
        """Calls these tables and tournaments off, with nothing recorded."""
        for game_id in game_ids:
            await (await self.tables.get(game_id)).act_unless_over(CallOff(Ending.CHANNEL_LOST))
        for tournament_id in tournament_ids:
            await (await self.get(tournament_id)).act_unless_over(Cancel(Finish.CHANNEL_LOST))

    async def _load(self, row_id: int) -> LoadedTournament:
        """A table that was set aside is left out, so its players count as missing the round."""
        db = self.services.db
        try:
            stored = await db.look_up(tournaments.load, row_id)
        except Damaged as error:
            log.error("Tournament %d cannot be read (%s) and is cancelled", row_id, error)
            await db.write(tournaments.set_aside, row_id, self.services.now().wall)
            stored = await db.look_up(tournaments.load, row_id)
        if stored is None:
            raise Refused(Problem.NO_SUCH_GAME)
        game_ids = await db.look_up(tournaments.games_of_round, stored[0])
        tables = [await self.tables.get(game_id) for game_id in game_ids]
        return LoadedTournament(self, *stored, [loaded for loaded in tables if loaded.table.log])
