"""Limits for each person on the things that are costly for everyone else."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.screens.kit.markup import time_of_day
from bot.tables.problems import Problem
from engine.table.refusal import Refused

_BETWEEN_THREADS_SECONDS = 60


class ThreadLimit:
    """One new thread a minute, because Discord rations a server's threads."""

    def __init__(self) -> None:
        self._next_at: dict[int, int] = {}  # by user id, on the wall clock

    @contextmanager
    def opening(self, user_id: int, now: int) -> Iterator[None]:
        """If the block fails there is no thread, so the person need not wait."""
        self._next_at = {user: at for user, at in self._next_at.items() if at > now}
        if user_id in self._next_at:
            raise Refused(Problem.THREAD_TOO_SOON, time=time_of_day(self._next_at[user_id]))
        self._next_at[user_id] = now + _BETWEEN_THREADS_SECONDS
        try:
            yield
        except Exception:
            self._next_at.pop(user_id, None)
            raise


class ReviewLimit:
    """One review at a time, because each takes the processor for as long as dozens of presses."""

    def __init__(self) -> None:
        self._user_ids: set[int] = set()

    @contextmanager
    def drawing(self, user_id: int) -> Iterator[None]:
        if user_id in self._user_ids:
            raise Refused(Problem.REVIEW_UNDER_WAY)
        self._user_ids.add(user_id)
        try:
            yield
        finally:
            self._user_ids.remove(user_id)
