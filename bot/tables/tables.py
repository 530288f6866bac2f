"""How the runner runs a table. It is the only owner of the table's clock."""

import asyncio
import logging
from dataclasses import replace
from typing import Protocol

from bot.tables import store
from bot.tables.loaded import Due, Loaded, Services
from bot.tables.problems import Problem
from bot.tables.runner import Runner
from bot.tables.store import Stored
from db.connection import Connection
from db.play import games
from db.play.posts import Posts
from engine.table import lobby
from engine.table.actions import Action, ByPerson, Expire, Remind
from engine.table.clock import Clock, Wait
from engine.table.model import Person, Table
from engine.table.play import expires_at
from engine.table.presence import after_outage, anonymous
from engine.table.refusal import Refused
from engine.table.scoring import Milestone
from engine.table.step import Answer, play_on, step

log = logging.getLogger(__name__)

_ACTIVITY_SAVE_SECONDS = 10 * 60  # a press that changes nothing is stored as activity this seldom


class Listener(Protocol):
    """Whoever shows the tables. Its methods return at once."""

    def table_changed(self, loaded: "LoadedTable") -> None:
        """The table or its deadline is new, or the table has come into memory."""

    def clock_restarted(self, loaded: "LoadedTable") -> None:
        """The clock waits for the table to be shown again."""

    def reminder_due(self, loaded: "LoadedTable") -> None: ...
    def milestone_reached(self, table: Table, milestone: Milestone) -> None: ...
    def release_table(self, loaded: "LoadedTable") -> bool: ...


class LoadedTable(Loaded[Action, Stored]):
    rows = "games"

    def __init__(self, tables: "Tables", table: Table, posts: Posts) -> None:
        super().__init__(tables, table.id, table.guild_id, posts)
        self.table = table  # what is on disk, as the latest outage has left it
        self.clock = Clock(Wait.of(table))
        self.pressed_at = table.active_at  # by a player; not every press is stored
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_disk = table
        self._listener = tables.listener
        self._is_paused = False

    @property
    def over(self) -> bool:
        return self.table.ending is not None

    @property
    def can_rest(self) -> bool:
        return self.over or not self.table.kind.has_clock

    @property
    def due_at(self) -> float | None:
        return expires_at(self.table)

    @property
    def deadline(self) -> float | None:
        """The wall time to show as the end of the wait, on a screen that is drawn now."""
        return self.clock.deadline(self.now())

    def step(self, action: Action) -> tuple[Stored | None, Answer | None]:
        outcome = step(self.table, action, self.services.luck)
        table = outcome.table
        is_unsaved_activity = (
            isinstance(action, ByPerson)
            and table.is_present(action.person.user_id)
            and not table.ending
            and self.now().wall - table.active_at > _ACTIVITY_SAVE_SECONDS
        )
        if table is self.table and not is_unsaved_activity:
            return None, outcome.answer
        table = self.clock.add_turn_time(played_on(table, self.services), self.now())
        return Stored(table), outcome.answer

    def is_one_statement(self, change: Stored) -> bool:
        return store.only_moved(self._on_disk, change.table)

    async def save(self, writer: Connection, change: Stored) -> Stored:
        return await store.change(writer, self._on_disk, change.table)

    def accept(self, action: Action, saved: Stored | None) -> None:
        now = self.now()
        if saved:
            self._set_table(saved.table)
        self.clock = self.clock.following(self.table, now)
        if isinstance(action, ByPerson):
            self.note_press()
            if self.table.is_present(action.person.user_id):
                self.clock, self.pressed_at = (
                    self.clock.pressed(action.person.user_id, now),
                    now.wall,
                )
        elif isinstance(action, Remind):
            self.clock = self.clock.after_reminder()
            self._listener.reminder_due(self)
        self.reschedule()
        if saved:
            self._announce(saved)

    def due(self) -> Due[Action] | None:
        if self.due_at is not None:
            now = self.now()
            return Due(now.monotonic + self.due_at - now.wall, Expire(self.due_at))
        alarm = self.clock.next_alarm()
        return alarm and Due(alarm.at, alarm.action, charges=alarm.action != Remind())

    def refresh(self) -> None:
        self._set_table(self._on_disk)
        may_run = self.table.kind.has_clock and self.can_play and not self._is_paused
        if may_run and not self.clock.running and not self.over:
            self._restart()
            return
        if not may_run:
            self.clock = self.clock.stopped()
        self.reschedule()
        self._listener.table_changed(self)

    def reschedule(self, *, not_before: float = 0) -> None:
        """A closed game that has no board is due for nothing, so it leaves memory at once."""
        if self.over and not self.table.kind.has_board:
            self.stop_timer()
            self._keeper.let_go(self, None)
        else:
            super().reschedule(not_before=not_before)

    def release_messages(self) -> bool:
        return self._listener.release_table(self)

    def after_fault(self) -> None:
        """Gives the full time again, because the fault may have kept a player from moving."""
        if self.clock.running:
            self._restart()

    def set_paused(self, paused: bool) -> None:
        """The clock stands still for as long as the table's tournament does."""
        if paused != self._is_paused:
            self._is_paused = paused
            self.refresh()

    def mark_shown(self, clock_when_drawn: Clock) -> None:
        """The players have been sent a screen."""
        before, self.clock = self.clock, self.clock.mark_shown(clock_when_drawn, self.now())
        if self.clock is not before:
            self.reschedule()
        if self.clock.promised != before.promised:
            self._listener.table_changed(self)

    def forget_if_closed(self, user_id: int) -> None:
        """Does in memory what `purge.forget` does on disk."""
        if self.over:
            self._set_table(anonymous(self._on_disk, user_id))

    def _set_table(self, on_disk: Table) -> None:
        self._on_disk = on_disk
        self.table = after_outage(on_disk, self.services.uptime.outage_ended_at(self.guild_id))

    def _announce(self, saved: Stored) -> None:
        table = self.table
        self._listener.table_changed(self)
        if table.ending:
            self.closed.set_result(None)
            log.info(
                "Game %d in server %d is over (%s): %d seats, %d deals",
                *(table.id, table.guild_id, table.ending.value),
                *(len(table.seats), table.deal_number),
            )
        if saved.milestone:
            self._listener.milestone_reached(table, saved.milestone)

    def _restart(self) -> None:
        self.clock = self.clock.restarted(self.now())
        self.reschedule()
        self._listener.clock_restarted(self)

    def _on_timer(self) -> None:
        alarm = self.clock.next_alarm()
        if alarm and self.clock.was_suspended(alarm, self.now()):
            self._restart()
        else:
            super()._on_timer()


