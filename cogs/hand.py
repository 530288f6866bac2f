"""/hand, /leave, and the presses on a hand."""

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.game import board
from bot.screens.game.hand_state import More
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.markup import channel_links
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.router import on_press
from db import preferences
from db.play import find, tournaments
from engine.moves import DRAW, PASS
from engine.table import actions
from engine.table.costs import Cost, Terms
from engine.table.refusal import Refused


class HandCog(Cog):
    @app_commands.command(description=phrase("Bring your cards back to the bottom of the chat"))
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            game_id = await self._required_game(reply)
            self.delivery.refresh_board(await self.game(reply, game_id))
            await self.show_hand(reply, game_id)

    @app_commands.command(description=phrase("Leave your game"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.ask_to_leave(reply, controls.Leave(await self._required_game(reply)))

    async def _required_game(self, reply: Reply) -> int:
        person = reply.person
        threads = await self.db.look_up(find.threads_with_tables, person.channel_id, person.user_id)
        if threads and not await self.own_table(reply):
            raise Refused(Problem.TABLE_IN_THREAD, threads=channel_links(*threads))
        if game_id := await self.own_game(reply):
            return game_id
        tournament_id = await self.db.look_up(tournaments.open_in, person.channel_id)
        if tournament_id and (await self.tournaments.get(tournament_id)).tournament.entrant(
            person.user_id
        ):
            raise Refused(Problem.BETWEEN_TOURNAMENT_DEALS)
        raise Refused(Problem.NO_GAME)

    @on_press
    async def look(self, reply: Reply, control: controls.MyHand | controls.Back) -> None:
        await self.show_hand(reply, control.game)

    @on_press
    async def turn_page(self, reply: Reply, control: controls.Page) -> None:
        await self.act_in_hand(reply, control.game, actions.Look(reply.person), control.number)

    @on_press
    async def more(self, reply: Reply, control: controls.More) -> None:
        more = More((await self.db.look_up(preferences.load, reply.person.user_id)).reminders)
        await self.act_in_hand(reply, control.game, actions.Look(reply.person), more=more)

    @on_press
    async def set_reminders(self, reply: Reply, control: controls.SetReminders) -> None:
        await self.db.write(preferences.set_reminders, reply.person.user_id, control.on)
        if control.game:
            await self.more(reply, controls.More(control.game))
        else:
            await reply.show(board.reminders_set(reply.lang, on=control.on))

    @on_press
    async def call_last_card(self, reply: Reply, control: controls.Call) -> None:
        action = actions.CallLastCard(reply.person, control.moment)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def play_card(self, reply: Reply, control: controls.Play) -> None:
        action = actions.PlayCard(reply.person, control.moment, control.place)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def name_suit(self, reply: Reply, control: controls.NameSuit) -> None:
        action = actions.PlayCard(reply.person, control.moment, control.place, control.suit)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def draw(self, reply: Reply, control: controls.Draw) -> None:
        action = actions.MakeMove(reply.person, control.moment, DRAW)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def pass_turn(self, reply: Reply, control: controls.Pass) -> None:
        action = actions.MakeMove(reply.person, control.moment, PASS)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def hint(self, reply: Reply, control: controls.Hint) -> None:
        action = actions.TakeHint(reply.person, Terms(Cost.NOTHING), control.moment)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def confirm_hint(self, reply: Reply, control: controls.ConfirmHint) -> None:
        action = actions.TakeHint(reply.person, Terms(Cost.NO_WIN), control.moment)
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def ask_to_leave(self, reply: Reply, control: controls.Leave) -> None:
        await self.act_in_hand(reply, control.game, actions.Leave(reply.person, agreed=None))

    @on_press
    async def confirm_leave(self, reply: Reply, control: controls.ConfirmLeave) -> None:
        action = actions.Leave(reply.person, self.agreed(control))
        await self.act_in_hand(reply, control.game, action)

    @on_press
    async def next_deal(self, reply: Reply, control: controls.NextDeal) -> None:
        await self.act_in_hand(reply, control.game, actions.Ready(reply.person, control.after_deal))

    @on_press
    async def ask_to_finish(self, reply: Reply, control: controls.FinishMatch) -> None:
        await self.act_in_hand(reply, control.game, actions.FinishMatch(reply.person, agreed=None))

    @on_press
    async def confirm_finish(self, reply: Reply, control: controls.ConfirmFinish) -> None:
        action = actions.FinishMatch(reply.person, self.agreed(control))
        await self.act_in_hand(reply, control.game, action)
