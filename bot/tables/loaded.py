"""A table or a tournament in memory: its lock, its commit and its one timer.

An action is applied under the lock and committed. Only then does memory change. Nothing waits for
Discord while it holds the lock.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from bot.tables.problems import ActionFailed
from bot.tables.uptime import DATABASE, Uptime
from bot.tasks import Tasks
from db.connection import Connection, Unavailable
from db.database import Database
from db.play import due, posts
from db.play.ids import Rows
from db.play.posts import Posts
from engine.table.clock import Instant
from engine.table.luck import Luck
from engine.table.refusal import Refused
from engine.table.step import Answer

log = logging.getLogger(__name__)

Action = TypeVar("Action")
Change = TypeVar("Change")
Write = Callable[[Connection], Awaitable[object]]

_AFTER_A_PRESS_SECONDS = 15 * 60  # in memory; by then Discord lets no hand of it be redrawn
_UNPRESSED_SECONDS = 60  # likewise, for a game that was loaded only because it was due
_RETRY_SECONDS = 10
_EARLY_SECONDS = 0.01  # by which a timer may fire too soon


@dataclass(frozen=True, slots=True)
class Services:
    """What every game in memory needs."""

    db: Database
    now: Callable[[], Instant]
    luck: Luck
    uptime: Uptime
    tasks: Tasks = field(default_factory=Tasks)


class Keeper(Protocol):
    """The runner, as its games see it."""

    services: Services

    def hold(self, loaded: Any) -> None: ...
    def let_go(self, loaded: Any, due_at: float | None) -> None: ...


class Due(NamedTuple, Generic[Action]):
    at: float  # on the monotonic clock
    action: Action
    charges: bool = False  # somebody for not pressing, so it needs a sign that they could have


class Loaded(ABC, Generic[Action, Change]):
    """A subclass gives a pure `step`, what is `due` when, and how to `save`."""

    rows: ClassVar[Rows]

    def __init__(self, keeper: Keeper, row_id: int, guild_id: int, messages: Posts) -> None:
        self.id = row_id
        self.guild_id = guild_id
        self.posts = messages
        self.services = keeper.services
        self.now = keeper.services.now
        self.lock = asyncio.Lock()
        self._keeper = keeper
        self._timer: asyncio.Handle | None = None
        self._rests_at = self.now().monotonic + _UNPRESSED_SECONDS

    @abstractmethod
    def step(self, action: Action) -> tuple[Change | None, Answer | None]:
        """What there is to store, and what to answer. It changes nothing."""

    @abstractmethod
    async def save(self, writer: Connection, change: Change) -> Change:
        """Returns the change with whatever storing fills in. It may raise `Refused`."""

    @abstractmethod
    def accept(self, action: Action, saved: Change | None) -> None:
        """Brings memory up to date after a commit, or after an action that needed none."""

    @abstractmethod
    def due(self) -> Due[Action] | None:
        """What happens next if nobody presses."""

    @abstractmethod
    def refresh(self) -> None:
        """The game has come into memory, or an outage has begun or ended."""

    @abstractmethod
    def release_messages(self) -> bool:
        """Lets go of its hands and its board, unless they are still being drawn."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def can_rest(self) -> bool:
        """Whether it may leave memory until `due_at`."""
        return self.over

    @property
    def due_at(self) -> float | None:
        """On the wall clock, for a game that can rest."""
        return None

    @property
    def can_play(self) -> bool:
        return self.services.uptime.can_play_in(self.guild_id)

    def is_one_statement(self, change: Change) -> bool:
        """Whether `save` needs no transaction around it."""
        return False

    def after_fault(self) -> None:
        """A fault of ours has kept an action from being done."""

    async def act(self, action: Action) -> Answer | None:
        """Raises `Unavailable` or `ActionFailed` with nothing changed.

        Cancel it only when the bot stops: the change may then be stored but not made in memory.
        """
        async with self.lock:
            return await self._apply(action)

    async def catch_up(self) -> None:
        """Does now what is overdue and charges nobody, so that an answer can show it."""
        async with self.lock:
            if (overdue := self._overdue()) and not overdue.charges:
                await self._apply(overdue.action)

    async def remember(self, **changes: Any) -> None:
        """Changes `posts`. If the write fails, memory serves until a restart."""
        self.posts = replace(self.posts, **changes)
        try:
            await self.services.db.write_one(posts.save, self.rows, self.id, self.posts)
        except Unavailable as error:
            log.warning("The messages of %s are not saved: %s", self, error)

    def note_press(self) -> None:
        self._rests_at = self.now().monotonic + _AFTER_A_PRESS_SECONDS

    def reschedule(self, *, not_before: float = 0) -> None:
        """Keeps the game in memory, and sets its timer. Call it when `due` may have changed."""
        self.stop_timer()
        self._keeper.hold(self)
        times = [next_due.at] if (next_due := self.due()) else []
        times += [self._rests_at] * self.can_rest
        if times and not self.services.tasks.closed:
            delay = max(min(times) - self.now().monotonic, not_before)
            loop = asyncio.get_running_loop()
            start = partial(loop.call_later, delay) if delay > 0 else loop.call_soon
            self._timer = start(self._on_timer)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _apply(self, action: Action) -> Answer | None:
        """The caller holds the lock."""
        db = self.services.db
        try:
            with _watched(self.services, [self]):
                change, answer = self.step(action)
                if change:
                    write = db.write_one if self.is_one_statement(change) else db.write
                    change = await write(self.save, change)
                    self.services.uptime.came_up(DATABASE)
        except Refused as refused:
            return refused.refusal
        self.accept(action, change)
        return answer

    def _on_timer(self) -> None:
        self.services.tasks.start(self._time_is_up(), f"the timer of {self}")

    async def _time_is_up(self) -> None:
        if (overdue := self._overdue()) and overdue.charges:
            await self.services.uptime.ask_for_sign_of_life(self.guild_id)
        try:
            async with self.lock:
                if overdue := self._overdue():  # unless a press or an outage came first
                    await self._apply(overdue.action)
                elif self.can_rest and self._is_past(self._rests_at):
                    await self._rest()
                else:
                    self.reschedule()
        except Exception as error:
            self.reschedule(not_before=_RETRY_SECONDS)
            if not isinstance(error, Unavailable):
                raise
            log.warning("%s waits for the database: %s", str(self).capitalize(), error)

    async def _rest(self) -> None:
        if not self.release_messages():
            self.reschedule(not_before=_UNPRESSED_SECONDS)
            return
        await self.services.db.write_one(due.save, self.rows, self.id, self.due_at)
        self.stop_timer()
        self._keeper.let_go(self, self.due_at)

    def _overdue(self) -> Due[Action] | None:
        next_due = self.due()
        return next_due if next_due and self._is_past(next_due.at) else None

    def _is_past(self, moment: float) -> bool:
        return moment <= self.now().monotonic + _EARLY_SECONDS

    def __str__(self) -> str:
        return f"{self.rows.removesuffix('s')} {self.id}"


