"""The tournaments in memory: a lock, a commit and one timer for each.

Whatever is due follows from what is stored. So `_advance` can be called at any time, and after a
kill a tournament goes on as soon as it is loaded.
"""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from typing import Protocol
from weakref import WeakValueDictionary

from bot.tables import store
from bot.tables.loaded import LoadedTable
from bot.tables.problems import Problem
from bot.tables.tables import Tables
from bot.tasks import Tasks
from db.connection import Unavailable
from db.play import tournaments
from db.play.tournaments import Posts
from engine.table.actions import CallOff
from engine.table.model import Ending, Table
from engine.table.refusal import Refused
from engine.tournament.model import BREAK_SECONDS, SIGN_UP_SECONDS, Stage, Tournament
from engine.tournament.rounds import close_round, deal_round
from engine.tournament.step import Action, Cancel, step

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


@dataclass(eq=False, slots=True, weakref_slot=True)
class LoadedTournament:
    """Only `Tournaments` replaces these fields, except `posts`, which belongs to bot/delivery."""

    tournament: Tournament  # always what is on disk
    tables: list[LoadedTable]  # of its latest round
    posts: Posts
    next_round_at: float | None = None  # on the wall clock, during a break
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    timer: asyncio.TimerHandle | None = None

    def table_of(self, user_id: int) -> LoadedTable | None:
        """Where the person is in the middle of a deal."""
        playing = (loaded for loaded in self.tables if not loaded.table.ending)
        return next((t for t in playing if t.table.seat_of(user_id) is not None), None)


class Listener(Protocol):
    def tournament_changed(self, loaded: LoadedTournament) -> None:
        """The tournament is new in memory or has changed, or one of its tables has closed."""


class Tournaments:
    listener: Listener

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._db = tables.db
        self._active: dict[int, LoadedTournament] = {}  # see the same two in `Tables`
        self._loaded: WeakValueDictionary[int, LoadedTournament] = WeakValueDictionary()
        self._loading = asyncio.Lock()
        self._tasks = Tasks()

    async def create(self, tournament: Tournament) -> int | None:
        """The new id, or None if the channel has an open tournament."""
        return await store.create_tournament(self._db, tournament, self._now())

    async def get(self, tournament_id: int) -> LoadedTournament:
        async with self._loading:
            if known := self._loaded.get(tournament_id):
                return known
            stored = await self._db.look_up(tournaments.load, tournament_id)
            if stored is None:
                raise Refused(Problem.NO_SUCH_GAME)
            tournament, posts = stored
            loaded = LoadedTournament(tournament, await self._tables_of(tournament), posts)
            self._loaded[tournament_id] = loaded
        self._changed(loaded)
        self._advance_soon(loaded)
        return loaded

    async def act(self, loaded: LoadedTournament, action: Action) -> None:
        """Raises `Refused` or `Unavailable` with the tournament unchanged.

        Like `Tables.act`, it may be cancelled only when the bot stops.
        """
        async with loaded.lock:
            await self._commit(loaded, step(loaded.tournament, action, self._tables.luck))
        await self._advance(loaded)

    def table_closed(self, table: Table) -> None:
        if table.tournament and (loaded := self._loaded.get(table.tournament.id)):
            self.listener.tournament_changed(loaded)
            self._advance_soon(loaded)

    async def close(self) -> None:
        await self._tasks.close()
        for loaded in self._active.values():
            self._cancel_timer(loaded)

    def _advance_soon(self, loaded: LoadedTournament, *, timer_fired: bool = False) -> None:
        name = f"tournament {loaded.tournament.id}"
        self._tasks.start(self._advance(loaded, timer_fired=timer_fired), name)

    async def _advance(self, loaded: LoadedTournament, *, timer_fired: bool = False) -> None:
        """Does whatever is due. If that fails it tries again later."""
        async with loaded.lock:
            try:
                await self._do_what_is_due(loaded, timer_fired)
            except Exception as error:
                self._set_timer(loaded, _RETRY_SECONDS)
                if not isinstance(error, Unavailable):
                    raise
                log.warning("Tournament %d waits for the database: %s", loaded.tournament.id, error)

    async def _do_what_is_due(self, loaded: LoadedTournament, timer_fired: bool) -> None:
        tournament, luck = loaded.tournament, self._tables.luck
        if tournament.over:
            for table in loaded.tables:
                await self._tables.act(table, CallOff(Ending.CANCELLED))
        elif tournament.stage is Stage.PLAYING:
            await self._commit(loaded, close_round(tournament, [t.table for t in loaded.tables]))
        elif tournament.stage is Stage.BREAK and (timer_fired or not tournament.round):
            await self._commit(loaded, *deal_round(tournament, luck))
        elif tournament.stage is Stage.SIGN_UP and timer_fired:
            if self._tables.can_play_in(tournament.guild_id):
                await self._commit(loaded, step(tournament, Cancel(), luck))
            else:
                self._set_timer(loaded, SIGN_UP_SECONDS)

    async def _commit(
        self, loaded: LoadedTournament, new: Tournament, dealt: list[Table] | None = None
    ) -> None:
        if new is loaded.tournament:
            return
        now = self._now()
        dealt = [replace(table, active_at=now) for table in dealt or ()]
        stored = await store.change_tournament(self._db, loaded.tournament, new, dealt, now)
        loaded.tournament = new
        loaded.tables = [self._tables.keep(table) for table in stored] or loaded.tables
        self._changed(loaded)

    async def _tables_of(self, tournament: Tournament) -> list[LoadedTable]:
        """Without any that was set aside, whose players count as having missed the round."""
        game_ids = await self._db.look_up(tournaments.games_of_round, tournament)
        tables = [await self._tables.get(game_id) for game_id in game_ids]
        return [loaded for loaded in tables if loaded.table.log]

    def _changed(self, loaded: LoadedTournament) -> None:
        tournament = loaded.tournament
        if tournament.stage is Stage.SIGN_UP:
            self._set_timer(loaded, SIGN_UP_SECONDS)
        elif tournament.stage is not Stage.BREAK:
            self._cancel_timer(loaded)
            loaded.next_round_at = None
        elif loaded.next_round_at is None:
            self._set_timer(loaded, BREAK_SECONDS)
            loaded.next_round_at = self._now() + BREAK_SECONDS
        if tournament.over:
            self._active.pop(tournament.id, None)
        else:
            self._active[tournament.id] = loaded
        self.listener.tournament_changed(loaded)

    def _set_timer(self, loaded: LoadedTournament, seconds: float) -> None:
        self._cancel_timer(loaded)
        loaded.timer = asyncio.get_running_loop().call_later(
            seconds, lambda: self._advance_soon(loaded, timer_fired=True)
        )

    def _cancel_timer(self, loaded: LoadedTournament) -> None:
        if loaded.timer:
            loaded.timer.cancel()

    def _now(self) -> float:
        return self._tables.now().wall
