"""A table in memory."""

import asyncio
from dataclasses import dataclass, field

from db.play.games import Posts
from engine.table.clock import Clock
from engine.table.model import Table


@dataclass(eq=False, slots=True, weakref_slot=True)
class LoadedTable:
    """Only `Tables` replaces these fields, except `posts`, which belongs to bot/delivery."""

    table: Table  # always what is on disk
    clock: Clock
    posts: Posts
    pressed_at: float = 0  # by a player, on the wall clock; not every press is stored
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    timer: asyncio.TimerHandle | None = None
