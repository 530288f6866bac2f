"""/eights and /end: opening a channel's table, getting a seat at it, and closing it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, request_timeout
from bot.screens.game import board, questions
from bot.screens.game.lobby import thread_name
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Screen
from bot.screens.kit.markup import channel_links
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from cogs.common.base import Cog, servers_only
from cogs.common.cancelling import cancel_tournament
from cogs.common.grants import MANAGE_MESSAGES
from cogs.common.limits import ThreadLimit
from cogs.common.permissions import require_can_post
from cogs.common.router import Router, on_press
from db import servers
from db.play import find, tournaments
from engine.table import actions, lobby
from engine.table.costs import Cost, Terms
from engine.table.model import Table
from engine.table.refusal import Refused
from engine.table.step import Question
from engine.table.view import table_view

# /end says this much by its name. A moderator is asked only if it would cost them more.
_ENDING_A_TABLE = Terms(Cost.TABLE_CLOSES | Cost.MATCH_ENDS)

Invitee = discord.Member | discord.Role


class TableCog(Cog):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._thread_limit = ThreadLimit()

    @app_commands.command(description=phrase("Open a table for this channel"))
    @app_commands.rename(thread=phrase("thread"), invite=phrase("invite"))
    @app_commands.describe(
        thread=phrase("Open it in a new thread, clear of the chat"),
        invite=phrase("Mention a member, or a role that anyone may mention"),
    )
    @servers_only
    async def eights(
        self,
        interaction: discord.Interaction,
        thread: bool | None = None,
        invite: discord.Member | discord.Role | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            person, channel = reply.person, interaction.channel
            if invite:
                _require_invitable(invite)
            server = await self.db.look_up(servers.load, person.guild_id)
            game_id = await self.db.look_up(find.shared_table, person.channel_id)
            if thread and not isinstance(channel, discord.TextChannel | discord.Thread):
                raise Refused(Problem.NO_THREADS_HERE)
            if thread is None:
                thread = server.threads and not game_id
            parent = channel if thread and isinstance(channel, discord.TextChannel) else None
            await require_can_post(interaction, new_thread=parent is not None)

            table = lobby.shared(person, server.rules, server.turn_seconds)
            if parent:
                with self._thread_limit.opening(person.user_id, self.now()):
                    thread_id = await self._new_thread(parent, table)
                table = replace(table, channel_id=thread_id, parent_id=parent.id)
                game_id = await self._open(reply, thread_id, partial(self.tables.create, table))
            elif game_id:
                await self._move_board(reply, game_id)
            else:
                parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
                create = partial(self.tables.create, replace(table, parent_id=parent_id))
                game_id = await self._open(reply, person.channel_id, create)
            if invite:
                await self._invite(reply, game_id, invite)

    @on_press
    async def join(self, reply: Reply, control: controls.Join | controls.Rejoin) -> None:
        await self.act_in_hand(reply, control.game, actions.Join(reply.person))

    @on_press
    async def stop_waiting(self, reply: Reply, control: controls.StopWaiting) -> None:
        """That is free, so it asks only if the person has been dealt in meanwhile."""
        await self.act_in_hand(
            reply, control.game, actions.Leave(reply.person, Terms(Cost.NOTHING))
        )

    @on_press
    async def take_over(self, reply: Reply, control: controls.TakeOver) -> None:
        clock = (await self.game(reply, control.game)).clock
        action = actions.TakeOver(reply.person, clock.host_is_idle(self.services.now()))
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def rematch(self, reply: Reply, control: controls.Rematch) -> None:
        old = await self.game(reply, control.game)
        if old.table.channel_id == reply.person.channel_id:
            await require_can_post(reply.interaction, new_thread=False)
        await self._open(
            reply, old.table.channel_id, partial(self.tables.rematch, old.id, reply.person)
        )

    @app_commands.command(
        description=phrase("Close this channel's table, or cancel its tournament")
    )
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def end(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            channel_id = reply.person.channel_id
            if game_id := await self.db.look_up(find.shared_table, channel_id):
                await self._end(reply, game_id, _ENDING_A_TABLE)
            elif tournament_id := await self.db.look_up(tournaments.open_in, channel_id):
                loaded = await self.tournaments.get(tournament_id)
                await self._ask(
                    reply, await cancel_tournament(loaded, reply, None, is_moderator=True)
                )
            elif threads := await self.db.look_up(find.threads_with_tables, channel_id):
                raise Refused(Problem.TABLES_IN_THREADS, threads=channel_links(*threads))
            else:
                raise Refused(Problem.NO_TABLE)

    @on_press
    async def confirm_end(self, reply: Reply, control: controls.ConfirmEnd) -> None:
        if not self.grants.allows(reply, MANAGE_MESSAGES, self.now()):
            raise Refused(Problem.NEEDS_MANAGE_MESSAGES)
        await self._end(reply, control.game, self.agreed(control))

    async def _end(self, reply: Reply, game_id: int, agreed: Terms) -> None:
        answer = await self.act(reply, game_id, actions.EndTable(reply.person, agreed))
        if isinstance(answer, Question):
            view = table_view((await self.game(reply, game_id)).table, None)
            await self._ask(reply, questions.question(reply.lang, view, answer, self.now()))
        else:
            await reply.show(board.table_ended(reply.lang))

    async def _ask(self, reply: Reply, question: Screen) -> None:
        self.grants.note((await reply.show(question)).message_id, MANAGE_MESSAGES, self.now())

    async def _new_thread(self, channel: discord.TextChannel, table: Table) -> int:
        if not self.bot.can_open_threads:
            raise Refused(Problem.NO_THREADS_IN_DEMO)
        lang = self.delivery.languages.of(table.guild_id, table.language)
        await self.delivery.pacer.turn()
        try:
            async with request_timeout():
                thread = await channel.create_thread(
                    name=thread_name(lang, table_view(table, None)),
                    type=discord.ChannelType.news_thread
                    if channel.is_news()
                    else discord.ChannelType.public_thread,
                    auto_archive_duration=1440,
                )
        except FAILURES:
            raise Refused(Problem.THREAD_FAILED) from None
        return thread.id

    async def _open(
        self, reply: Reply, channel_id: int, create: Callable[[], Awaitable[LoadedTable | None]]
    ) -> int:
        """Someone who is a moment late to open the channel's table joins it instead."""
        game_id = None
        while game_id is None:
            if loaded := await create():
                game_id = loaded.id
                await self.delivery.wait_for(self.delivery.of_table(loaded))
            else:
                game_id = await self.db.look_up(find.shared_table, channel_id)
        reply.keep_pressed_message()
        await self.join(reply, controls.Join(game_id))
        return game_id

    async def _move_board(self, reply: Reply, game_id: int) -> None:
        loaded = await self.game(reply, game_id)
        self.delivery.refresh_board(loaded, at_bottom=True)
        if loaded.table.has_hand_for(reply.person.user_id):
            await self.show_hand(reply, game_id)
        else:
            await reply.send(board.board_moved(reply.lang))

    async def _invite(self, reply: Reply, game_id: int, whom: Invitee) -> None:
        messages = self.delivery.of_table(await self.game(reply, game_id))
        is_role = isinstance(whom, discord.Role)
        try:
            sent = await messages.invite(reply.person.name, whom.id, is_role=is_role)
        except FAILURES:
            raise Refused(Problem.INVITATION_FAILED) from None
        if not sent:
            raise Refused(Problem.ALREADY_INVITED)


def _require_invitable(whom: Invitee) -> None:
    """The bot may be allowed to mention more than the member is, and must not do it for them."""
    if not isinstance(whom, discord.Role):
        return
    if whom.is_default():
        raise Refused(Problem.NO_INVITING_EVERYONE)
    if not whom.mentionable:
        raise Refused(Problem.ROLE_NOT_MENTIONABLE)
