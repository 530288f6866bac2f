"""Whether people can play at this moment, and when they last could not for long.

Play in a server needs the database, the server's shard, and Discord to have that server up.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from bot.tasks import Job
from db import uptime
from db.connection import Unavailable
from db.database import Database
from db.uptime import Stamp
from engine.table.clock import Instant

log = logging.getLogger(__name__)

OUTAGE_SECONDS = 5 * 60  # A shorter break only starts the clocks again.
_STAMP_SECONDS = 60
_RETRY_SECONDS = 10
_SIGN_OF_LIFE_SECONDS = 1  # One sign of life serves all the games of its shard for so long.


class Part(NamedTuple):
    """Something that can be down. The `answers` of a connected shard are down if none come."""

    kind: Literal["database", "shard", "answers", "server"]
    id: int = 0


DATABASE = Part("database")


class Shards(Protocol):
    def carrying(self, guild_id: int | None) -> Sequence[int]:
        """The shards on which a press from that server can arrive. For None, all shards."""

    async def answers(self, shard: int) -> bool:
        """Makes a round trip to Discord."""


class Uptime(Job):
    """No event says that the database or a silent shard is back, so this job polls them."""

    def __init__(
        self, db: Database, now: Callable[[], Instant], shards: Shards, stamp: Stamp
    ) -> None:
        """`stamp` is what the last run left."""
        super().__init__("watching for outages")
        self._db = db
        self._now = now
        self._shards = shards
        self._stamp = stamp
        self._connected_once: set[int] = set()
        self._down_since: dict[Part, float] = {}
        self._outage_ended_at: dict[Part, float] = {DATABASE: stamp.outage_ended_at}
        self._signs_of_life: dict[int, tuple[float, asyncio.Task[bool]]] = {}
        self._running_at: float | None = None
        self._subscribers: list[Callable[[], None]] = []

    def subscribe(self, on_change: Callable[[], None]) -> None:
        self._subscribers.append(on_change)

    def can_play_in(self, guild_id: int) -> bool:
        return all(self._since(part) is None for part in self._parts_of(guild_id))

    def outage_ended_at(self, guild_id: int) -> float:
        """The wall time at which the server's latest long outage ended, or 0 if it had none."""
        return max(self._outage_ended_at.get(part, 0) for part in self._parts_of(guild_id))

    @property
    def latest_outage_ended_at(self) -> float:
        """As `outage_ended_at`, for an outage in any server."""
        return max(self._outage_ended_at.values())

    def is_up(self, shard: int) -> bool:
        return self._since(Part("shard", shard)) is self._since(Part("answers", shard)) is None

    def went_down(self, part: Part) -> None:
        if self._since(part) is None:
            self._down_since[part] = self._now().wall
            if part.kind in ("database", "answers"):
                self._schedule(_RETRY_SECONDS)
            self._tell_subscribers()

    def came_up(self, part: Part) -> None:
        since, now = self._since(part), self._now().wall
        if since is None:
            return
        self._down_since.pop(part, None)
        if part.kind == "shard":
            self._connected_once.add(part.id)
        if part == DATABASE:
            log.info("The database takes writes again")
        if now - since > OUTAGE_SECONDS:
            self._outage_ended_at[part] = now
            self.start()  # Stamp now, or a kill would make the next start count this outage again.
        self._tell_subscribers()

    async def ask_for_sign_of_life(self, guild_id: int) -> None:
        """Call it before a timeout. If Discord does not answer, the server's clocks stop."""
        self._notice_a_pause()
        shards = self._shards.carrying(guild_id)
        await asyncio.gather(*(self._try(Part("answers", shard)) for shard in shards))

    async def stamp_every_minute(self) -> None:
        """The stamps tell how long play was impossible after a kill or a pause of the process."""
        while True:
            self._notice_a_pause()
            self._running_at = self._now().wall
            await self.save_stamp()
            await asyncio.sleep(_STAMP_SECONDS)

    async def save_stamp(self) -> None:
        """A stamp that fails to be written only makes the next outage seem longer than it was."""
        if DATABASE in self._down_since:
            return  # The write would only wait for the lock, even while the bot is stopping.
        down = (self._since(part) for part in self._parts_of(None))
        playable_at = min([self._now().wall, *(since for since in down if since is not None)])
        with suppress(Unavailable):
            stamp = Stamp(playable_at, self.latest_outage_ended_at)
            await self._db.write_one(uptime.save, stamp)

    async def _run(self) -> None:
        for part in [part for part in self._down_since if part.kind in ("database", "answers")]:
            if not await self._try(part):
                self._schedule(_RETRY_SECONDS)
        if DATABASE not in self._down_since:
            await self.save_stamp()

    async def _try(self, part: Part) -> bool:
        works = await (self._db.takes_writes() if part == DATABASE else self._answers(part.id))
        if works:
            self.came_up(part)
        elif self._since(part) is None:
            log.warning("Discord does not answer on shard %d, so its clocks are stopped", part.id)
            self.went_down(part)
        return works

    async def _answers(self, shard: int) -> bool:
        now = self._now().monotonic
        asked_at, asking = self._signs_of_life.get(shard, (0, None))
        if asking is None or (asking.done() and now - asked_at > _SIGN_OF_LIFE_SECONDS):
            asking = asyncio.create_task(self._shards.answers(shard))
            self._signs_of_life[shard] = now, asking
        return await asking

    def _notice_a_pause(self) -> None:
        """A sleeping machine stops every game, just as the database does when it is down."""
        now = self._now().wall
        if self._running_at and now - self._running_at > OUTAGE_SECONDS:
            self._running_at = self._outage_ended_at[DATABASE] = now
            self._tell_subscribers()

    def _parts_of(self, guild_id: int | None) -> list[Part]:
        parts = [DATABASE, Part("server", guild_id or 0)]
        for shard in self._shards.carrying(guild_id):
            parts += Part("shard", shard), Part("answers", shard)
        return parts

    def _since(self, part: Part) -> float | None:
        """When it went down, or None if it is up."""
        if part.kind == "shard" and part.id not in self._connected_once:
            return self._stamp.playable_at
        return self._down_since.get(part)

    def _tell_subscribers(self) -> None:
        for on_change in self._subscribers:
            on_change()
