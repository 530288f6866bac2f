"""Attaches a screen's picture, or leaves it out. No picture keeps a screen from being shown."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import TypeVar

import discord

from bot import metrics
from bot.art.scenes import jpeg
from bot.delivery.avatars import Avatars
from bot.screens.kit.layout import Screen

log = logging.getLogger(__name__)

Sent = TypeVar("Sent")

_REST_SECONDS = 10 * 60
_REFUSING_CHANNELS = 3  # Within the time of a rest.
_SLOW_SECONDS, _SLOW_ANSWERS, _OF_THE_LAST = 1, 5, 20
_MOST_A_SECOND = 40
_MOST_BEYOND_THAT = 200  # So many take about a second to draw and send, and every press waits.

_FORBIDDEN = 403
_MAY_BE_THE_PICTURE = (400, _FORBIDDEN, 413)  # HTTP statuses.


class Pictures:
    """All pictures rest for a while when they are refused, slow, or too many for the processor."""

    def __init__(self, avatars: Avatars, *, are_on: bool) -> None:
        self.avatars = avatars
        self._are_on = are_on
        self._rests_until = 0.0
        self._forbidden: set[int] = set()  # The channels in which the bot lacks Attach Files.
        self._refused_at: dict[int, float] = {}  # By channel id.
        self._were_slow: deque[bool] = deque(maxlen=_OF_THE_LAST)
        self._caught_up_at = 0.0  # When all so far would have gone out, at the highest rate.

    @property
    def are_resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def are_allowed_in(self, channel_id: int) -> bool:
        return channel_id not in self._forbidden

    def note(self, interaction: discord.Interaction) -> None:
        """Learns the channel's permission and the person's avatar."""
        if interaction.app_permissions.attach_files or not interaction.guild_id:
            self._forbidden.discard(interaction.channel_id or 0)
        else:
            self._forbidden.add(interaction.channel_id or 0)
        if self._are_on and not self.are_resting:
            self.avatars.note(interaction.user)

    async def send(
        self,
        screen: Screen,
        channel_id: int,
        request: Callable[[Screen], Awaitable[Sent]],
        *,
        is_answer: bool = False,
    ) -> Sent:
        """Makes the request with the picture if it may, and again without if that is refused.

        Only an interaction's first answer is timed, since other requests also wait for rate limits.
        """
        if screen.picture is None or not self._are_on:
            return await request(screen)
        if not self._may_attach(channel_id):
            metrics.PICTURES.labels("left_out").inc()
            return await request(screen.with_picture(None))
        pictured = screen.with_picture(jpeg(screen.picture.scene, self.avatars.by_user))
        started = time.monotonic()
        try:
            sent = await request(pictured)
        except discord.HTTPException as error:
            if error.status not in _MAY_BE_THE_PICTURE:
                raise
            sent = await request(screen.with_picture(None))
            self._note_refusal(channel_id, error.status)  # Only now is the picture to blame.
            return sent
        finally:
            if is_answer:
                self._note_answer(time.monotonic() - started)
        metrics.PICTURES.labels("sent").inc()
        return sent

    def _may_attach(self, channel_id: int) -> bool:
        was_refused = channel_id in self._refused_at and _is_recent(self._refused_at[channel_id])
        if self.are_resting or was_refused or channel_id in self._forbidden:
            return False
        now = perf_counter()  # In the demo, the other clocks stand still between presses.
        self._caught_up_at = max(self._caught_up_at, now) + 1 / _MOST_A_SECOND
        if (self._caught_up_at - now) * _MOST_A_SECOND > _MOST_BEYOND_THAT:
            self._rest(f"more than {_MOST_A_SECOND} a second were asked for")
        return True

    def _note_refusal(self, channel_id: int, status: int) -> None:
        metrics.PICTURES.labels("refused").inc()
        if status == _FORBIDDEN:
            self._forbidden.add(channel_id)
            return
        self._refused_at = {n: at for n, at in self._refused_at.items() if _is_recent(at)}
        self._refused_at[channel_id] = time.monotonic()
        if len(self._refused_at) >= _REFUSING_CHANNELS:
            self._rest("Discord refused them in several channels")

    def _note_answer(self, seconds: float) -> None:
        self._were_slow.append(seconds > _SLOW_SECONDS)
        if sum(self._were_slow) >= _SLOW_ANSWERS:
            self._rest("answers with them were slow")

    def _rest(self, because: str) -> None:
        if not self.are_resting:
            log.warning("Pictures rest for %d minutes, because %s", _REST_SECONDS // 60, because)
            metrics.PICTURE_RESTS.inc()
            self._rests_until = time.monotonic() + _REST_SECONDS
        self._were_slow.clear()


def _is_recent(moment: float) -> bool:
    return time.monotonic() - moment < _REST_SECONDS
