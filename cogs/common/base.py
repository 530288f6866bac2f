"""What the cogs have in common: finding a game, acting in it, and answering with a hand."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.screens.game.hand_state import HandState, More
from bot.screens.kit.controls import Confirmation
from bot.screens.kit.names import game_name
from bot.screens.rules import guide
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from cogs.common.router import Router
from db.connection import Unavailable
from db.play import find, tournaments
from engine.rules import SEATS
from engine.shuffle import seed_hash
from engine.table.actions import Action, Look
from engine.table.costs import Terms
from engine.table.kinds import DAILY, SOLO
from engine.table.model import Ending, Presence, Table
from engine.table.refusal import Reason, Refusal, Refused
from engine.table.step import Answer
from engine.table.view import table_view
from engine.tournament.step import Attend

log = logging.getLogger(__name__)

_CONFIRM_WITHIN_SECONDS = 15 * 60

# discord.py's `guild_only` would be merged with the tree's contexts, which include DMs.
servers_only = app_commands.allowed_contexts(guilds=True, dms=False)


def unless_refused(answer: Answer | None) -> Answer | None:
    """Leaves the handler if the answer is a refusal, which the router then says in private."""
    if isinstance(answer, Refusal):
        raise Refused(answer.reason, **answer.details)
    return answer


class Cog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.answering = router.answering
        self.bot = router.bot
        self.grants = router.grants
        self.db = router.bot.db
        self.services = router.bot.services
        self.luck = router.bot.services.luck
        self.tables = router.bot.tables
        self.tournaments = router.bot.tournaments
        self.delivery = router.bot.delivery
        router.add_handlers(self)

    def now(self) -> int:
        """On the wall clock, in whole seconds."""
        return int(self.services.now().wall)

    async def game(self, reply: Reply, game_id: int) -> LoadedTable:
        reply.game_id = game_id
        loaded = await self.tables.get(game_id)
        if loaded.table.guild_id != reply.person.guild_id:
            raise Refused(Problem.NO_SUCH_GAME)
        if loaded.table.ending is Ending.SET_ASIDE:
            raise Refused(Problem.DAMAGED)
        if loaded.table.kind.has_board:
            self.delivery.of_table(loaded).pressed(reply)
        if loaded.table.daily:
            await loaded.catch_up()  # a try cannot be played on once its day has closed
        if loaded.table.tournament and not loaded.over:
            await (await self.tournaments.get(loaded.table.tournament.id)).act(Attend(reply.person))
        return loaded

    async def act(self, reply: Reply, game_id: int, action: Action) -> Answer | None:
        """Raises a refusal. Otherwise the caller has to answer the interaction."""
        return unless_refused(await (await self.game(reply, game_id)).act(action))

    async def act_in_hand(
        self,
        reply: Reply,
        game_id: int,
        action: Action,
        page: int | None = None,
        more: More | None = None,
    ) -> None:
        """Answers with the person's hand, which also shows what the action had to say.

        A refusal is a message of its own unless it was a hand that the person pressed.
        """
        loaded, hands = await self.game(reply, game_id), self.delivery.hands
        with hands.reserved(reply, loaded) as hand:
            try:
                answer = await loaded.act(action)
            except Unavailable as error:
                log.warning("The database refused %s: %s", reply.subject, error)
                answer, reply.was_not_stored = Refusal(Problem.ACTION_NOT_STORED), True
            seat = loaded.table.seat_of(reply.person.user_id)
            has_hand = seat is not None and (reply.on_private_message or isinstance(action, Look))
            if not has_hand:
                unless_refused(answer)
            if page is None and answer is not None:
                page = hand.state.page
            view = table_view(loaded.table, reply.person.user_id) if answer else None
            hand.state = HandState(page, more, answer, view, self.now())
            await hands.answer(reply, hand)

    async def show_hand(self, reply: Reply, game_id: int) -> None:
        await self.act_in_hand(reply, game_id, Look(reply.person))

    async def show_rules(self, reply: Reply, table: Table) -> None:
        lang, seats = reply.lang, max(len(table.seats), SEATS[0])
        name = game_name(lang, table_view(table, None))
        commitment = seed_hash(table.log.deal.seed) if table.log else None
        await reply.send(
            guide.how_to_play(
                lang,
                self.delivery.faces,
                table.rules,
                seats,
                name,
                commitment,
                is_daily=bool(table.daily),
            )
        )

    async def own_table(self, reply: Reply) -> Table | None:
        """The person's table in this channel. A tournament's comes before the channel's own."""
        person = reply.person
        if tournament_id := await self.db.look_up(tournaments.open_in, person.channel_id):
            loaded = (await self.tournaments.get(tournament_id)).table_of(person.user_id)
            if loaded:
                return loaded.table
        if game_id := await self.db.look_up(find.shared_table, person.channel_id):
            table = (await self.game(reply, game_id)).table
            return table if table.has_hand_for(person.user_id) else None
        return None

    async def own_game(self, reply: Reply) -> int | None:
        """Their table here, or else whichever of their solo game and daily try was pressed last.

        A seat that they have left comes after those.
        """
        person, table = reply.person, await self.own_table(reply)
        seat = table.seat_of(person.user_id) if table else None
        if table and (seat is None or table.seats[seat].presence is not Presence.LEFT):
            return table.id
        own = [
            await self.tables.get(game_id)
            for kind in (SOLO, DAILY)
            if (
                game_id := await self.db.look_up(
                    find.own_game, person.guild_id, person.user_id, kind
                )
            )
        ]
        if own:
            return max(own, key=lambda loaded: loaded.pressed_at).table.id
        return table.id if table else None

    def agreed(self, confirmation: Confirmation) -> Terms:
        self.require_fresh(confirmation.asked_at)
        return confirmation.terms

    def require_fresh(self, asked_at: int) -> None:
        if self.now() - asked_at > _CONFIRM_WITHIN_SECONDS:
            raise Refused(Reason.OUT_OF_DATE)