Act = tuple[Loaded[Any, Any], Any]  # a game, and an action for it


async def act_together(
    services: Services, acts: Sequence[Act], also: Write | None = None
) -> Answer | None:
    """Commits the actions and `also` in one transaction.

    If an action has an answer, or `also` raises `Refused`, nothing is done and that is returned.
    """

    async def save(writer: Connection, changes: list[Any]) -> list[Any]:
        pairs = zip(games, changes, strict=True)
        saved = [change and await loaded.save(writer, change) for loaded, change in pairs]
        if also:
            await also(writer)
        return saved

    games = [loaded for loaded, _ in acts]
    async with AsyncExitStack() as locks:
        # Always in one order, with tournaments first, so that no two callers wait for each other.
        for loaded in sorted(games, key=lambda loaded: (loaded.rows != "tournaments", loaded.id)):
            await locks.enter_async_context(loaded.lock)
        try:
            with _watched(services, games):
                steps = [loaded.step(action) for loaded, action in acts]
                if answers := [answer for _, answer in steps if answer]:
                    return answers[0]
                saved = await services.db.write(save, [change for change, _ in steps])
        except Refused as refused:
            return refused.refusal
        for (loaded, action), change in zip(acts, saved, strict=True):
            loaded.accept(action, change)
    return None


@contextmanager
def _watched(services: Services, games: Sequence[Loaded[Any, Any]]) -> Iterator[None]:
    """Sees to it that nobody pays for a refused write, or for a fault of ours."""
    try:
        yield
    except Refused:
        raise
    except Unavailable:
        services.uptime.went_down(DATABASE)
        raise
    except Exception as error:
        for loaded in games:
            loaded.after_fault()
        raise ActionFailed from error
