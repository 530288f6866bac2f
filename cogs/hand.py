"""The presses on a hand."""

from bot.delivery.reply import Reply
from bot.screens.game import board
from bot.screens.game.hand_state import More
from bot.screens.kit import controls
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.router import on_press
from db import preferences
from engine.moves import DRAW, PASS
from engine.table import actions
from engine.table.costs import Cost, Terms
from engine.table.refusal import Reason, Refusal, Refused


class HandCog(Cog):
    @on_press
    async def look(self, reply: Reply, control: controls.MyHand | controls.Back) -> None:
        await self.show_hand(reply, control.game)

    @on_press
    async def next_game(self, reply: Reply, control: controls.NextGame) -> None:
        """It is a new message, because a second tap would otherwise make a move in that game."""
        reply.keep_pressed_message()
        await self.show_hand(reply, control.game)

    @on_press
    async def turn_page(self, reply: Reply, control: controls.Page) -> None:
        await self.act_in_hand(reply, control.game, actions.Look(reply.person), control.number)

    @on_press
    async def more(self, reply: Reply, control: controls.More) -> None:
        user_id = reply.person.user_id
        reminders = (await self.db.look_up(preferences.load, user_id)).reminders
        more = More(reminders, auto_play=user_id in self.services.auto_players)
        await self.act_in_hand(reply, control.game, actions.Look(reply.person), more=more)

    @on_press
    async def set_reminders(self, reply: Reply, control: controls.SetReminders) -> None:
        await self.db.write(preferences.change, reply.person.user_id, reminders=control.on)
        if control.game:
            await self.more(reply, controls.More(control.game))
        else:
            await reply.show(board.reminders_set(reply.lang, on=control.on))

    @on_press
    async def set_auto_play(self, reply: Reply, control: controls.SetAutoPlay) -> None:
        user_id, auto_players = reply.person.user_id, self.services.auto_players
        await self.db.write(preferences.change, user_id, auto_play=control.on)
        (auto_players.add if control.on else auto_players.discard)(user_id)
        await self.more(reply, controls.More(control.game))

    @on_press
    async def play_their_turn(self, reply: Reply, control: controls.PlayTheirTurn) -> None:
        """The button names its turn, so a second tap cannot end another."""
        loaded, person = await self.game(reply, control.game), reply.person
        table, deadline = loaded.table, loaded.deadline
        if table.log and len(table.log.deal.history) != control.turn:
            await self.show_hand(reply, table.id)
            return
        is_waiting = table.is_present(person.user_id) and table.in_turn != person.user_id
        if is_waiting and deadline and loaded.overdue_turn is None:
            await self.note_press(reply, loaded)
            raise Refused(Problem.NOT_OVERDUE, time=float(deadline))
        await self.act_in_hand(reply, table.id, actions.PlayTheirTurn(person, loaded.overdue_turn))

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
        await self._confirm(reply, control, actions.Leave(reply.person, control.terms))

    @on_press
    async def next_deal(self, reply: Reply, control: controls.NextDeal) -> None:
        await self.act_in_hand(reply, control.game, actions.Ready(reply.person, control.after_deal))

    @on_press
    async def ask_to_finish(self, reply: Reply, control: controls.FinishMatch) -> None:
        await self.act_in_hand(reply, control.game, actions.FinishMatch(reply.person, agreed=None))

    @on_press
    async def confirm_finish(self, reply: Reply, control: controls.ConfirmFinish) -> None:
        await self._confirm(reply, control, actions.FinishMatch(reply.person, control.terms))

    async def _confirm(
        self, reply: Reply, control: controls.Confirmation, action: actions.Action
    ) -> None:
        if self.is_fresh(control.asked_at):
            await self.act_in_hand(reply, control.game, action)
        else:
            note = Refusal(Reason.OUT_OF_DATE)
            await self.act_in_hand(reply, control.game, actions.Look(reply.person), note=note)
