"""What the cogs have in common: finding a game, acting in it, and answering with a hand."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.screens.game.hand_state import Focus, More
from bot.screens.kit.controls import Confirmation
from bot.screens.kit.names import game_name
from bot.screens.rules import guide
from bot.tables.loaded import LoadedTable
from bot.tables.problems import Problem
from cogs.common.router import Router
from db.connection import Unavailable
from db.play import find, tournaments
from engine.rules import SEATS
from engine.shuffle import seed_hash
from engine.table.actions import Action, Expire, Look
from engine.table.costs import Terms
from engine.table.kinds import DAILY, SOLO
from engine.table.model import Ending, Presence, Table
from engine.table.play import is_overdue
from engine.table.refusal import Reason, Refusal, Refused
from engine.table.step import Answer
from engine.table.view import table_view

log = logging.getLogger(__name__)

_CONFIRM_WITHIN_SECONDS = 15 * 60

# discord.py's `guild_only` would be merged with the tree's contexts, which include DMs.
servers_only = app_commands.allowed_contexts(guilds=True, dms=False)


class Cog(commands.Cog):
    def __init__(self, router: Router) -> None:
        self.answering = router.answering
        self.bot = router.bot
        self.grants = router.grants
        self.db = router.bot.db
        self.tables = router.bot.tables
        self.tournaments = router.bot.tournaments
        self.delivery = router.bot.delivery
        router.add_handlers(self)

    def now(self) -> int:
        """On the wall clock, in whole seconds."""
        return int(self.tables.now().wall)

    async def game(self, reply: Reply, game_id: int) -> LoadedTable:
        reply.game_id = game_id
        loaded = await self.tables.get(game_id)
        if loaded.table.guild_id != reply.person.guild_id:
            raise Refused(Problem.NO_SUCH_GAME)
        if loaded.table.ending is Ending.SET_ASIDE:
            raise Refused(Problem.DAMAGED)
        if loaded.table.daily and is_overdue(loaded.table, self.now()):
            await self.tables.act(loaded, Expire(self.now()))  # sooner than housekeeping would
        return loaded

    async def act(self, reply: Reply, game_id: int, action: Action) -> Answer | None:
        """Raises a refusal. Otherwise the caller has to answer the interaction."""
        answer = await self.tables.act(await self.game(reply, game_id), action)
        if isinstance(answer, Refusal):
            raise Refused(answer.reason, **answer.details)
        return answer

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
                answer = await self.tables.act(loaded, action)
            except Unavailable as error:
                log.warning("The database refused %s: %s", reply.subject, error)
                answer = Refusal(Problem.ACTION_NOT_STORED)
            seat = loaded.table.seat_of(reply.person.user_id)
            has_hand = seat is not None and (reply.on_private_message or isinstance(action, Look))
            if isinstance(answer, Refusal) and not has_hand:
                raise Refused(answer.reason, **answer.details)
            if page is None and answer is not None:
                page = hand.focus.page
            moment = loaded.table.moment_of(seat) if answer else None
            hand.focus = Focus(page, more, answer, moment, self.now())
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
