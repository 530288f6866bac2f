"""The tables in memory, and the owner of their clocks.

An action is applied under its table's lock and committed. Only then does memory change and the
listener hear of it. Nothing here waits for Discord.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol
from weakref import WeakValueDictionary

from bot.tables import store
from bot.tables.loaded import LoadedTable
from bot.tables.luck import system_luck
from bot.tables.problems import ActionFailed, Problem
from bot.tables.writes import WriteMonitor
from bot.tasks import Tasks
from db.connection import Unavailable
from db.database import Database
from db.play import games
from db.play.games import Posts
from engine.table.actions import Action, ByPerson
from engine.table.clock import Alarm, Clock, Instant, Wait
from engine.table.model import Table
from engine.table.presence import anonymous
from engine.table.refusal import Refused
from engine.table.scoring import Milestone
from engine.table.step import Answer, play_on, step

log = logging.getLogger(__name__)

_UNLOAD_SECONDS = 15 * 60  # by then Discord lets no hand of the game be redrawn
_NOTE_A_LOOK_SECONDS = 10 * 60  # a press that changes nothing is stored as activity this seldom


class Listener(Protocol):
    """Whoever shows the tables. Its methods return at once."""

    def changed(self, loaded: LoadedTable) -> None:
        """The table or its deadline is new, or the table is entering or leaving memory."""

    def clock_restarted(self, loaded: LoadedTable) -> None:
        """The clock waits for the table to be shown again."""

    def reminder_due(self, loaded: LoadedTable) -> None: ...
    def milestone_reached(self, table: Table, milestone: Milestone) -> None: ...


class Tables:
    listener: Listener
    on_closed: Callable[[Table], None]

    def __init__(
        self, db: Database, now: Callable[[], Instant], reachable: Callable[[int], bool]
    ) -> None:
        """`reachable` says whether a server's presses get to us."""
        self.db = db
        self.now = now
        self.luck = system_luck()
        self._reachable = reachable
        self._writes = WriteMonitor(db, self.update_clocks)
        # `_active` keeps the tables in play alive. A closed or idle one stays in `_loaded` only
        # while a press or a redraw refers to it, so there are never two copies of a game.
        self._active: set[LoadedTable] = set()
        self._loaded: WeakValueDictionary[int, LoadedTable] = WeakValueDictionary()
        self._loading = asyncio.Lock()
        self._tasks = Tasks()
        self._closed = False

    async def create(self, table: Table) -> int | None:
        """The new game's id, or None if its player or its channel has an open one."""
        created = await store.create(self.db, self._played_on(table))
        return self.keep(created).table.id if created else None

    def keep(self, created: Table) -> LoadedTable:
        """Takes in a table that has just been stored for the first time."""
        return self._keep(created, Posts())

    def can_play_in(self, guild_id: int) -> bool:
        return self._writes.accepted and self._reachable(guild_id)

    def is_loaded(self, game_id: int) -> bool:
        return game_id in self._loaded

    async def get(self, game_id: int) -> LoadedTable:
        if loaded := self._loaded.get(game_id):
            return loaded
        async with self._loading:
            return self._loaded.get(game_id) or self._keep(*await self._load(game_id))

    async def act(
        self, loaded: LoadedTable, action: Action, successor: Table | None = None
    ) -> Answer | None:
        """Raises `Unavailable` or `ActionFailed` with the table unchanged.

        If the action closes the game, the `successor` is created in the same transaction.
        Cancel it only when the bot stops: the change may then be stored but not made in memory.
        """
        async with loaded.lock:
            return await self._apply(loaded, action, successor)

    def shown(self, loaded: LoadedTable, pictured: Clock) -> None:
        """The players have been sent a screen that was drawn when the clock was `pictured`."""
        before = loaded.clock
        if (after := before.shown(pictured, self.now())) is not before:
            self._set_clock(loaded, after)
            if after.promised != before.promised:
                self.listener.changed(loaded)

    def restart_clock(self, loaded: LoadedTable) -> None:
        """Gives the full time again, because a fault may have kept a player from moving."""
        if loaded.clock.running:
            self._restart(loaded)

    def forget_in_closed(self, user_id: int) -> None:
        """Does to the closed games that are still in memory what `purge.forget` does on disk."""
        for loaded in self._loaded.values():
            if loaded.table.ending:
                loaded.table = anonymous(loaded.table, user_id)

    def update_clocks(self) -> None:
        """Call it when `reachable` changes. It stops and restarts the clocks that this affects."""
        for loaded in list(self._active):
            can_play = self._can_play(loaded.table)
            if can_play and not loaded.clock.running:
                self._restart(loaded)
            elif loaded.clock.running and not can_play:
                self._set_clock(loaded, loaded.clock.stopped())

    async def close(self) -> None:
        self._closed = True
        for loaded in list(self._active):
            self._set_clock(loaded, loaded.clock.stopped())
        await self._writes.close()
        await self._tasks.close()

    async def _load(self, game_id: int) -> tuple[Table, Posts]:
        try:
            stored = await self.db.look_up(games.load, game_id)
        except games.Damaged as error:
            log.error("Game %d cannot be replayed (%s) and is set aside", game_id, error)
            await self.db.write(games.set_aside, game_id, self.now().wall)
            stored = await self.db.look_up(games.load, game_id)
        if stored is None:
            raise Refused(Problem.NO_SUCH_GAME)
        return stored

    def _keep(self, table: Table, posts: Posts) -> LoadedTable:
        if known := self._loaded.get(table.id):
            return known
        clock = Clock(Wait.of(table))
        self._loaded[table.id] = loaded = LoadedTable(table, clock, posts, table.active_at)
        self._set_clock(loaded, clock.restarted(self.now()) if self._can_play(table) else clock)
        self.listener.changed(loaded)
        return loaded

    async def _apply(
        self, loaded: LoadedTable, action: Action, successor: Table | None = None
    ) -> Answer | None:
        """The caller holds the lock."""
        old = loaded.table
        try:
            outcome = step(old, action, self.luck)
            new = outcome.table
            user_id = action.person.user_id if isinstance(action, ByPerson) else 0
            by_player = new.is_present(user_id)
            stored = None
            if new is not old or (by_player and self._should_store_activity(old)):
                successor = self._played_on(successor) if successor and new.ending else None
                new = loaded.clock.counted_in(self._played_on(new), self.now())
                stored = await store.change(self.db, old, new, successor)
        except Unavailable:
            self._writes.refused()
            raise
        except Exception as error:
            self.restart_clock(loaded)
            raise ActionFailed from error

        now = self.now()
        loaded.table = stored.table if stored else old
        loaded.pressed_at = now.wall if by_player else loaded.pressed_at
        clock = loaded.clock.following(loaded.table, now)
        self._set_clock(loaded, clock.pressed(user_id, now) if by_player else clock)
        if stored:
            self._writes.succeeded()
            self.listener.changed(loaded)
            if stored.table.ending:
                self.on_closed(stored.table)
            if stored.milestone:
                self.listener.milestone_reached(stored.table, stored.milestone)
        return outcome.answer

    def _should_store_activity(self, table: Table) -> bool:
        """Whether to store that a player is still there, which keeps the game from expiring."""
        return not table.ending and self.now().wall - table.active_at > _NOTE_A_LOOK_SECONDS

    def _played_on(self, table: Table) -> Table:
        return replace(play_on(table, self.luck), active_at=self.now().wall)

    def _can_play(self, table: Table) -> bool:
        return table.kind.has_clock and self.can_play_in(table.guild_id)

    def _restart(self, loaded: LoadedTable) -> None:
        self._set_clock(loaded, loaded.clock.restarted(self.now()))
        self.listener.clock_restarted(loaded)

    def _set_clock(self, loaded: LoadedTable, clock: Clock) -> None:
        """Replaces the table's clock, and its one timer."""
        loaded.clock = clock
        if loaded.timer:
            loaded.timer.cancel()
        if loaded.table.ending or self._closed:
            self._active.discard(loaded)
            return
        self._active.add(loaded)
        loop = asyncio.get_running_loop()
        if not loaded.table.kind.has_clock:
            loaded.timer = loop.call_later(_UNLOAD_SECONDS, self._unload, loaded)
        elif alarm := clock.next_alarm():
            delay = alarm.at - self.now().monotonic
            loaded.timer = loop.call_later(delay, self._on_alarm, loaded, alarm)

    def _unload(self, loaded: LoadedTable) -> None:
        loaded.timer = None
        self._active.discard(loaded)
        self.listener.changed(loaded)

    def _on_alarm(self, loaded: LoadedTable, alarm: Alarm) -> None:
        if loaded.clock.was_suspended(alarm, self.now()):
            self._restart(loaded)
        elif alarm.action is None:
            self._set_clock(loaded, loaded.clock.after_reminder())
            self.listener.reminder_due(loaded)
        else:
            name = f"the clock of game {loaded.table.id}"
            self._tasks.start(self._time_is_up(loaded, alarm), name)

    async def _time_is_up(self, loaded: LoadedTable, alarm: Alarm) -> None:
        async with loaded.lock:
            if alarm.action is None or alarm != loaded.clock.next_alarm():
                return  # a press took the lock first
            try:
                await self._apply(loaded, alarm.action)
            except Unavailable as error:
                log.warning("Game %d waits for the database: %s", loaded.table.id, error)
