"""What the cogs have in common: finding a person's game, and answering with their hand."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.hands import Hand
from bot.delivery.reply import Reply
from bot.screens import form
from bot.screens.focus import Focus
from bot.screens.ids import Action
from bot.tables.live import Live
from bot.tables.refusal import Reason, Refused
from bot.tables.room import Change
from cogs.router import Handler, Router, storage_refusal
from db import games
from db.database import Unavailable
from db.table import Presence
from engine import Rules

_CONFIRM_WITHIN_SECONDS = 15 * 60

# discord.py's `guild_only` would be merged with the tree's contexts, which include DMs.
servers_only = app_commands.allowed_contexts(guilds=True, dms=False)


class Cog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.answering = router.answering
        self.db = router.bot.db
        self.room = router.bot.room
        self.courier = router.bot.courier
        router.handlers |= self.presses()

    def presses(self) -> dict[Action, Handler]:
        raise NotImplementedError

    @asynccontextmanager
    async def game(self, reply: Reply, game_id: int) -> AsyncIterator[Live]:
        reply.game_id = game_id
        async with self.room.hold(game_id) as live:
            if live.table.guild_id != reply.person.guild_id:
                raise Refused(Reason.NO_SUCH_GAME)
            if live.table.ending and reply.pressed_id and reply.pressed_id == live.posts.board_id:
                self.courier.board(live).refresh()  # its last redraw may have been lost to a kill
            yield live

    @asynccontextmanager
    async def hand(self, reply: Reply, game_id: int) -> AsyncIterator[Hand]:
        """Answers with the presser's hand, with any refusal from the block inside it."""
        async with (
            self.game(reply, game_id) as live,
            self.courier.hands.answering(reply, live) as hand,
        ):
            refused = None
            seated = live.table.seat_of(reply.person.user_id) is not None
            try:
                yield hand
            except Refused as error:
                refused = error.with_traceback(None)
            except Unavailable as error:
                refused = storage_refusal(reply, error)
            if not seated and live.table.seat_of(reply.person.user_id) is None:
                raise refused or Refused(Reason.NOT_SEATED)
            if refused:
                self.focus(hand, refused=refused)

    @staticmethod
    def focus(hand: Hand, **shown: Any) -> None:
        """Clears all but the page from the hand's focus, and shows these instead."""
        hand.focus = replace(Focus(hand.focus.page, moment=hand.view().moment), **shown)

    async def show_hand(self, reply: Reply, game_id: int, change: Change | None = None) -> None:
        async with self.hand(reply, game_id) as hand:
            await self.room.press(hand.live, reply.person, change)
            self.focus(hand)

    async def own_game(self, reply: Reply) -> int | None:
        """The channel's table if the person sits at it, and otherwise their solo game.

        A seat that they have left comes last.
        """
        person = reply.person
        left = None
        if shared := await games.shared_table(self.db.lookups, person.channel_id):
            async with self.game(reply, shared) as live:
                seat = live.table.seat_of(person.user_id)
                if seat is not None and live.table.seats[seat].presence is not Presence.LEFT:
                    return shared
                left = None if seat is None else shared
        return await games.solo_game(self.db.lookups, person.guild_id, person.user_id) or left

    async def filled_form(
        self, reply: Reply, id_for: Callable[[Rules, int], str], rules: Rules, clock: int | None
    ) -> form.Filled | None:
        """Opens the rules form on a press or a command, and reads it when it is submitted.

        None means that the interaction has had its answer.
        """
        if reply.interaction.type is not discord.InteractionType.modal_submit:
            if not await reply.ask(form.form(id_for(rules, clock or 0), rules, clock)):
                raise Refused(Reason.TOO_SLOW)
            return None
        filled = form.read(reply.data["components"])
        if filled.problems:
            await reply.show(form.not_accepted(filled.problems, id_for(filled.rules, filled.clock)))
            return None
        return filled

    def stamp(self) -> int:
        """For a confirmation's id."""
        return int(self.room.now())

    def require_fresh(self, asked_at: int) -> None:
        if self.room.now() - asked_at > _CONFIRM_WITHIN_SECONDS:
            raise Refused(Reason.CONFIRMATION_EXPIRED)
