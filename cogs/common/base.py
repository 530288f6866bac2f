"""What the cogs have in common: finding a game, acting in it, and answering with a hand."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.screens.game import entrant
from bot.screens.game.hand_state import HandState, More
from bot.screens.kit.controls import Confirmation
from bot.screens.kit.names import game_name
from bot.screens.rules import guide
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from bot.tables.tournaments import LoadedTournament
from cogs.common.router import Router
from db import servers
from db.connection import Unavailable
from db.play import find
from engine.rules import SEATS
from engine.shuffle import seed_hash
from engine.table.actions import Action, Leave, Look
from engine.table.costs import Cost, Terms
from engine.table.model import Ending, Person, Table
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
        self.thread_limit = router.thread_limit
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

    async def today(self, guild_id: int) -> int:
        return (await self.db.look_up(servers.calendar, guild_id)).day_of(self.now())

    async def game(self, reply: Reply, game_id: int) -> LoadedTable:
        reply.game_id = game_id
        loaded = await self.tables.get(game_id)
        table, person = loaded.table, reply.person
        is_elsewhere = table.is_without_bot and table.channel_id != person.channel_id
        if table.guild_id != person.guild_id or is_elsewhere:
            raise Refused(Problem.NO_SUCH_GAME)
        if loaded.table.ending is Ending.SET_ASIDE:
            raise Refused(Problem.DAMAGED)
        if loaded.table.kind.has_board:
            self.delivery.of_table(loaded).pressed(reply)
        if loaded.table.daily:
            await loaded.catch_up()  # a try cannot be played on once its day has closed
        if loaded.table.tournament:
            await self.tournament(reply, loaded.table.tournament.id)
        return loaded

    async def tournament(self, reply: Reply, tournament_id: int) -> LoadedTournament:
        loaded = await self.tournaments.get(tournament_id)
        if loaded.guild_id != reply.person.guild_id:
            raise Refused(Problem.NO_SUCH_GAME)
        self.delivery.of_tournament(loaded).pressed(reply)
        await loaded.act(Attend(reply.person))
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
            table, user_id = loaded.table, reply.person.user_id
            is_seated = table.seat_of(user_id) is not None
            has_hand = is_seated and (reply.on_private_message or isinstance(action, Look))
            if not has_hand:
                unless_refused(answer)
            if page is None and answer is not None:
                page = hand.state.page
            view = table_view(table, user_id) if answer else None
            next_game = None
            if table.is_slow and table.awaited != user_id:
                next_game = await self.db.look_up(find.next_awaiting, reply.person, table.id)
            hand.state = HandState(page, more, answer, view, self.now(), next_game)
            await hands.answer(reply, hand)

    async def show_hand(self, reply: Reply, game_id: int) -> None:
        await self.act_in_hand(reply, game_id, Look(reply.person))

    async def leave_before_the_deal(self, reply: Reply, game_id: int) -> bool:
        """That is free. If the cards have been dealt meanwhile, it asks first and returns False."""
        if await self.act(reply, game_id, Leave(reply.person, Terms(Cost.NOTHING, deal=0))):
            await self.act_in_hand(reply, game_id, Leave(reply.person, agreed=None))
            return False
        return True

    async def show_entry(self, reply: Reply, loaded: LoadedTournament) -> None:
        """The person's hand, or else how the tournament stands for them."""
        if table := loaded.table_of(reply.person.user_id):
            await self.show_hand(reply, table.id)
        else:
            await self.delivery.of_tournament(loaded).show_entry(reply)

    async def ask_to_leave_tournament(self, reply: Reply, loaded: LoadedTournament) -> None:
        """In the middle of a deal, that deal's own question is asked."""
        person, tournament = reply.person, loaded.as_it_stands
        entry = tournament.entrant(person.user_id)
        if table := loaded.table_of(person.user_id):
            await self.act_in_hand(reply, table.id, Leave(person, agreed=None))
        elif entry is None or entry.dropped or tournament.over:
            await self.show_entry(reply, loaded)
        else:
            await reply.show(entrant.ask_to_leave(reply.lang, tournament, self.now()))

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
                is_without_bot=table.is_without_bot,
            )
        )

    async def own_tables(self, person: Person) -> list[Table]:
        """The person's open games here. The most recently played come first."""
        game_ids = await self.db.look_up(find.games_here, person)
        return [await self.tables.peek(game_id) for game_id in game_ids]

    async def own_game(self, reply: Reply) -> int | None:
        """Their latest game in this channel, or else their latest that follows them anywhere."""
        tables = await self.own_tables(reply.person)
        here = [t for t in tables if t.channel_id == reply.person.channel_id and t.kind.has_clock]
        return next((table.id for table in (*here, *(t for t in tables if t.kind.has_owner))), None)

    def agreed(self, confirmation: Confirmation) -> Terms:
        self.require_fresh(confirmation.asked_at)
        return confirmation.terms

    def require_fresh(self, asked_at: int) -> None:
        if self.now() - asked_at > _CONFIRM_WITHIN_SECONDS:
            raise Refused(Reason.OUT_OF_DATE)
