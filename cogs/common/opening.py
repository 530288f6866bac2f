"""Opening a table or a challenge: where it goes, and the first of its messages."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import discord

from bot.delivery.boards import Board
from bot.delivery.channels import OutOfReach
from bot.delivery.invitations import Invitee, invite, tell_subscribers
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, request_timeout
from bot.screens.game.lobby import thread_name
from bot.screens.kit import controls
from bot.tables import limits
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from cogs.common.base import Cog
from cogs.common.permissions import require_can_post
from engine.table import actions
from engine.table.model import Ending, Table
from engine.table.refusal import Refused
from engine.table.view import table_view

_ARCHIVE_MINUTES: Final = (
    10_080  # the most, since a press fails in an archived thread and turns can be slow
)


class OpeningCog(Cog):
    async def placed(self, reply: Reply, table: Table, *, in_thread: bool) -> Table:
        """The table in the person's channel, or in a new thread of it where it can have one."""
        channel = reply.interaction.channel
        has_bot = reply.person.has_bot
        parent = (
            channel if in_thread and has_bot and isinstance(channel, discord.TextChannel) else None
        )
        await require_can_post(reply, new_thread=parent is not None)
        if parent is None:
            parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
            return replace(table, parent_id=parent_id)
        # A table that is over a limit must not leave an empty thread behind.
        await self.db.look_up(limits.check, None, replace(table, active_at=float(self.now())))
        with self.thread_limit.opening(reply.person.user_id, self.now()):
            return replace(
                table, channel_id=await self._new_thread(parent, table), parent_id=parent.id
            )

    async def show_new(self, reply: Reply, loaded: LoadedTable) -> None:
        """Posts the board of a table that has just been opened, and then its host's hand."""
        board = self.delivery.of_table(loaded)
        board.pressed(reply)
        await self.delivery.wait_for(board.first_try)
        if board.is_out_of_reach:
            await loaded.act_unless_over(actions.CallOff(Ending.NOT_SHOWN))
            raise Refused(Problem.BOARD_WOULD_BE_PRIVATE)
        reply.keep_pressed_message()
        await self.show_hand(reply, loaded.id)

    async def call_players(
        self, reply: Reply, board: Board[Any], way_in: controls.WayIn, whom: Invitee | None
    ) -> None:
        """Invites somebody, or else tells those who have asked to be told."""
        if whom:
            try:
                if not await invite(self.services, board.channel, way_in, reply.person, whom):
                    raise Refused(Problem.ALREADY_INVITED)
            except (*FAILURES, OutOfReach):
                raise Refused(Problem.INVITATION_FAILED) from None
        elif reply.person.has_bot:
            here = subscribed_channels(reply)
            telling = tell_subscribers(self.services, board.channel, way_in, reply.person, here)
            self.delivery.tasks.start(telling, f"telling of {board.channel.subject}")

    async def _new_thread(self, channel: discord.TextChannel, table: Table) -> int:
        if not self.bot.can_open_threads:
            raise Refused(Problem.NO_THREADS_IN_DEMO)
        lang = self.delivery.languages.of(table.guild_id, table.language)
        await self.delivery.pacer.wait_for_rate_limit()
        try:
            async with request_timeout():
                thread = await channel.create_thread(
                    name=thread_name(lang, table_view(table, None)),
                    type=discord.ChannelType.news_thread
                    if channel.is_news()
                    else discord.ChannelType.public_thread,
                    auto_archive_duration=_ARCHIVE_MINUTES,
                )
        except FAILURES:
            raise Refused(Problem.THREAD_FAILED) from None
        self.delivery.tasks.start(self._add_host(thread, table), "adding a host to a thread")
        return thread.id

    async def _add_host(self, thread: discord.Thread, table: Table) -> None:
        """A thread is in its members' channel lists only, and the bot is the one who made it."""
        await self.delivery.pacer.wait_for_rate_limit()
        with suppress(*FAILURES):
            async with request_timeout():
                await thread.add_user(discord.Object(table.host_id or 0))


def subscribed_channels(reply: Reply) -> list[int]:
    """The person's channel, and for a public thread also the channel that it is in."""
    channel = reply.interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return [channel.id, channel.parent_id]
    return [reply.person.channel_id]


def require_invitable(whom: Invitee | None) -> None:
    """The bot may be allowed to mention more than the member is, and must not do it for them."""
    if not isinstance(whom, discord.Role):
        return
    if whom.is_default():
        raise Refused(Problem.NO_INVITING_EVERYONE)
    if not whom.mentionable:
        raise Refused(Problem.ROLE_NOT_MENTIONABLE)
