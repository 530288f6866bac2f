"""What the cogs have in common: finding a game, acting in it, and answering with a hand."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.screens.game import entrant
from bot.screens.game.hand_state import HandState, Hint, More
from bot.screens.kit.controls import Watch
from bot.screens.kit.names import game_name
from bot.screens.rules import guide
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from bot.tables.tournaments import LoadedTournament
from cogs.common.router import Router
from db import servers
from db.connection import Unavailable
from db.play import find
from engine.ai.coach import Advice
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
        """Looks a game up, provided that the person can reach it from where they are."""
        reply.game_id = game_id
        loaded = await self.tables.get(game_id)
        if not loaded.table.is_within_reach(reply.person):
            raise Refused(Problem.NO_SUCH_GAME)
        if loaded.table.ending is Ending.SET_ASIDE:
            raise Refused(Problem.DAMAGED)
        return loaded

    async def tournament(self, reply: Reply, tournament_id: int) -> LoadedTournament:
        """Looks a tournament up, provided that it is in the person's server."""
        loaded = await self.tournaments.get(tournament_id)
        if loaded.guild_id != reply.person.guild_id:
            raise Refused(Problem.NO_SUCH_GAME)
        return loaded

    async def note_press(self, reply: Reply, loaded: LoadedTable) -> None:
        """Gives the press to the game's board, and brings the game up to date for an action."""
        table = loaded.table
        if table.kind.has_board:
            self.delivery.of_table(loaded).pressed(reply)
        if table.daily:
            await loaded.catch_up()  # A try cannot be played on once its day has closed.
        if table.tournament:
            await self.attend(reply, table.tournament.id)

    async def attend(self, reply: Reply, tournament_id: int) -> LoadedTournament:
        """Gives the press to a tournament's board, and stores that the person is there."""
        loaded = await self.tournament(reply, tournament_id)
        self.delivery.of_tournament(loaded).pressed(reply)
        await loaded.act(Attend(reply.person))
        return loaded

    async def act(self, reply: Reply, game_id: int, action: Action) -> Answer | None:
        """The caller still has to answer the interaction."""
        loaded = await self.game(reply, game_id)
        await self.note_press(reply, loaded)
        return await loaded.act(action)

    async def act_in_hand(
        self,
        reply: Reply,
        game_id: int,
        action: Action,
        page: int | None = None,
        more: More | None = None,
        note: Refusal | None = None,
    ) -> None:
        """Answers with the person's hand, which also shows the action's answer or the `note`.

        A refusal is a message of its own unless it was a hand that the person pressed.
        """
        loaded, hands = await self.game(reply, game_id), self.delivery.hands
        await self.note_press(reply, loaded)
        answer: Answer | Refusal | None
        user_id = reply.person.user_id
        with hands.reserved(reply, loaded) as hand:
            try:
                answer = await self._act_and_store(reply, loaded, action) or note
            except Refused as refused:
                is_on_hand = reply.on_private_message or isinstance(action, Look)
                if not (is_on_hand and _has_own_screen(loaded.table, user_id)):
                    raise
                answer = refused.refusal
            table = loaded.table
            if page is None and answer is not None:
                page = hand.state.page
            view = table_view(table, user_id) if answer else None
            next_game = None
            if table.is_slow and table.awaited != user_id:
                next_game = await self.db.look_up(find.next_awaiting, reply.person, table.id)
            is_elsewhere = reply.person.channel_id != table.channel_id
            hint = hand.state.hint
            if view and isinstance(answer, Advice):
                hint, page = Hint(view.moment, answer), None
            hand.state = HandState(
                page, more, answer, view, self.now(), next_game, is_elsewhere, hint
            )
            await hands.answer(reply, hand)

    async def _act_and_store(
        self, reply: Reply, loaded: LoadedTable, action: Action
    ) -> Answer | None:
        try:
            return await loaded.act(action)
        except Unavailable as error:
            log.warning("The database refused %s: %s", reply.subject, error)
            reply.was_not_stored = True
            raise Refused(Problem.ACTION_NOT_STORED) from None

    async def show_hand(self, reply: Reply, game_id: int) -> None:
        await self.act_in_hand(reply, game_id, Look(reply.person))

    async def leave_before_the_deal(self, reply: Reply, game_id: int) -> bool:
        """Leaving a lobby is free. If it has been dealt meanwhile, this asks and returns False."""
        if await self.act(reply, game_id, Leave(reply.person, Terms(Cost.NOTHING, deal=0))):
            await self.act_in_hand(reply, game_id, Leave(reply.person, agreed=None))
            return False
        return True

    async def show_entry(
        self, reply: Reply, loaded: LoadedTournament, watch: Watch | None = None
    ) -> None:
        """The person's hand, or else a table to watch, or how the tournament stands for them."""
        if table := loaded.table_of(reply.person.user_id):
            await self.show_hand(reply, table.id)
        else:
            await self.delivery.of_tournament(loaded).show_entry(reply, watch)

    async def ask_to_leave_tournament(self, reply: Reply, loaded: LoadedTournament) -> None:
        """In the middle of a deal, that deal's own question is asked."""
        person, tournament = reply.person, loaded.as_it_stands
        entry = tournament.entrant(person.user_id)
        if table := loaded.table_of(person.user_id):
            await self.act_in_hand(reply, table.id, Leave(person, agreed=None))
        elif entry is None or entry.dropped or tournament.over:
            await self.show_entry(reply, loaded)
        else:
            await reply.show(
                entrant.ask_to_leave(reply.lang, tournament, person.user_id, self.now())
            )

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
                is_in_chat=table.belongs_to_chat,
                is_slow=table.is_slow,
            )
        )

    async def own_tables(self, person: Person) -> list[Table]:
        """The person's open games here. The most recently played come first."""
        game_ids = await self.db.look_up(find.games_here, person)
        return [await self.tables.peek(game_id) for game_id in game_ids]

    async def own_game(self, reply: Reply) -> int | None:
        """Their latest game in this channel, or else their latest that follows them anywhere."""
        person = reply.person
        tables = [t for t in await self.own_tables(person) if t.has_hand_for(person.user_id)]
        here = [t for t in tables if t.channel_id == reply.person.channel_id and t.kind.has_clock]
        return next((table.id for table in (*here, *(t for t in tables if t.kind.has_owner))), None)

    def is_fresh(self, asked_at: int) -> bool:
        return self.now() - asked_at <= _CONFIRM_WITHIN_SECONDS

    def require_fresh(self, asked_at: int) -> None:
        if not self.is_fresh(asked_at):
            raise Refused(Reason.OUT_OF_DATE)


def _has_own_screen(table: Table, user_id: int) -> bool:
    """Whether the person has a seat or was challenged. Their screen has room for a refusal."""
    return table.has_hand_for(user_id) and not any(s.user_id == user_id for s in table.waiting)
