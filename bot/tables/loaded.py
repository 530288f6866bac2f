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

# How long a game that is only waiting stays in memory. Its hands can be redrawn for 15 minutes.
_AFTER_A_PRESS_SECONDS = 15 * 60
_UNPRESSED_SECONDS = 60
_RETRY_SECONDS = 10
_EARLY_SECONDS = 0.01  # A timer may fire this much too soon.


@dataclass(frozen=True, slots=True)
class Services:
    """What every game in memory needs."""

    db: Database
    now: Callable[[], Instant]
    luck: Luck
    uptime: Uptime
    tasks: Tasks = field(default_factory=Tasks)
    # The user ids of those who have a lone card played for them. Every slow move asks.
    auto_players: set[int] = field(default_factory=set)


class Keeper(Protocol):
    """The runner, as its games see it."""

    services: Services

    def hold(self, loaded: Any) -> None: ...
    def let_go(self, loaded: Any, due_at: float | None) -> None: ...


class Due(NamedTuple, Generic[Action]):
    at: float  # On the monotonic clock.
    action: Action
    is_timeout: bool = False  # A timeout is applied only after checking that Discord is reachable.


class Opening(NamedTuple):
    """A live table or a tournament that other people can still come to."""

    host: str  # Empty for a tournament.
    user_ids: list[int]  # Those who are in it already.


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
        self._redrawn_for: float | None = None  # The latest `redraw_at` that has been acted on.
        self._saved_posts: Posts | None = messages

    @abstractmethod
    def step(self, action: Action) -> tuple[Change | None, Answer | None]:
        """Returns what to store and what to answer, or raises `Refused`. It changes nothing."""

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
        """Sets the timer and asks for a redraw, after loading and when an outage begins or ends."""

    @abstractmethod
    def release_messages(self) -> bool:
        """Drops the game's hands and board. Returns False if any is still being drawn."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def place_id(self) -> int:
        """The id of the server or the chat that the game belongs to."""
        return self.guild_id

    @property
    def opening(self) -> Opening | None:
        return None

    @property
    def was_withdrawn(self) -> bool:
        """Whether it closed before anything was dealt."""
        return False

    @property
    def can_rest(self) -> bool:
        """Whether it may leave memory until `due_at`."""
        return self.over

    @property
    def due_at(self) -> float | None:
        """For a game that can rest, the wall time of its next action."""
        return None

    @property
    def redraw_at(self) -> float | None:
        """The wall time at which the board has to be drawn even if the game has not changed."""
        failures = self.posts.told.failures
        return failures.retry_at if failures and not failures.are_final else None

    @property
    def can_play(self) -> bool:
        return self.services.uptime.can_play_in(self.guild_id)

    def is_one_statement(self, change: Change) -> bool:
        """Whether `save` needs no transaction around it."""
        return False

    def after_fault(self) -> None:
        """A fault of ours has kept an action from being done."""

    async def before_timeout(self) -> None:
        """Runs outside the lock, before anyone is charged for not pressing."""
        await self.services.uptime.ask_for_sign_of_life(self.guild_id)

    async def act(self, action: Action) -> Answer | None:
        """Raises `Refused`, `Unavailable` or `ActionFailed` with the action not done.

        Cancel it only when the bot stops: the change may then be stored but not made in memory.
        """
        async with self.lock:
            return await self._apply(action)

    async def act_unless_over(self, action: Action) -> None:
        """For the bot's own reasons to close a game, which may have just ended in another way."""
        async with self.lock:
            if not self.over:
                await self._apply(action)

    async def catch_up(self) -> None:
        """Does now whatever is overdue, except a timeout, so that an answer can show it."""
        async with self.lock:
            if (overdue := self._overdue()) and not overdue.is_timeout:
                await self._apply(overdue.action)

    async def remember(self, **changes: Any) -> None:
        """Changes `posts`. If the write fails, it is made up for before the game leaves memory."""
        told, self.posts = self.posts.told, replace(self.posts, **changes)
        if self.posts.told != told:
            self.reschedule()
        try:
            await self._save_posts()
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
        if (seconds := self._seconds_until_redraw()) is not None:
            times.append(self.now().monotonic + seconds + _EARLY_SECONDS)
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
        with _watched(self.services, [self]):
            change, answer = self.step(action)
            if change:
                write = db.write_one if self.is_one_statement(change) else db.write
                change = await write(self.save, change)
                self.services.uptime.came_up(DATABASE)
        self.accept(action, change)
        return answer

    def _on_timer(self) -> None:
        self.services.tasks.start(self._time_is_up(), f"the timer of {self}")

    async def _time_is_up(self) -> None:
        if (overdue := self._overdue()) and overdue.is_timeout:
            await self.before_timeout()
        try:
            async with self.lock:
                if overdue := self._overdue():  # A press or an outage may have come first.
                    await self._apply(overdue.action)
                elif self._seconds_until_redraw() == 0:
                    self._redrawn_for = self.redraw_at
                    self.refresh()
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
        wakes_at = min((at for at in (self.due_at, self.redraw_at) if at is not None), default=None)
        await self._save_posts()
        await self.services.db.write_one(due.save, self.rows, self.id, wakes_at)
        self.stop_timer()
        self._keeper.let_go(self, wakes_at)

    async def _save_posts(self) -> None:
        if (latest := self.posts) != self._saved_posts:
            self._saved_posts = None
            await self.services.db.write_one(posts.save, self.rows, self.id, latest)
            self._saved_posts = latest

    def _seconds_until_redraw(self) -> float | None:
        """None if no redraw is to come, or the board has already been asked for that one."""
        at = self.redraw_at
        return None if at is None or at == self._redrawn_for else max(at - self.now().wall, 0)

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

    If an action has an answer, such as a question, nothing is done and the answer is returned.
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
        with _watched(services, games):
            steps = [loaded.step(action) for loaded, action in acts]
            if answers := [answer for _, answer in steps if answer]:
                return answers[0]
            saved = await services.db.write(save, [change for change, _ in steps])
        for (loaded, action), change in zip(acts, saved, strict=True):
            loaded.accept(action, change)
    return None


@contextmanager
def _watched(services: Services, games: Sequence[Loaded[Any, Any]]) -> Iterator[None]:
    """Stops the clocks after a write that failed, and restarts them after a fault of ours."""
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
