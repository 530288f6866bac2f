"""A tournament's board, with its players' private messages and the mentions of them."""

import asyncio

from bot.delivery.boards import Board, Drawing
from bot.delivery.channels import Channel, pinging
from bot.delivery.hands import Hands
from bot.delivery.reply import Token
from bot.screens.game import tournament as screens
from bot.screens.kit.language import Language
from bot.tables.tables import LoadedTable
from bot.tables.tournaments import LoadedTournament
from engine.table.clock import Clock
from engine.table.view import table_view
from engine.tournament.model import Stage
from engine.tournament.step import Cancel

_BETWEEN_MENTIONS_SECONDS = 15
_SHOWN_AFTER_MENTION_SECONDS = 30


class TournamentBoard(Board[LoadedTournament]):
    def __init__(self, loaded: LoadedTournament, channel: Channel, hands: Hands) -> None:
        super().__init__(loaded, channel, hands)
        self._private: dict[int, tuple[Token, Language]] = {}  # by user id
        self._mentioned: dict[int, Clock] = {}  # by game id: its clock at the latest mention
        # By message id, the turns that it is about. A later mention deletes it once they are over.
        self._turn_mentions: dict[int, dict[LoadedTable, Clock]] = {}
        self._quiet = False  # it is too soon after the last mention for another

    def changed(self) -> None:
        for user_id in list(self._private):
            if table := self._loaded.table_of(user_id):
                self._hands.adopt(table, user_id, *self._private.pop(user_id))
        self.redraws.request()
        self.mentions.request()

    def keep_for_next_deal(self, user_id: int, token: Token, lang: Language) -> None:
        """That private message becomes the person's hand when they are next dealt in."""
        self._private[user_id] = token, lang
        self.changed()  # which may have happened while it was being sent

    async def _draw(self) -> Drawing:
        loaded = self._loaded
        views = [table_view(table.table, None) for table in loaded.tables]
        return Drawing(screens.board(self.channel.lang, loaded.tournament, views, loaded.deadline))

    async def _call_off(self) -> None:
        await self._loaded.act(Cancel())

    # One message mentions a new round's players. Later ones gather those who cannot see their turn.

    async def _mention(self) -> None:
        loaded, channel = self._loaded, self.channel
        tournament = loaded.tournament
        this_round = f"round {tournament.round}"
        is_new_round = loaded.posts.mentioned_for != this_round
        if tournament.stage is not Stage.PLAYING or tournament.waits_for_a_press:
            return
        if not is_new_round and (self._quiet or not self._unseen_turns()):
            return
        await channel.turn()
        unseen = {table: table.clock for table in self._unseen_turns()}
        if is_new_round:
            user_ids = [s.user_id for t in loaded.tables for s in t.table.seats if s.user_id]
            screen = screens.round_begins(channel.lang, tournament, user_ids)
            purpose = this_round
        else:
            user_ids = [table.table.in_turn for table in unseen if table.table.in_turn]
            screen = screens.your_turn(channel.lang, tournament.id, user_ids)
            purpose = f"turns {[(t.id, clock.wait.turn) for t, clock in unseen.items()]}"
        if not user_ids:
            return
        sent = None
        with channel.giving_up_if_refused():
            sent = await channel.send(screen, purpose, pinging(user_ids))
        await self._after_mention(unseen, sent.message_id if sent else None, is_new_round)
        if is_new_round:
            await loaded.remember(mentioned_for=this_round)

    async def _after_mention(
        self, unseen: dict[LoadedTable, Clock], message_id: int | None, is_new_round: bool
    ) -> None:
        """A refused mention starts no clock, and is tried again when the quiet time is over."""
        loop, self._quiet = asyncio.get_running_loop(), True
        loop.call_later(_BETWEEN_MENTIONS_SECONDS, self._end_quiet)
        if message_id is None:
            self.refresh()  # which finds out whether the channel is lost
            return
        for table, clock in unseen.items():
            self._mentioned[table.id] = clock
            loop.call_later(_SHOWN_AFTER_MENTION_SECONDS, table.mark_shown, clock)
        for old_id, turns in list(self._turn_mentions.items()):
            if not any(table.clock.wait == clock.wait for table, clock in turns.items()):
                del self._turn_mentions[old_id]
                await self._discard(old_id)
        if not is_new_round:
            self._turn_mentions[message_id] = unseen
        elif self._loaded.tournament.round > 1:
            self.refresh(at_bottom=True)

    def _unseen_turns(self) -> list[LoadedTable]:
        """The tables whose player in turn has neither a hand that can show it nor a mention."""
        return [
            loaded
            for loaded in self._loaded.tables
            if (user_id := loaded.table.in_turn)
            and loaded.clock.awaits_showing
            and not loaded.clock.is_same_run(self._mentioned.get(loaded.id))
            and not self._hands.can_reach(loaded, user_id)
        ]

    def _end_quiet(self) -> None:
        self._quiet = False
        self.mentions.request()
