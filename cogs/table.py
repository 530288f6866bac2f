"""/eights: opening a channel's table, getting a seat at it, and its rematch."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.game import board
from bot.screens.game.invitations import Guest
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from cogs.common.base import servers_only
from cogs.common.opening import Invitee, OpeningCog, require_invitable
from cogs.common.permissions import require_can_post
from cogs.common.router import on_press
from db import servers
from db.play import find, invitations
from engine.table import actions, lobby
from engine.table.costs import Cost, Terms
from engine.table.model import Presence
from engine.table.refusal import Refused


class TableCog(OpeningCog):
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
        invite: discord.Member | discord.User | discord.Role | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            require_invitable(reply, invite)
            has_threads = isinstance(interaction.channel, discord.TextChannel | discord.Thread)
            if thread and not (has_threads and reply.person.has_bot):
                raise Refused(Problem.NO_THREADS_HERE)
            game_id = await self.db.look_up(find.slow_lobby_of, reply.person) if invite else None
            game_id = game_id or await self.db.look_up(find.live_table, reply.person.channel_id)
            if game_id is None or (thread and isinstance(interaction.channel, discord.TextChannel)):
                await self._open(reply, thread, invite)
                return
            await require_can_post(reply, new_thread=False)
            loaded = await self.game(reply, game_id)
            await self.act(reply, game_id, actions.Arrive(reply.person))
            self.delivery.refresh_board(loaded, at_bottom=True)
            if loaded.table.has_hand_for(reply.person.user_id):
                await self.show_hand(reply, game_id)
            else:
                await reply.send(board.board_moved(reply.lang))
            if invite:
                await self.call_players(
                    reply, self.delivery.of_table(loaded), controls.Invited(game_id), invite
                )

    @on_press
    async def join(self, reply: Reply, control: controls.Join | controls.Rejoin) -> None:
        await self.act_in_hand(reply, control.game, actions.Join(reply.person))

    @on_press
    async def open_or_join(self, reply: Reply, control: controls.OpenTable) -> None:
        if game_id := await self.db.look_up(find.live_table, reply.person.channel_id):
            await self.join(reply, controls.Join(game_id))
        else:
            await self._open(reply, None, None)

    @on_press
    async def follow_invitation(self, reply: Reply, control: controls.Invited) -> None:
        """If it is too late for a live table, the channel's present one will do, or a new one."""
        table = None
        with suppress(Refused):  # it is over and gone
            table = (await self.game(reply, control.game)).table
        if table and (table.is_slow or not table.ending):
            await self.join(reply, controls.Join(table.id))
        else:
            await self.db.write(invitations.accept, control.game, reply.person.user_id)
            await self.open_or_join(reply, controls.OpenTable())

    @on_press
    async def stop_waiting(self, reply: Reply, control: controls.StopWaiting) -> None:
        """That is free, so it asks only if the person has been dealt in meanwhile."""
        await self.act_in_hand(
            reply, control.game, actions.Leave(reply.person, Terms(Cost.NOTHING))
        )

    @on_press
    async def rematch(self, reply: Reply, control: controls.Rematch) -> None:
        """Whoever presses first hosts it, and the others take their seats with the same button."""
        try:
            loaded, is_new = await self._following(reply, control.game)
        except Refused as refused:
            if refused.refusal.reason is not Problem.NO_SUCH_GAME:
                raise
            reply.keep_pressed_message()  # Nothing is left of the game's rules or players.
            await self.open_or_join(reply, controls.OpenTable())
            return
        reply.keep_pressed_message()
        if not is_new:
            await self.join(reply, controls.Join(loaded.id))
            return
        await self.show_new(reply, loaded)
        table = loaded.table
        expected = [
            Guest(seat.user_id, seat.name)
            for seat in table.unseated
            if seat.user_id and seat.presence is Presence.EXPECTED
        ]
        if table.is_slow and expected and not table.challenged:  # They are not there to see it.
            way_in = controls.Invited(loaded.id)
            await self.ask(reply, self.delivery.of_table(loaded), way_in, expected, is_rematch=True)

    async def _following(self, reply: Reply, game_id: int) -> tuple[LoadedTable, bool]:
        old = await self.game(reply, game_id)
        await self.delivery.hands.revive(reply, old)
        if old.table.channel_id == reply.person.channel_id:
            await require_can_post(reply, new_thread=False)
        return await self.tables.rematch(game_id, reply.person)

    async def _open(self, reply: Reply, thread: bool | None, whom: Invitee | None) -> None:
        """Someone who is a moment late to open the channel's table joins it instead."""
        server = await self.db.look_up(servers.load, reply.person.guild_id)
        table = lobby.shared(reply.person, server.rules, server.turn_seconds)
        table = await self.placed(
            reply, table, in_thread=server.threads if thread is None else thread
        )
        while not (loaded := await self.tables.create(table)):
            if game_id := await self.db.look_up(find.live_table, table.channel_id):
                await self.join(reply, controls.Join(game_id))
                return
        await self.show_new(reply, loaded)
        await self.call_players(
            reply, self.delivery.of_table(loaded), controls.Invited(loaded.id), whom
        )
