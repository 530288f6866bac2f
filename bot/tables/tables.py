"""How the runner runs a table. It is the only owner of the table's clock."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Protocol
from weakref import WeakValueDictionary

from bot.tables import store
from bot.tables.loaded import Due, Loaded, Opening, Services
from bot.tables.problems import Problem
from bot.tables.recording import Stored
from bot.tables.runner import Runner
from db.calendar import Calendar
from db.connection import Connection, Unavailable
from db.play import find, games, rematches
from db.play.damaged import Damaged
from db.play.posts import Posts
from db.record import meetings
from engine.feats import Feat
from engine.table import announcements, deadlines, presence
from engine.table.actions import Action, Arrive, ByPerson, CardsShown, Remind
from engine.table.clock import Clock, Wait
from engine.table.deadlines import (
    IDLE_SLOW_HOST_SECONDS,
    next_deadline,
    shown_deadline,
    turn_ends_at,
    with_deadline,
)
from engine.table.lobby import rematch
from engine.table.model import Person, Phase, Seat, Table
from engine.table.refusal import Refused
from engine.table.step import Answer, play_on, step
from engine.table.victories import victory_in

log = logging.getLogger(__name__)

_ACTIVITY_SAVE_SECONDS = 10 * 60  # A press that changes nothing is stored at most this often.


class Listener(Protocol):
    """Whoever shows the tables. Only `look_for_chat` may wait for Discord."""

    def table_changed(self, loaded: "LoadedTable") -> None:
        """The table or its deadline is new, or the table has come into memory."""

    def clock_restarted(self, loaded: "LoadedTable") -> None:
        """The clock waits for the table to be shown again."""

    async def look_for_chat(self, loaded: "LoadedTable") -> None:
        """A turn is about to come with no press, which would have told of any new chat."""

    def reminder_due(self, loaded: "LoadedTable") -> None: ...
    def rare_feat_earned(self, table: Table, name: str, feat: Feat) -> None: ...
    def release_table(self, loaded: "LoadedTable") -> bool: ...


class LoadedTable(Loaded[Action, Stored]):
    rows = "games"

    def __init__(self, tables: "Tables", table: Table, posts: Posts) -> None:
        super().__init__(tables, table.id, table.guild_id, posts)
        self.table = table  # It is what is on disk, adjusted for the latest outage.
        self.clock = Clock(Wait.of(table))
        self.pressed_at: dict[int, float] = {}  # By user id, since the table was loaded.
        self.rematch_by: Seat | None = None  # The host of a rematch that has not been dealt yet.
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_disk = table
        self._tables = tables
        self._listener = tables.listener
        self._is_paused = False

    @property
    def over(self) -> bool:
        return self.table.ending is not None

    @property
    def place_id(self) -> int:
        return self.table.place_id

    @property
    def opening(self) -> Opening | None:
        table = self.table
        if table.ending or not table.takes_the_channel:
            return None
        return Opening(next(seat.name for seat in table.seats if seat.host), [*table.playing])

    @property
    def was_withdrawn(self) -> bool:
        return self.over and self.table.log is None

    @property
    def can_rest(self) -> bool:
        return self.over or not self.table.is_live

    @property
    def due_at(self) -> float | None:
        deadline = next_deadline(self.table, self.posts.told)
        return deadline.at if deadline else None

    @property
    def redraw_at(self) -> float | None:
        told, retry_at = self.posts.told, super().redraw_at
        call_at = announcements.last_call_at(self.table)
        was_tried = told.failures is not None and told.failures.last_at >= call_at
        if call_at == inf or was_tried or announcements.has_had_last_call(self.table, told):
            return retry_at
        return min(call_at, retry_at or inf)

    @property
    def deadline(self) -> float | None:
        """The wall time to show as the end of the wait, on a screen that is drawn now."""
        if self.table.is_live:
            return self.clock.deadline(self.now())
        return shown_deadline(self.table, self.posts.told, self.now().wall)

    @property
    def overdue_turn(self) -> int | None:
        """Without the bot, the number of a slow turn that the other players may now end."""
        table, ends_at = self.table, turn_ends_at(self.table, self.posts.told)
        if not (table.is_without_bot and table.log and ends_at and ends_at <= self.now().wall):
            return None
        return len(table.log.deal.history)

    @property
    def host_is_idle(self) -> bool:
        if self.table.is_slow:
            return self.now().wall - self.table.host_seen_at >= IDLE_SLOW_HOST_SECONDS
        return self.clock.host_is_idle(self.now())

    def step(self, action: Action) -> tuple[Stored | None, Answer | None]:
        outcome = step(self.table, action, self.services.luck, host_is_idle=self.host_is_idle)
        table = outcome.table
        user_id = action.person.user_id if isinstance(action, ByPerson) else None
        if table is self.table and not self._is_unsaved_activity(user_id):
            return None, outcome.answer
        table = self.clock.add_turn_time(played_on(table, self.services), self.now())
        table = announcements.with_cause(self.table, table, user_id)
        return Stored(with_deadline(self.table, table, user_id)), outcome.answer

    def is_one_statement(self, change: Stored) -> bool:
        return store.only_moved(self._on_disk, change.table)

    async def save(self, writer: Connection, change: Stored) -> Stored:
        return await store.change(writer, self._on_disk, change.table)

    def accept(self, action: Action, saved: Stored | None) -> None:
        now, was_live = self.now(), self.table.is_live
        if saved:
            self._set_table(saved.table)
        self.clock = self.clock.following(self.table, now)
        if self.table.is_live != was_live:
            self._start_or_stop_clock()
        if isinstance(action, ByPerson):
            self.note_press()
            self.pressed_at[action.person.user_id] = now.wall
            if self.table.is_present(action.person.user_id):
                self.clock = self.clock.pressed(action.person.user_id, now)
        elif isinstance(action, Remind):
            self.clock = self.clock.after_reminder()
            self._listener.reminder_due(self)
        self.reschedule()
        if saved:
            self._tell_listeners(saved)

    def due(self) -> Due[Action] | None:
        if alarm := self.clock.next_alarm():
            return Due(alarm.at, alarm.action, is_timeout=alarm.action != Remind())
        deadline, now = next_deadline(self.table, self.posts.told), self.now()
        is_timeout = self.table.kind.has_clock
        if deadline is None or (is_timeout and not self.can_play):
            return None
        return Due(now.monotonic + deadline.at - now.wall, deadline.action, is_timeout)

    async def before_timeout(self) -> None:
        if self.table.is_live:
            await self._listener.look_for_chat(self)
        await super().before_timeout()

    def refresh(self) -> None:
        self._set_table(self._on_disk)
        self._start_or_stop_clock()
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

    def mark_cards_shown(self, user_id: int) -> None:
        """If storing this fails, the person is spared a loss until their hand is next shown."""

        async def store_it() -> None:
            with suppress(Unavailable):
                await self.act(CardsShown(user_id))

        self.services.tasks.start(store_it(), f"noting a shown hand of {self}")

    async def follow(self, calendar: Calendar) -> None:
        """A change of the server's zone can put off the closing time of a daily try."""
        async with self.lock:
            if daily := self._on_disk.daily:
                daily = daily._replace(closes_at=calendar.closes_at(daily.day))
                self._set_table(replace(self._on_disk, daily=daily))
                self.reschedule()

    async def renew_scores(self) -> None:
        async with self.lock:
            self._set_table(await self.services.db.look_up(meetings.with_scores, self._on_disk))
            self.refresh()

    def set_rematch_by(self, host: Seat | None) -> None:
        if host != self.rematch_by:
            self.rematch_by = host
            self.refresh()

    def forget(self, user_id: int) -> None:
        """Does in memory what `purge.forget` does on disk."""
        self.pressed_at.pop(user_id, None)
        table = presence.anonymous(self._on_disk, user_id) if self.over else self._on_disk
        if table != self._on_disk or any(tally.user_id == user_id for tally in table.tonight):
            tonight = tuple(tally for tally in table.tonight if tally.user_id != user_id)
            self._set_table(replace(table, rivalry=None, tonight=tonight))
            self.refresh()

    async def _apply(self, action: Action) -> Answer | None:
        """A press that is refused still shows that its person is there."""
        try:
            return await super()._apply(action)
        except Refused:
            if isinstance(action, ByPerson):
                await super()._apply(Arrive(action.person))
            raise

    def _set_table(self, on_disk: Table) -> None:
        self._on_disk = on_disk
        self.table = after_any_outage(on_disk, self.services)

    def _start_or_stop_clock(self) -> None:
        if self.over or self._is_paused or not (self.table.is_live and self.can_play):
            self.clock = self.clock.stopped()
        elif not self.clock.running:
            self._restart()

    def _is_unsaved_activity(self, user_id: int | None) -> bool:
        """Whether to store that a player is there, which keeps the game or its host from idling."""
        table = self.table
        if user_id is None or table.ending or not table.is_present(user_id):
            return False
        is_slow_host = table.is_slow and table.phase is Phase.LOBBY and user_id == table.host_id
        stored_at = table.host_seen_at if is_slow_host and not table.challenged else table.active_at
        return self.now().wall - stored_at > _ACTIVITY_SAVE_SECONDS

    def _tell_listeners(self, saved: Stored) -> None:
        table = self.table
        self._listener.table_changed(self)
        self._tables.tell_earlier_game(table)
        if table.ending:
            self.closed.set_result(None)
            log.info(
                "Game %d in server %d is over (%s): %d seats, %d deals",
                *(table.id, table.guild_id, table.ending.value),
                *(len(table.seats), table.deal_number),
            )
        if (victory := victory_in(table)) and (winner_id := table.seats[victory.winner].user_id):
            renewing = self._tables.renew_scores(table.guild_id, winner_id)
            self.services.tasks.start(renewing, f"showing the scores after {self}")
        for name, feat in saved.rare_feats:
            self._listener.rare_feat_earned(table, name, feat)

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
        # The games in memory that have been offered a rematch, by the id of that rematch.
        self._earlier: WeakValueDictionary[int, LoadedTable] = WeakValueDictionary()

    async def create(self, table: Table) -> LoadedTable | None:
        """Returns None if its player or its channel has an open game of that kind."""
        created = await self.services.db.write(self._create, table)
        return self.keep_new(created) if created else None

    async def rematch(self, game_id: int, host: Person) -> tuple[LoadedTable, bool]:
        """Returns the open game that follows this one, and whether it is new.

        If a live rematch finds another table open in its channel, that table is returned instead.
        The players are copied inside the transaction, so nobody is copied after being forgotten.
        """

        async def follow(writer: Connection) -> tuple[int, Table | None]:
            latest_id = await rematches.latest(writer, game_id)
            stored = await games.load(writer, latest_id)
            if stored is None:
                raise Refused(Problem.NO_SUCH_GAME)
            if not stored[0].ending:
                return latest_id, None
            lobby = rematch(stored[0], host)
            if created := await self._create(writer, lobby):
                await rematches.save(writer, latest_id, created.id)
                return latest_id, created
            return await find.live_table(writer, lobby.channel_id) or latest_id, None

        latest_id, created = await self.services.db.write(follow)
        if created is None:
            return await self.get(latest_id), False
        if earlier := self._loaded.get(latest_id):
            self._earlier[created.id] = earlier
        self.tell_earlier_game(created)
        return self.keep_new(created), True

    def tell_earlier_game(self, table: Table) -> None:
        """If the table is a rematch, the hands of the game before it show whether it is open."""
        if earlier := self._earlier.get(table.id):
            hosts = [Seat(seat.user_id, seat.name) for seat in table.seats if seat.host]
            earlier.set_rematch_by(hosts[0] if table.phase is Phase.LOBBY else None)

    async def renew_scores(self, guild_id: int, winner_id: int) -> None:
        """A lobby or a challenge shows the score between its people, which a win has changed."""
        with suppress(Refused, Unavailable):
            for game_id in await self.services.db.look_up(find.undealt_with, guild_id, winner_id):
                await (await self.get(game_id)).renew_scores()

    async def peek(self, game_id: int) -> Table:
        """The table as it stands, with the deadline to show, without bringing it into memory."""
        with suppress(Damaged):
            if stored := await self.services.db.report(games.load, game_id):
                table, now = after_any_outage(stored[0], self.services), self.services.now().wall
                return replace(table, deadline=shown_deadline(table, stored[1].told, now))
        return (await self.get(game_id)).table  # Loading sets it aside, or says that it is gone.

    async def _create(self, writer: Connection, table: Table) -> Table | None:
        return await store.create(writer, with_deadline(None, played_on(table, self.services)))

    def keep_new(self, created: Table) -> LoadedTable:
        """Takes in a table that has just been stored for the first time."""
        return self._keep(LoadedTable(self, created, Posts()))

    async def _load(self, row_id: int) -> LoadedTable:
        db = self.services.db
        try:
            stored = await db.look_up(games.load, row_id)
        except Damaged:
            stored = await db.write(self._set_aside_if_damaged, row_id)
        if stored is None:
            raise Refused(Problem.NO_SUCH_GAME)
        loaded = LoadedTable(self, *stored)
        if loaded.over and (offer := await db.look_up(rematches.offer, row_id)):
            loaded.rematch_by, self._earlier[offer.game_id] = offer.host, loaded
        return loaded

    async def _set_aside_if_damaged(
        self, writer: Connection, game_id: int
    ) -> tuple[Table, Posts] | None:
        """Reads the game again first, because a read outside a transaction can be torn."""
        try:
            return await games.load(writer, game_id)
        except Damaged as error:
            log.error("Game %d cannot be replayed (%s) and is set aside", game_id, error)
            await games.set_aside(writer, game_id, self.services.now().wall)
            return await games.load(writer, game_id)


def played_on(table: Table, services: Services) -> Table:
    """The table as it is to be stored: with the computers' replies, and the time."""
    return replace(
        play_on(table, services.luck, services.auto_players), active_at=services.now().wall
    )


def after_any_outage(table: Table, services: Services) -> Table:
    ended_at = services.uptime.outage_ended_at(table.guild_id)
    return deadlines.after_outage(presence.after_outage(table, ended_at), ended_at)
