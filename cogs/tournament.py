"""/tournament, and the presses on its board."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens.game import standings
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Screen
from bot.tables.problems import Problem
from cogs.common.base import servers_only
from cogs.common.cancelling import cancel_tournament
from cogs.common.grants import MANAGE_MESSAGES
from cogs.common.opening import OpeningCog, require_invitable
from cogs.common.permissions import require_can_post, require_the_bot
from cogs.common.router import on_press
from cogs.common.rule_choices import rules_named, rules_option
from cogs.common.start_times import Day, start_time
from db import servers
from db.play import tournaments
from engine.table import actions
from engine.table.costs import Cost
from engine.table.refusal import Refused
from engine.tournament import step
from engine.tournament.model import USUAL_ROUNDS

_DAYS = {
    Day.TODAY: phrase("Today"),
    Day.TOMORROW: phrase("Tomorrow"),
    Day.MONDAY: phrase("Monday"),
    Day.TUESDAY: phrase("Tuesday"),
    Day.WEDNESDAY: phrase("Wednesday"),
    Day.THURSDAY: phrase("Thursday"),
    Day.FRIDAY: phrase("Friday"),
    Day.SATURDAY: phrase("Saturday"),
    Day.SUNDAY: phrase("Sunday"),
}


class TournamentCog(OpeningCog):
    @app_commands.command(
        name="tournament", description=phrase("Play rounds at small tables, and crown a champion")
    )
    @app_commands.rename(
        rounds=phrase("rounds"), day=phrase("day"), time=phrase("time"), invite=phrase("invite")
    )
    @app_commands.describe(
        rounds=phrase("Rounds before the final, 1 to 5 (default: 3)"),
        day=phrase("The day for that time (default: today)"),
        time=phrase("Start by itself at this time of the server's, such as 20:00 or 8pm"),
        invite=phrase("Mention a member, or a role that anyone may mention"),
    )
    @app_commands.choices(
        day=[Choice(name=name, value=day.name.lower()) for day, name in _DAYS.items()]
    )
    @rules_option()
    @servers_only
    async def tournament_command(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[int, 1, 5] = USUAL_ROUNDS,
        rules: str | None = None,
        time: str | None = None,
        day: str | None = None,
        invite: discord.Member | discord.User | discord.Role | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            require_the_bot(reply)
            require_invitable(reply, invite)
            person, now = reply.person, self.now()
            zone = (await self.db.look_up(servers.load, person.guild_id)).calendar.zone
            start = start_time(reply.lang, Day[day.upper()] if day else None, time, zone, now)
            chosen = await rules_named(self.db, person, rules)
            wanted = step.opened(person, chosen, rounds, self.luck, start, now)
            await require_can_post(reply, new_thread=False)
            if loaded := await self.tournaments.create(wanted):
                loaded.note_press()
                board = self.delivery.of_tournament(loaded)
                await self.delivery.wait_for(board.first_try)
                await self.show_entry(reply, loaded)
                await self.call_players(reply, board, controls.EnterTournament(loaded.id), invite)
                return
            if existing := await self.db.look_up(tournaments.holding, person.channel_id):
                board = self.delivery.of_tournament(await self.tournaments.get(existing))
                board.refresh(at_bottom=True)
                if invite:
                    await self.call_players(
                        reply, board, controls.EnterTournament(existing), invite
                    )
            raise Refused(Problem.TOURNAMENT_HERE)

    @on_press
    async def enter(
        self, reply: Reply, control: controls.EnterTournament | controls.CheckIn
    ) -> None:
        loaded = await self.attend(reply, control.tournament)
        if table := loaded.table_of(reply.person.user_id):
            await self.act_in_hand(reply, table.id, actions.Join(reply.person))
        else:
            await loaded.act(step.Enter(reply.person))
            await self.show_entry(reply, loaded)

    @on_press
    async def ask_to_leave(self, reply: Reply, control: controls.LeaveTournament) -> None:
        await self.ask_to_leave_tournament(reply, await self.attend(reply, control.tournament))

    @on_press
    async def leave(self, reply: Reply, control: controls.ConfirmLeaveTournament) -> None:
        """Someone who has been dealt in since the question is asked again."""
        self.require_fresh(control.asked_at)
        loaded = await self.attend(reply, control.tournament)
        if loaded.table_of(reply.person.user_id):
            await self.ask_to_leave_tournament(reply, loaded)
        else:
            await loaded.act(step.Withdraw(reply.person))
            await self.show_entry(reply, loaded)

    @on_press
    async def start(self, reply: Reply, control: controls.StartTournament) -> None:
        loaded = await self.attend(reply, control.tournament)
        await loaded.act(step.Begin(reply.person))
        board = self.delivery.of_tournament(loaded)
        await reply.acknowledge()
        reply.keep_pressed_message()  # the hand is a new message, below the round's mention
        board.remove_entry(reply.person.user_id)
        await loaded.catch_up()  # which deals the first round
        await self.delivery.wait_for(board.first_round_is_announced)
        await self.show_entry(reply, loaded)

    @on_press
    async def take_over(self, reply: Reply, control: controls.TakeOverTournament) -> None:
        loaded = await self.attend(reply, control.tournament)
        await loaded.act(step.TakeOver(reply.person))
        await self.show_entry(reply, loaded)

    @on_press
    async def my_hand(self, reply: Reply, control: controls.TournamentHand) -> None:
        await self.show_entry(reply, await self.attend(reply, control.tournament))

    @on_press
    async def show_standings(self, reply: Reply, control: controls.Standings) -> None:
        tournament = (await self.attend(reply, control.tournament)).as_it_stands
        await reply.send(standings.standings(reply.lang, tournament, reply.person.user_id))

    @on_press
    async def ask_to_cancel(self, reply: Reply, control: controls.CancelTournament) -> None:
        await reply.send(await self._cancel(reply, control, None))

    @on_press
    async def cancel(self, reply: Reply, control: controls.ConfirmCancelTournament) -> None:
        self.require_fresh(control.asked_at)
        await reply.show(await self._cancel(reply, control, control.cost))

    async def _cancel(
        self, reply: Reply, control: controls.InTournament, agreed: Cost | None
    ) -> Screen:
        is_moderator = self.grants.allows(reply, MANAGE_MESSAGES, self.now())
        loaded = await self.attend(reply, control.tournament)
        return await cancel_tournament(loaded, reply, agreed, is_moderator=is_moderator)