class Tables(Runner[LoadedTable]):
    def __init__(self, services: Services, listener: Listener) -> None:
        super().__init__(services, LoadedTable.rows)
        self.listener = listener

    async def create(self, table: Table) -> LoadedTable | None:
        """None if its player or its channel has an open one."""
        created = await self.services.db.write(store.create, played_on(table, self.services))
        return self.keep_new(created) if created else None

    async def rematch(self, game_id: int, host: Person) -> LoadedTable | None:
        """As `create`. The people are copied in the transaction, so none who has been forgotten."""

        async def copy(writer: Connection) -> Table | None:
            stored = await games.load(writer, game_id)
            if stored is None:
                raise Refused(Problem.NO_SUCH_GAME)
            table = lobby.rematch(stored[0], host, self.services.now().wall)
            return await store.create(writer, played_on(table, self.services))

        created = await self.services.db.write(copy)
        return self.keep_new(created) if created else None

    def keep_new(self, created: Table) -> LoadedTable:
        """Takes in a table that has just been stored for the first time."""
        return self._keep(LoadedTable(self, created, Posts()))

    async def _load(self, row_id: int) -> LoadedTable:
        db = self.services.db
        try:
            stored = await db.look_up(games.load, row_id)
        except games.Damaged as error:
            log.error("Game %d cannot be replayed (%s) and is set aside", row_id, error)
            await db.write(games.set_aside, row_id, self.services.now().wall)
            stored = await db.look_up(games.load, row_id)
        if stored is None:
            raise Refused(Problem.NO_SUCH_GAME)
        return LoadedTable(self, *stored)


def played_on(table: Table, services: Services) -> Table:
    """The table as it is to be stored: with the computers' replies, and the time."""
    return replace(play_on(table, services.luck), active_at=services.now().wall)
