"""Keeps one copy of each game in memory, and loads those that come due."""

import asyncio
import logging
from abc import abstractmethod
from math import inf
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bot.tables.loaded import Loaded, Services
from bot.tasks import Job
from db.connection import Unavailable
from db.play import due
from db.play.ids import Rows
from engine.table.refusal import Refused

log = logging.getLogger(__name__)

Game = TypeVar("Game", bound=Loaded[Any, Any])

_LONGEST_SLEEP_SECONDS = 3600  # The wall clock can be set meanwhile.
_BETWEEN_BOARDS_SECONDS = 0.1  # This leaves most of the channel requests to live tables.


class Runner(Job, Generic[Game]):
    """The bot has two runners: one for all tables, and one for all tournaments."""

    def __init__(self, services: Services, rows: Rows) -> None:
        super().__init__(f"loading the {rows} that are due")
        self.services = services
        self._rows = rows
        # `_held` keeps games alive. One that has been let go stays in `_loaded` only while a press
        # or a redraw refers to it, so there are never two copies of a game.
        self._held: dict[int, Game] = {}
        self._loaded: WeakValueDictionary[int, Game] = WeakValueDictionary()
        self._loading = asyncio.Lock()
        self._next_run_at = inf
        services.uptime.subscribe(self._on_outage_or_its_end)

    @abstractmethod
    async def _load(self, row_id: int) -> Game:
        """Raises `Refused` if there is no such game."""

    async def get(self, row_id: int) -> Game:
        if loaded := self._held.get(row_id):
            return loaded
        async with self._loading:
            return self._keep(self._loaded.get(row_id) or await self._load(row_id))

    async def wake(self, row_id: int) -> None:
        """Loads a game, which sets its timer and redraws its board, unless it is in memory.

        A game that cannot be loaded is only logged, so that it does not keep others from waking.
        """
        if row_id in self._held:
            return
        try:
            if (await self.get(row_id)).posts.board_id:
                await asyncio.sleep(_BETWEEN_BOARDS_SECONDS)
        except Refused:
            pass  # It has been deleted since it was listed.
        except Unavailable:
            raise
        except Exception:
            log.exception("Row %d of the %s cannot be loaded", row_id, self._rows)

    def in_memory(self) -> list[Game]:
        return list(self._loaded.values())

    def hold(self, loaded: Game) -> None:
        self._held[loaded.id] = loaded

    def let_go(self, loaded: Game, due_at: float | None) -> None:
        self._held.pop(loaded.id, None)
        if due_at is not None and due_at < self._next_run_at:
            self.start()

    async def close(self) -> None:
        """Close `services.tasks` first, so that no timer is set again."""
        await super().close()
        for loaded in self._held.values():
            loaded.stop_timer()

    def _keep(self, loaded: Game) -> Game:
        loaded = self._loaded.setdefault(loaded.id, loaded)
        if loaded.id not in self._held:
            loaded.refresh()
        return loaded

    def _on_outage_or_its_end(self) -> None:
        for loaded in list(self._held.values()):
            loaded.refresh()
        self.start()

    async def _run(self) -> None:
        db, now = self.services.db, self.services.now().wall
        self._next_run_at = inf
        try:
            for row_id, guild_id in await db.report(due.up_to, self._rows, now):
                if self.services.uptime.can_play_in(guild_id):
                    await self.wake(row_id)
            next_due = await db.look_up(due.first_after, self._rows, now)
            self._next_run_at = next_due or inf
        except Unavailable as error:
            log.warning("The %s that are due wait for the database: %s", self._rows, error)
        finally:
            self._next_run_at = min(self._next_run_at, now + _LONGEST_SLEEP_SECONDS)
            self._schedule(self._next_run_at - self.services.now().wall)
