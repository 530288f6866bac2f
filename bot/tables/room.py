"""The card room: every table in memory, and the one way in which any of them changes.

A change is worked out under its table's lock, committed, and only then kept in memory and told
to the audience. Nothing here waits for Discord.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Protocol

from bot.tables import ledger, play, presence
from bot.tables.live import Alarm, Live, Wait
from bot.tables.presence import Person
from bot.tables.refusal import Reason, Refused
from bot.tasks import Tasks
from db import games
from db.database import Database, Unavailable
from db.results import Milestone
from db.table import Ending, Posts, Table

log = logging.getLogger(__name__)

Clock = Callable[[], float]
Change = Callable[[Table], Table]

_RETRY_SECONDS = 30
_LATE_SECONDS = 2  # a deadline on the screens is put right if it is out by more
_TOUCH_SECONDS = 10 * 60  # how often a mere look at a solo game is written down as activity

_ON_ALARM: dict[Alarm, Change] = {
    Alarm.TIME_OUT: play.time_out,
    Alarm.NEXT_DEAL: play.deal,
    Alarm.IDLE: lambda table: presence.close(table, Ending.IDLE),
    Alarm.NOT_SHOWN: lambda table: presence.call_off(table, Ending.NOT_SHOWN),
}


class Audience(Protocol):
    """Whoever shows the tables. Its methods return at once."""

    def changed(self, live: Live) -> None: ...
    def overdue(self, live: Live) -> None: ...
    def reached(self, table: Table, milestone: Milestone) -> None: ...
    def unloaded(self, game_id: int) -> None: ...


class Room:
    audience: Audience

    def __init__(self, db: Database, now: Clock, online: Callable[[int], bool]) -> None:
        """`online` tells whether a server's presses can reach us; its clocks stop otherwise."""
        self.db = db
        self.now = now
        self._online = online
        self._live: dict[int, Live] = {}
        self._loading = asyncio.Lock()
        self._alarms = Tasks()
        self._closed = False

    async def create(self, table: Table) -> int | None:
        """The new game's id, or None if its player or channel has one open."""
        try:
            table, _ = await ledger.commit(self.db, None, table, self.now())
        except ledger.Occupied:
            return None
        live = self._keep(table, Posts())
        self.audience.changed(live)
        self._tend(live)
        return table.id

    @asynccontextmanager
    async def hold(self, game_id: int) -> AsyncIterator[Live]:
        """The game, loaded if need be, and kept in memory until the block ends."""
        live = self._live.get(game_id) or await self._load(game_id)
        live.holders += 1
        try:
            yield live
        finally:
            live.holders -= 1
            self._tend(live)

    async def press(self, live: Live, person: Person, change: Change | None = None) -> None:
        """A person's change. If it is refused they still count as having shown up."""
        refusal = None

        def attempt(table: Table) -> Table:
            nonlocal refusal
            table = presence.arrive(table, person)
            try:
                table = change(table) if change else table
            except Refused as refused:
                refusal = refused
            if table.seat_of(person.user_id) is not None and not table.ending:
                live.pressed_at = self.now()
                if table.solo and live.pressed_at - table.active_at > _TOUCH_SECONDS:
                    return replace(table, active_at=live.pressed_at)
            return table

        await self.change(live, attempt)
        if refusal:
            raise refusal

    async def change(self, live: Live, change: Change) -> None:
        """Call it inside `hold`. A cancelled caller cannot part the commit from the memory."""
        live.holders += 1
        await asyncio.shield(self._apply(live, change))

    async def _apply(self, live: Live, change: Change) -> None:
        try:
            async with live.lock:
                table = change(live.table)
                if table is live.table:
                    return
                live.table, milestone = await ledger.commit(self.db, live.table, table, self.now())
                wait = Wait.at(live.table, self.now())
                if wait.subject != live.wait.subject:
                    live.wait = wait
                self.audience.changed(live)
                if milestone:
                    self.audience.reached(live.table, milestone)
        finally:
            live.holders -= 1
            self._tend(live)

    async def call_off(self, game_id: int, ending: Ending) -> None:
        """Closes a game unrecorded, unless it is closed already."""
        with suppress(Refused):
            async with self.hold(game_id) as live:
                await self.change(live, lambda table: presence.call_off(table, ending))

    def shown(self, live: Live, wait: Wait) -> None:
        """The players can see `wait` now, so its clock starts."""
        if wait is not live.wait or wait.shown_at is not None:
            return
        wait.shown_at = self.now()
        if wait.allowed and wait.shown_at + wait.allowed - (wait.promised or 0) > _LATE_SECONDS:
            wait.promised = wait.shown_at + wait.allowed
            self.audience.changed(live)
        self._tend(live)

    def restart_clocks(self, affected: Callable[[int], bool]) -> None:
        """Call it when `online` changes for these servers. Each turn gets its full time again."""
        for live in list(self._live.values()):
            if not live.table.solo and affected(live.table.guild_id):
                self._restart_clock(live)

    def _restart_clock(self, live: Live) -> None:
        live.wait = Wait.at(live.table, self.now())
        self._tend(live)

    async def close(self) -> None:
        self._closed = True
        for live in self._live.values():
            live.stop_timer()
        await self._alarms.close()

    async def _load(self, game_id: int) -> Live:
        async with self._loading:
            if live := self._live.get(game_id):
                return live
            try:
                stored = await games.load(self.db.lookups, game_id)
            except games.Damaged as error:
                log.error("Game %d cannot be replayed (%s) and is set aside", game_id, error)
                await games.set_aside(self.db, game_id, self.now())
                raise Refused(Reason.DAMAGED) from None
        if stored is None:
            raise Refused(Reason.NO_SUCH_GAME)
        return self._keep(*stored)

    def _keep(self, table: Table, posts: Posts) -> Live:
        now = self.now()
        return self._live.setdefault(table.id, Live(table, posts, Wait.at(table, now), now))

    def _tend(self, live: Live) -> None:
        """Lets a closed game go, and sets an open one's only timer."""
        table = live.table
        live.stop_timer()
        if table.ending:
            if not live.holders and self._live.get(table.id) is live:
                del self._live[table.id]
        elif not self._closed and (table.solo or self._online(table.guild_id)):
            when, _ = live.next_alarm()
            self._set_timer(live, when - self.now())

    def _set_timer(self, live: Live, delay: float) -> None:
        live.stop_timer()
        live.timer = asyncio.get_running_loop().call_later(
            delay, self._ring, live, live.wait, live.next_alarm()
        )

    def _ring(self, live: Live, wait: Wait, due: tuple[float, Alarm]) -> None:
        live.timer = None
        if due[1] is Alarm.REMIND:
            wait.overdue = True
            self.audience.overdue(live)
            self._tend(live)
        elif due[1] is not Alarm.UNLOAD:
            self._alarms.start(self._act(live, wait, due), f"the clock of game {live.table.id}")
        elif not live.holders and self._live.get(live.table.id) is live:
            del self._live[live.table.id]
            self.audience.unloaded(live.table.id)

    async def _act(self, live: Live, wait: Wait, due: tuple[float, Alarm]) -> None:
        def if_still_due(table: Table) -> Table:
            """A press may have taken the lock first."""
            still_due = live.wait is wait and live.next_alarm() == due and not table.ending
            return _ON_ALARM[due[1]](table) if still_due else table

        try:
            await self.change(live, if_still_due)
        except Unavailable as error:
            # The player could not have moved either, so the turn starts over.
            log.warning("Game %d waits for the database: %s", live.table.id, error)
            self._restart_clock(live)
            self.audience.changed(live)
        except Exception:
            self._set_timer(live, _RETRY_SECONDS)
            raise
