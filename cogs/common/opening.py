"""Opening a table or a challenge: where it goes, and the first of its messages."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

import discord

from bot.delivery.boards import Board
from bot.delivery.channels import OutOfReach
from bot.delivery.invitations import invite
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, request_timeout
from bot.screens.game.invitations import Guest, sent_quietly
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

Invitee = discord.Member | discord.User | discord.Role

_ARCHIVE_MINUTES: Final = 10_080  # This is the most. A press fails in an archived thread.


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
        """Invites somebody, or else tells those who have asked to be told, a minute from now."""
        if whom:
            is_role = isinstance(whom, discord.Role)
            name = whom.name if isinstance(whom, discord.Role) else whom.display_name
            await self.ask(reply, board, way_in, [Guest(whom.id, name, is_role)])
        elif reply.person.has_bot:
            self.delivery.tell_subscribers_soon(board, way_in, subscribed_channels(reply))

    async def ask(
        self,
        reply: Reply,
        board: Board[Any],
        way_in: controls.WayIn,
        guests: Sequence[Guest],
        *,
        is_rematch: bool = False,
    ) -> None:
        """Posts the person's request, and tells them if it could not mention someone."""
        try:
            quiet = await invite(board, way_in, reply.person.name, guests, is_rematch=is_rematch)
        except (*FAILURES, OutOfReach):
            raise Refused(Problem.INVITATION_FAILED) from None
        if quiet:
            await reply.send(sent_quietly(reply.lang, quiet))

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


def require_invitable(reply: Reply, whom: Invitee | None) -> None:
    """The bot may be allowed to mention more than the member is, and must not do it for them."""
    if isinstance(whom, discord.Role):
        if whom.is_default():
            raise Refused(Problem.NO_INVITING_EVERYONE)
        if not whom.mentionable:
            raise Refused(Problem.ROLE_NOT_MENTIONABLE)
    elif whom:
        if whom.id == reply.person.user_id:
            raise Refused(Problem.NO_INVITING_ONESELF)
        require_can_answer(reply, whom)


def require_can_answer(reply: Reply, user: discord.Member | discord.User) -> None:
    """Discord sends a member with their permissions in the channel, and anyone else as a user."""
    if user.bot:
        raise Refused(Problem.BOTS_DO_NOT_PLAY)
    can_see = isinstance(user, discord.Member) and (
        user.resolved_permissions is None or user.resolved_permissions.view_channel
    )
    if reply.person.has_bot and not can_see:
        raise Refused(Problem.NOT_A_MEMBER)
