"""/tournament, and the presses on its board."""

import asyncio
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, request_timeout
from bot.screens.game import coming, standings
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Screen
from bot.screens.kit.markup import dots
from bot.screens.zones import zone_name
from bot.tables.problems import Problem
from bot.tables.tournaments import LoadedTournament
from cogs.common.base import servers_only
from cogs.common.cancelling import cancel_tournament
from cogs.common.grants import MANAGE_MESSAGES
from cogs.common.opening import Invitee, OpeningCog, require_invitable
from cogs.common.permissions import require_can_post, require_the_bot
from cogs.common.router import Router, id_of, on_press
from cogs.common.rule_choices import rules_named, rules_option
from cogs.common.start_times import Day, readings, start_times
from db import servers
from db.calendar import minute_of_week
from db.play import tournaments
from engine.table import actions
from engine.table.costs import Cost
from engine.table.refusal import Reason, Refused
from engine.tournament import step
from engine.tournament.model import ROUNDS, USUAL_ROUNDS, Stage, Tournament, Weekly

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


_HOUR_SECONDS = 3600
_FURTHEST_SECONDS = 9 * 24 * 3600  # No day and time that can be typed is so far ahead.


class TournamentCog(OpeningCog):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By channel.

    @app_commands.command(
        name="tournament", description=phrase("Play rounds at small tables, and crown a champion")
    )
    @app_commands.rename(
        rounds=phrase("rounds"),
        day=phrase("day"),
        time=phrase("time"),
        weekly=phrase("weekly"),
        invite=phrase("invite"),
    )
    @app_commands.describe(
        rounds=phrase("Rounds before the final, 1 to 5 (default: 3)"),
        day=phrase("The day for that time (default: when it next comes)"),
        time=phrase("Start by itself at this time of the server's, such as 20:00 or 8pm"),
        weekly=phrase("Hold it again each week at that time"),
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
        weekly: bool = False,
        invite: discord.Member | discord.User | discord.Role | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            require_the_bot(reply)
            require_invitable(reply, invite)
            starts = [0]
            if time is not None:
                zone = (await self.db.look_up(servers.load, reply.person.guild_id)).zone
                on = Day[day.upper()] if day else None
                starts = start_times(reply.lang, on, time, zone, self.now())
            elif day or weekly:
                raise Refused(Problem.TIME_MISSING)
            whom = str(invite.id) if invite else ""
            wanted = [controls.OpenTournament(rounds, rules or "", n, weekly, whom) for n in starts]
            if len(wanted) == 1:
                await self.open(reply, wanted[0], invite)
            else:
                labels = [datetime.fromtimestamp(at, zone).strftime("%H:%M") for at in starts]
                await reply.send(
                    coming.which_time(reply.lang, dict(zip(labels, wanted, strict=True)))
                )

    @tournament_command.autocomplete("time")
    async def suggest_times(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        zone = (await self.db.look_up(servers.load, interaction.guild_id or 0)).zone
        where = zone_name(self.bot.language_of(interaction), zone)
        times = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in readings(typed)[::-1])
        return [Choice(name=dots(time, where), value=time) for time in times]

    @on_press
    async def open(
        self, reply: Reply, control: controls.OpenTournament, invite: Invitee | None = None
    ) -> None:
        """If the channel has others that the person may have meant, it shows those and asks."""
        person, now, start = reply.person, self.now(), control.start
        require_the_bot(reply)
        if control.rounds not in ROUNDS or (control.weekly and not start):
            raise Refused(Problem.MALFORMED)
        if start and not now < start < now + _FURTHEST_SECONDS:
            raise Refused(Reason.OUT_OF_DATE)
        rules = await rules_named(self.db, person, control.rules or None)
        wanted = step.opened(person, rules, control.rounds, self.luck, start, now)
        if control.weekly:
            zone = (await self.db.look_up(servers.load, person.guild_id)).zone
            wanted = replace(wanted, weekly=Weekly(minute_of_week(start, zone)))
        await require_can_post(reply, new_thread=False)
        async with self._opening.setdefault(person.channel_id, asyncio.Lock()):
            others = await self._beside(wanted, is_sure=control.is_sure)
            if not others:
                is_manager = reply.interaction.permissions.manage_guild
                loaded = await self.tournaments.create(wanted, by_manager=is_manager)
        if others:
            await self._show_others(reply, others, control, invite)
            return
        loaded.note_press()
        board = self.delivery.of_tournament(loaded)
        await self.delivery.wait_for(board.first_try)
        await self.show_entry(reply, loaded)
        if control.invitee and not invite:
            invite = await self._invitee(reply, id_of(control.invitee))
        await self.call_players(reply, board, controls.EnterTournament(loaded.id), invite)

    async def _invitee(self, reply: Reply, whom: int) -> Invitee:
        """For a command that was answered with a question, whose button has only the id."""
        guild = reply.interaction.guild
        assert guild
        try:
            async with request_timeout():
                invitee = guild.get_role(whom) or await guild.fetch_member(whom)
        except FAILURES:
            raise Refused(Problem.INVITATION_FAILED) from None
        require_invitable(reply, invitee)
        return invitee

    async def _beside(self, wanted: Tournament, *, is_sure: bool) -> list[LoadedTournament]:
        """The channel's others, or for one with a time those within an hour of it.

        Someone who is sure is stopped only by the same one of their own, as after a double tap.
        """
        ids = await self.db.look_up(tournaments.open_in, wanted.channel_id)
        others, start = [await self.tournaments.get(n) for n in ids], wanted.scheduled_for

        def is_in_the_way(other: Tournament) -> bool:
            if is_sure:
                is_same = (other.organiser_id, other.scheduled_for) == (wanted.organiser_id, start)
                return is_same and other.signing_up
            return not start or abs((other.scheduled_for or 0) - start) < _HOUR_SECONDS

        return [other for other in others if is_in_the_way(other.tournament)]

    async def _show_others(
        self,
        reply: Reply,
        others: list[LoadedTournament],
        wanted: controls.OpenTournament,
        invite: Invitee | None,
    ) -> None:
        """Boards of those that are on now move down. An invitation goes to the sender's own."""
        if wanted.is_sure:
            await self.show_entry(reply, others[0])
            return
        for loaded in others:
            if loaded.tournament.stage is not Stage.SCHEDULED:
                self.delivery.of_tournament(loaded).refresh(at_bottom=True)
        listed, user_id = [loaded.as_it_stands for loaded in others], reply.person.user_id
        own = [
            other
            for other in others
            if invite and other.opening and user_id in other.opening.user_ids
            if wanted.start in (0, other.tournament.scheduled_for)
        ]
        wanted = replace(wanted, invitee="") if own else wanted
        await reply.show(coming.in_channel(reply.lang, listed, user_id, wanted))
        if own:
            board = self.delivery.of_tournament(own[0])
            await self.call_players(reply, board, controls.EnterTournament(own[0].id), invite)

    @on_press
    async def enter(
        self, reply: Reply, control: controls.EnterTournament | controls.CheckIn
    ) -> None:
        """On a weekly tournament that is over, it enters the one that is open now."""
        loaded = await self.attend(reply, control.tournament)
        while loaded.tournament.next_id:
            loaded = await self.attend(reply, loaded.tournament.next_id)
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
        await loaded.act(step.Begin(reply.person, loaded.organiser_is_idle))
        board = self.delivery.of_tournament(loaded)
        await reply.acknowledge()
        reply.keep_pressed_message()  # the hand is a new message, below the round's mention
        board.remove_entry(reply.person.user_id)
        await loaded.catch_up()  # which deals the first round
        await self.delivery.wait_for(board.first_round_is_announced)
        await self.show_entry(reply, loaded)

    @on_press
    async def watch(self, reply: Reply, control: controls.Watch) -> None:
        await self.show_entry(reply, await self.attend(reply, control.tournament), control)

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
