"""/eights and /end: opening a channel's table, getting a seat at it, and closing it."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, request_timeout
from bot.screens import controls, notes, questions, refusals
from bot.tables.problems import Problem
from cogs.base import Cog, servers_only
from cogs.permissions import missing_for_table
from cogs.router import on_press
from db import find, servers
from engine.table import actions, lobby
from engine.table.costs import Cost, Terms
from engine.table.model import Table
from engine.table.refusal import Refused
from engine.table.step import Question
from engine.table.view import table_view

# /end says this much by its name. A moderator is asked only if it would cost them more.
_ENDING_A_TABLE = Terms(Cost.TABLE_CLOSES | Cost.MATCH_ENDS)


class TableCog(Cog):
    @app_commands.command(description="Open a table for this channel")
    @app_commands.describe(thread="Open it in a new thread, clear of the chat")
    @servers_only
    async def eights(self, interaction: discord.Interaction, thread: bool | None = None) -> None:
        async with self.answering(interaction) as reply:
            person, channel = reply.person, interaction.channel
            server = await servers.load(self.db.lookups, person.guild_id)
            open_here = await find.shared_table(self.db.lookups, person.channel_id)
            if thread and not isinstance(channel, discord.TextChannel | discord.Thread):
                raise Refused(Problem.NO_THREADS_HERE)
            if thread is None:
                thread = server.threads and not open_here
            thread = thread and isinstance(channel, discord.TextChannel)

            if missing := missing_for_table(interaction, new_thread=thread):
                await reply.send(refusals.missing_permissions(reply.lang, missing))
            elif open_here and not thread:
                await self._move_board(reply, open_here)
            else:
                table = lobby.shared(person, server.rules, server.turn_seconds)
                if thread and isinstance(channel, discord.TextChannel):
                    table = replace(
                        table,
                        channel_id=await self._new_thread(channel, reply.lang.say("Crazy Eights")),
                    )
                await self._open(reply, table)

    @app_commands.command(description="Close this channel's table")
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def end(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            _require_moderator(reply)
            game_id = await find.shared_table(self.db.lookups, reply.person.channel_id)
            if game_id is None:
                raise Refused(Problem.NO_TABLE)
            await self._end(reply, game_id, _ENDING_A_TABLE)

    @on_press
    async def confirm_end(self, reply: Reply, control: controls.ConfirmEnd) -> None:
        _require_moderator(reply)
        await self._end(reply, control.game, self.agreed(control))

    async def _end(self, reply: Reply, game_id: int, agreed: Terms) -> None:
        answer = await self.act(reply, game_id, actions.EndTable(reply.person, agreed))
        if isinstance(answer, Question):
            view = table_view((await self.game(reply, game_id)).table, None)
            await reply.show(questions.question(reply.lang, view, answer, self.now()))
        else:
            await reply.show(notes.table_ended(reply.lang))

    async def _new_thread(self, channel: discord.TextChannel, name: str) -> int:
        if not self.bot.threads_can_be_entered:
            raise Refused(Problem.NO_THREADS_IN_DEMO)
        await self.delivery.pacer.turn()
        try:
            async with request_timeout():
                thread = await channel.create_thread(
                    name=name,
                    type=discord.ChannelType.news_thread
                    if channel.is_news()
                    else discord.ChannelType.public_thread,
                    auto_archive_duration=1440,
                )
        except FAILURES:
            raise Refused(Problem.THREAD_FAILED) from None
        return thread.id

    async def _open(self, reply: Reply, table: Table) -> None:
        """Someone who is a moment late to open the channel's table joins it instead."""
        game_id = None
        while game_id is None:
            game_id = await self.tables.create(table) or await find.shared_table(
                self.db.lookups, table.channel_id
            )
        await self.delivery.wait_for_board(await self.game(reply, game_id))
        reply.keep_pressed_message()
        await self.join(reply, controls.Join(game_id))

    async def _move_board(self, reply: Reply, game_id: int) -> None:
        loaded = await self.game(reply, game_id)
        self.delivery.refresh_board(loaded, at_bottom=True)
        if loaded.table.seat_of(reply.person.user_id) is None:
            await reply.send(notes.board_moved(reply.lang))
        else:
            await self.show_hand(reply, game_id)

    @on_press
    async def join(self, reply: Reply, control: controls.Join) -> None:
        await self.act_in_hand(reply, control.game, actions.Join(reply.person))

    @on_press
    async def rematch(self, reply: Reply, control: controls.Rematch) -> None:
        table = lobby.rematch((await self.game(reply, control.game)).table, reply.person)
        here = table.channel_id == reply.person.channel_id
        if here and (missing := missing_for_table(reply.interaction, new_thread=False)):
            await reply.send(refusals.missing_permissions(reply.lang, missing))
        else:
            await self._open(reply, table)


def _require_moderator(reply: Reply) -> None:
    if not reply.interaction.permissions.manage_messages:
        raise Refused(Problem.NEEDS_MANAGE_MESSAGES)
