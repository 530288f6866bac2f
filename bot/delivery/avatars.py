"""People's avatars, for the pictures. They are kept in memory only, and nothing waits for one."""

import asyncio
from collections import OrderedDict
from contextlib import suppress

import discord

from bot.art.portraits import AVATAR_SIZE, avatar_from
from bot.delivery.requests import FAILURES, request_timeout
from bot.tasks import Tasks

_MOST_KEPT = 2000  # Each takes about 5 KB.
_MOST_AT_ONCE = 4  # Past so many downloads, a person's next press tries again.


class Avatars:
    def __init__(self, tasks: Tasks) -> None:
        self.by_user: dict[int, bytes] = {}
        self._tasks = tasks
        # By user id, the avatar that was last asked for. Those who pressed longest ago come first.
        self._asked_for: OrderedDict[int, str] = OrderedDict()
        self._downloads = 0

    def note(self, user: discord.User | discord.Member) -> None:
        """Starts to fetch the person's avatar if it is new. One that fails is not tried again."""
        if user.avatar is None:
            self.forget(user.id)
        elif self._asked_for.get(user.id) == user.avatar.key:
            self._asked_for.move_to_end(user.id)
        elif self._downloads < _MOST_AT_ONCE:
            self.forget(user.id)
            self._asked_for[user.id] = user.avatar.key
            if len(self._asked_for) > _MOST_KEPT:
                self.forget(next(iter(self._asked_for)))
            self._downloads += 1
            self._tasks.start(self._fetch(user.id, user.avatar), "fetching an avatar")

    def forget(self, user_id: int) -> None:
        self._asked_for.pop(user_id, None)
        self.by_user.pop(user_id, None)

    async def _fetch(self, user_id: int, asset: discord.Asset) -> None:
        try:
            with suppress(*FAILURES):
                async with request_timeout():
                    download = await asset.replace(size=AVATAR_SIZE, format="png").read()
                avatar = await asyncio.to_thread(avatar_from, download)
                if avatar and self._asked_for.get(user_id) == asset.key:
                    self.by_user[user_id] = avatar
        finally:
            self._downloads -= 1
