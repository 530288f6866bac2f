"""The two kinds of board: one is edited as play goes on, and one is posted for each announcement.

Discord cannot turn the first kind's layout into the second kind's plain text. So when a game goes
from one kind to the other, its announcement changes too, which brings a new message.
"""

from contextlib import suppress

import discord

from bot.delivery.channels import CHANNEL_DELETED, OutOfReach
from bot.delivery.public_message import Drawing, PublicMessage
from bot.delivery.requests import FAILURES, worth_retrying
from engine.table.announcements import Announcement, News

_MOVE_AFTER_SECONDS = 3600  # Discord rations the edits of an older message.


class EditedBoard:
    """The board of a lobby, a live game or a tournament. Only its result is announced anew."""

    def __init__(self, message: PublicMessage) -> None:
        self._message = message
        self._shown: int | None = None  # The fingerprint of what the message is known to show.
        self._goes_to_bottom = False
        self._may_post = True

    def refresh(self, *, at_bottom: bool) -> None:
        self._shown = None
        self._goes_to_bottom |= at_bottom

    async def redraw(self) -> None:
        message = self._message
        drawing = message.draw()
        if drawing.screen.fingerprint != self._shown or message.needs_posting(drawing):
            self._shown = None
            drawing = await self._show(drawing)
            # A request to move that came during an edit is met by the next redraw.
            self._shown = None if self._goes_to_bottom else drawing.screen.fingerprint
        drawing.on_shown()

    async def _show(self, drawing: Drawing) -> Drawing:
        message = self._message
        if not (message.needs_posting(drawing) or self._should_move()):
            return await message.edit(drawing) or await message.post(drawing)
        try:
            shown, self._may_post = await message.post(drawing), True
        except (OutOfReach, discord.HTTPException) as error:
            # Editing needs fewer permissions than posting, so it may still work.
            can_edit = _is_refusal(error) and _has_layout(message)
            if not (can_edit and (edited := await message.edit(drawing))):
                raise
            shown, self._may_post = edited, isinstance(error, OutOfReach)
        self._goes_to_bottom = False
        return shown

    def _should_move(self) -> bool:
        loaded = self._message.loaded
        is_old = age(loaded.posts.board_id or 0) > _MOVE_AFTER_SECONDS and not loaded.over
        return self._may_post and (self._goes_to_bottom or is_old)


class PostedBoard:
    """The message of a challenge or a slow game. Between announcements it is edited in silence.

    Its game often leaves memory, so what the message shows is stored.
    """

    def __init__(self, message: PublicMessage) -> None:
        self._message = message
        self._is_in_doubt = False

    def refresh(self, *, at_bottom: bool) -> None:
        self._is_in_doubt = True

    async def redraw(self) -> None:
        message = self._message
        drawing = message.draw()
        if message.needs_posting(drawing):
            await self._announce(drawing)
        elif self._is_in_doubt or not self._shows(drawing):
            self._is_in_doubt = False
            await self._note(await message.edit(drawing) or await message.post(drawing))

    async def _announce(self, drawing: Drawing) -> None:
        """If Discord refuses the announcement, it stays owed, and the old message is corrected."""
        message = self._message
        try:
            await self._note(await message.post(drawing))
        except (OutOfReach, discord.HTTPException) as error:
            if _is_refusal(error) and not (_has_layout(message) or self._shows(drawing)):
                with suppress(*FAILURES):
                    await self._note(await message.edit(drawing))
            raise

    def _shows(self, drawing: Drawing) -> bool:
        return drawing.screen.digest == self._message.loaded.posts.shows

    async def _note(self, shown: Drawing | None) -> None:
        if shown:
            await self._message.loaded.remember(shows=shown.screen.digest)


def age(message_id: int) -> float:
    """In seconds."""
    return (discord.utils.utcnow() - discord.utils.snowflake_time(message_id)).total_seconds()


def _has_layout(message: PublicMessage) -> bool:
    return message.loaded.posts.told.announcement == Announcement(News.BOARD)


def _is_refusal(error: OutOfReach | discord.HTTPException) -> bool:
    """Whether Discord is working and the channel is there, though a post did not get through."""
    if isinstance(error, OutOfReach):
        return True
    return not worth_retrying(error) and error.code != CHANNEL_DELETED
