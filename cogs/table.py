"""/eights, /end, and the presses on a lobby or a board."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, patience
from bot.screens import board, form, notes, refusals
from bot.screens.ids import Action, encode
from bot.tables import lobby, play, presence
from bot.tables.refusal import Reason, Refused
from bot.tables.room import Change
from cogs.base import Cog, servers_only
from cogs.permissions import missing_for_table
from cogs.router import Handler
from db import games, servers
from db.table import Ending, Phase, Table
from engine import Rules
from engine.ai import Level


class TableCog(Cog):
    def presses(self) -> dict[Action, Handler]:
        return {
            Action.JOIN: self.join,
            Action.STAND_UP: self.stand_up,
            Action.LEVELS: self.offer_levels,
            Action.COMPUTER: self.add_computer,
            Action.REMOVE: self.remove,
            Action.TABLE_FORM: self.form,
            Action.START: self.start,
            Action.FINISH_MATCH: self.finish_match,
            Action.REMATCH: self.rematch,
        }

    @app_commands.command(description="Open a table for this channel")
    @app_commands.describe(thread="Open it in a new thread, clear of the chat")
    @servers_only
    async def eights(self, interaction: discord.Interaction, thread: bool | None = None) -> None:
        async with self.answering(interaction) as reply:
            person, channel = reply.person, interaction.channel
            server = await servers.load(self.db.lookups, person.guild_id)
            open_here = await games.shared_table(self.db.lookups, person.channel_id)
            if thread and not isinstance(channel, discord.TextChannel | discord.Thread):
                raise Refused(Reason.NO_THREADS_HERE)
            if thread is None:
                thread = server.threads and not open_here
            thread = thread and isinstance(channel, discord.TextChannel)

            if missing := missing_for_table(interaction, new_thread=thread):
                await reply.send(refusals.missing_permissions(missing))
            elif open_here and not thread:
                await self._move_board(reply, open_here)
            else:
                table = lobby.shared(person, server.rules, server.clock)
                if thread and isinstance(channel, discord.TextChannel):
                    table = replace(table, channel_id=await self._new_thread(channel))
                await self._open(reply, table)

    @app_commands.command(description="Close this channel's table")
    @servers_only
    @app_commands.default_permissions(manage_messages=True)
    async def end(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            if not interaction.permissions.manage_messages:
                raise Refused(Reason.NEEDS_MANAGE_MESSAGES)
            game_id = await games.shared_table(self.db.lookups, reply.person.channel_id)
            if game_id is None:
                raise Refused(Reason.NO_TABLE)
            async with self.game(reply, game_id) as live:
                moderator = reply.person.user_id
                await self.room.change(
                    live, lambda table: presence.call_off(table, Ending.MODERATOR, moderator)
                )
            await reply.send(notes.table_ended())

    async def _new_thread(self, channel: discord.TextChannel) -> int:
        await self.courier.pacer.turn()
        try:
            async with patience():
                thread = await channel.create_thread(
                    name=notes.THREAD_NAME,
                    type=discord.ChannelType.news_thread
                    if channel.is_news()
                    else discord.ChannelType.public_thread,
                    auto_archive_duration=1440,
                )
        except FAILURES:
            raise Refused(Reason.THREAD_FAILED) from None
        return thread.id

    async def _open(self, reply: Reply, table: Table) -> None:
        """Someone who is a moment late to open the channel's table joins it instead."""
        game_id = None
        while game_id is None:
            game_id = await self.room.create(table) or await games.shared_table(
                self.db.lookups, table.channel_id
            )
        await self.join(reply, game_id)

    async def _move_board(self, reply: Reply, game_id: int) -> None:
        async with self.game(reply, game_id) as live:
            self.courier.board(live).refresh(at_bottom=True)
            if live.table.seat_of(reply.person.user_id) is None:
                await reply.send(notes.board_moved())
            else:
                await self.show_hand(reply, game_id)

    async def _change(self, reply: Reply, game_id: int, change: Change) -> Table:
        async with self.game(reply, game_id) as live:
            if live.table.solo:
                raise Refused(Reason.MALFORMED)
            await self.room.press(live, reply.person, change)
            return live.table

    async def join(self, reply: Reply, game_id: int) -> None:
        await self.show_hand(reply, game_id, lambda table: lobby.join(table, reply.person))

    async def stand_up(self, reply: Reply, game_id: int) -> None:
        def leave_lobby(table: Table) -> Table:
            presence.seat_of(table, reply.person)
            if table.phase is Phase.PLAYING:  # it began under their finger, so leaving now costs
                raise Refused(Reason.ALREADY_STARTED)
            return presence.leave(table, reply.person)

        await self._change(reply, game_id, leave_lobby)
        await reply.acknowledge()

    async def offer_levels(self, reply: Reply, game_id: int) -> None:
        await self._change(reply, game_id, lambda table: lobby.hosted_by(table, reply.person))
        await reply.send(board.levels(game_id))

    async def add_computer(self, reply: Reply, game_id: int, level: Level) -> None:
        await self._change(
            reply, game_id, lambda table: lobby.add_computer(table, reply.person, level)
        )
        await reply.show(board.levels(game_id, added=level))

    async def remove(self, reply: Reply, game_id: int) -> None:
        whom = board.chosen_for_removal("".join(reply.data.get("values", ())))
        await self._change(reply, game_id, lambda table: lobby.remove(table, reply.person, whom))
        await reply.acknowledge()

    async def form(self, reply: Reply, game_id: int, rules: Rules, clock: int) -> None:
        def id_for(rules: Rules, clock: int) -> str:
            return encode(Action.TABLE_FORM, game_id, rules, clock)

        await self._change(reply, game_id, lambda table: lobby.hosted_by(table, reply.person))
        filled = await self.filled_form(reply, id_for, rules, clock)
        if filled is None:
            return
        rules, clock = filled.rules, filled.clock
        try:
            await self._change(
                reply, game_id, lambda table: lobby.set_rules(table, reply.person, rules, clock)
            )
        except Refused as refused:
            if refused.reason is not Reason.HANDS_TOO_BIG:
                raise
            await reply.show(form.not_accepted((refusals.sentence(refused),), id_for(rules, clock)))
        else:
            await (
                reply.update(notes.rules_set()) if reply.on_private_message else reply.acknowledge()
            )

    async def start(self, reply: Reply, game_id: int) -> None:
        """A host whose hand is in another channel, or is too old to redraw, gets a new one."""
        person = reply.person
        async with self.game(reply, game_id) as live:
            hands = self.courier.hands.of(live, person.user_id)
            if any(hand.channel_id == person.channel_id for hand in hands):
                await self._change(reply, game_id, lambda table: lobby.start(table, person))
                await reply.acknowledge()
            else:
                lobby.require_startable(live.table, person)  # a refusal brings no hand
                await self.show_hand(reply, game_id, lambda table: lobby.start(table, person))

    async def finish_match(self, reply: Reply, game_id: int) -> None:
        def finish(table: Table) -> Table:
            return play.finish_match(table, reply.person)

        if reply.on_private_message:
            await self.show_hand(reply, game_id, finish)
        else:
            await self._change(reply, game_id, finish)
            await reply.acknowledge()

    async def rematch(self, reply: Reply, game_id: int) -> None:
        table = await self._change(reply, game_id, lambda table: table)
        here = table.channel_id == reply.person.channel_id
        if here and (missing := missing_for_table(reply.interaction, new_thread=False)):
            await reply.send(refusals.missing_permissions(missing))
        else:
            await self._open(reply, lobby.rematch(table, reply.person))
