"""/tournament, and the presses on its board."""

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens.game import tournament as screens
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Screen
from bot.tables.problems import Problem
from bot.tables.tournaments import LoadedTournament
from cogs.common.base import servers_only, unless_refused
from cogs.common.cancelling import cancel_tournament
from cogs.common.grants import MANAGE_MESSAGES
from cogs.common.opening import OpeningCog
from cogs.common.permissions import require_can_post, require_the_bot
from cogs.common.router import on_press
from cogs.common.rule_choices import rules_named, rules_option
from db.play import tournaments
from engine.table import actions
from engine.table.costs import Cost
from engine.table.refusal import Refused
from engine.tournament import step
from engine.tournament.model import USUAL_ROUNDS
from engine.tournament.rounds import is_out


class TournamentCog(OpeningCog):
    @app_commands.command(
        name="tournament", description=phrase("Play rounds at small tables, and crown a champion")
    )
    @app_commands.rename(rounds=phrase("rounds"))
    @app_commands.describe(rounds=phrase("Rounds before the final, 1 to 5 (default: 3)"))
    @rules_option()
    @servers_only
    async def tournament_command(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[int, 1, 5] = USUAL_ROUNDS,
        rules: str | None = None,
    ) -> None:
        async with self.answering(interaction) as reply:
            require_the_bot(reply)
            person = reply.person
            chosen = await rules_named(self.db, person, rules)
            wanted = step.opened(person, chosen, rounds, self.luck)
            await require_can_post(reply, new_thread=False)
            if loaded := await self.tournaments.create(wanted):
                board = self.delivery.of_tournament(loaded)
                await self.delivery.wait_for(board)
                await self._show_own(reply, loaded)
                await self.call_players(reply, board, controls.EnterTournament(loaded.id), None)
                return
            if existing := await self.db.look_up(tournaments.open_in, person.channel_id):
                loaded = await self.tournaments.get(existing)
                self.delivery.of_tournament(loaded).refresh(at_bottom=True)
            raise Refused(Problem.TOURNAMENT_HERE)

    @on_press
    async def enter(self, reply: Reply, control: controls.EnterTournament) -> None:
        loaded = await self.tournament(reply, control.tournament)
        table = loaded.table_of(reply.person.user_id)
        unless_refused(await loaded.act(step.Enter(reply.person, in_a_deal=table is not None)))
        if table:
            await self.act_in_hand(reply, table.table.id, actions.Join(reply.person))
        else:
            await self._show_own(reply, loaded)

    @on_press
    async def leave(self, reply: Reply, control: controls.LeaveTournament) -> None:
        """Leaving in the middle of a deal has a cost, so the deal's own question is asked."""
        loaded = await self.tournament(reply, control.tournament)
        table = loaded.table_of(reply.person.user_id)
        if table and table.table.is_present(reply.person.user_id):
            await self.act_in_hand(reply, table.table.id, actions.Leave(reply.person, agreed=None))
        else:
            unless_refused(await loaded.act(step.Withdraw(reply.person)))
            await reply.send(_waiting(reply, loaded))

    @on_press
    async def start(self, reply: Reply, control: controls.StartTournament) -> None:
        loaded = await self.tournament(reply, control.tournament)
        unless_refused(await loaded.act(step.Begin(reply.person)))
        await loaded.catch_up()  # which deals the first round
        await self._show_own(reply, loaded)

    @on_press
    async def my_hand(self, reply: Reply, control: controls.TournamentHand) -> None:
        await self._show_own(reply, await self.tournament(reply, control.tournament))

    @on_press
    async def standings(self, reply: Reply, control: controls.Standings) -> None:
        tournament = (await self.tournament(reply, control.tournament)).tournament
        await reply.send(screens.standings(reply.lang, tournament, reply.person.user_id))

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
        loaded = await self.tournament(reply, control.tournament)
        return await cancel_tournament(loaded, reply, agreed, is_moderator=is_moderator)

    async def _show_own(self, reply: Reply, loaded: LoadedTournament) -> None:
        """The person's hand, or else a message that will become it."""
        user_id = reply.person.user_id
        if table := loaded.table_of(user_id):
            await self.show_hand(reply, table.table.id)
            return
        token = await reply.send(_waiting(reply, loaded))
        if loaded.tournament.entrant(user_id) and not loaded.tournament.over:
            self.delivery.of_tournament(loaded).keep_for_next_deal(user_id, token, reply.lang)


def _waiting(reply: Reply, loaded: LoadedTournament) -> Screen:
    user_id = reply.person.user_id
    out = is_out(loaded.tournament, [table.table for table in loaded.tables], user_id)
    return screens.waiting(reply.lang, loaded.tournament, user_id, is_out=out)
