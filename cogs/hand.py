"""/hand, /leave, and the presses on a hand."""

from functools import partial

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.focus import Focus
from bot.screens.ids import Action
from bot.tables import play, presence
from bot.tables.play import Moment
from bot.tables.refusal import Reason, Refused
from cogs.base import Cog
from cogs.router import Handler
from db.table import Table
from engine import Move, Suit, View
from engine.ai.coach import advise
from engine.moves import DRAW, PASS


class HandCog(Cog):
    def presses(self) -> dict[Action, Handler]:
        return {
            Action.PLAY: self.play_card,
            Action.NAME_SUIT: self.play_card,
            Action.DRAW: partial(self.make_move, DRAW),
            Action.PASS: partial(self.make_move, PASS),
            Action.HINT: partial(self.hint, False),
            Action.TAKE_HINT: partial(self.hint, True),
            Action.PAGE: self.turn_page,
            Action.BACK: self.show_hand,
            Action.HAND: self.show_hand,
            Action.ASK_LEAVE: self.ask_leave,
            Action.LEAVE: self.confirm_leave,
            Action.NEXT_DEAL: self.next_deal,
        }

    @app_commands.command(
        name="hand", description="Bring your cards back to the bottom of the chat"
    )
    async def hand_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            game_id = await self._required_game(reply)
            async with self.game(reply, game_id) as live:
                if not live.table.solo:
                    self.courier.board(live).refresh()  # brings a deleted one back
                await self.show_hand(reply, game_id)

    @app_commands.command(description="Leave your game")
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.ask_leave(reply, await self._required_game(reply))

    async def _required_game(self, reply: Reply) -> int:
        game_id = await self.own_game(reply)
        if game_id is None:
            raise Refused(Reason.NO_GAME)
        return game_id

    async def play_card(
        self,
        reply: Reply,
        game_id: int,
        deal: int,
        step: int,
        place: int,
        named: Suit | None = None,
    ) -> None:
        needs_suit = False

        def put_down(table: Table) -> Table:
            nonlocal needs_suit
            view = play.turn_view(table, reply.person, Moment(deal, step))
            move = play.card_move(view, place, named)
            needs_suit = move is None
            return table if move is None else play.move(table, view, move)

        async with self.hand(reply, game_id) as hand:
            await self.room.press(hand.live, reply.person, put_down)
            hand.focus = Focus()
            if needs_suit:
                hand.focus = Focus(moment=Moment(deal, step), choosing=place)

    async def make_move(self, move: Move, reply: Reply, game_id: int, deal: int, step: int) -> None:
        def made(table: Table) -> Table:
            return play.move(table, play.turn_view(table, reply.person, Moment(deal, step)), move)

        async with self.hand(reply, game_id) as hand:
            await self.room.press(hand.live, reply.person, made)
            hand.focus = Focus()

    async def hint(self, agreed: bool, reply: Reply, game_id: int, deal: int, step: int) -> None:
        """The first hint of a deal is given only once its cost has been agreed to."""
        view: View | None = None

        def pay(table: Table) -> Table:
            nonlocal view
            if not table.solo:
                raise Refused(Reason.SOLO_ONLY)
            seen = play.turn_view(table, reply.person, Moment(deal, step))
            if not (agreed or (table.log and table.log.hinted)):
                return table
            view = seen
            return play.take_hint(table)

        async with self.hand(reply, game_id) as hand:
            await self.room.press(hand.live, reply.person, pay)
            advice = advise(view) if view else None
            hand.focus = Focus(moment=Moment(deal, step), asking_hint=not advice, advice=advice)

    async def turn_page(self, reply: Reply, game_id: int, page: int) -> None:
        async with self.hand(reply, game_id) as hand:
            self.focus(hand, page=page)
            await self.room.press(hand.live, reply.person)

    async def ask_leave(self, reply: Reply, game_id: int) -> None:
        async with self.hand(reply, game_id) as hand:
            await self.room.press(hand.live, reply.person)
            self.focus(hand, leaving_since=self.stamp())

    async def confirm_leave(self, reply: Reply, game_id: int, deal: int, asked_at: int) -> None:
        def leave(table: Table) -> Table:
            presence.require_open(table)
            self.require_fresh(asked_at)
            if table.solo and table.log and table.log.number != deal:
                raise Refused(Reason.CONFIRMATION_EXPIRED)  # it named another cost
            return presence.leave(table, reply.person)

        await self.show_hand(reply, game_id, leave)

    async def next_deal(self, reply: Reply, game_id: int, after_deal: int) -> None:
        await self.show_hand(
            reply, game_id, lambda table: play.ready(table, reply.person, after_deal)
        )
