"""A tournament's messages: its board, its players' private ones, and the mentions of them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.delivery.boards import Board
from bot.delivery.channels import Channel, pinging
from bot.delivery.hands import Hands
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Editor
from bot.screens.game import tournament as screens
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen
from bot.tables.loaded import LoadedTable
from bot.tables.tournaments import LoadedTournament, Tournaments
from db.connection import Unavailable
from db.play import tournaments
from engine.table.clock import Clock
from engine.table.refusal import Refused
from engine.table.view import table_view
from engine.tournament.model import Stage
from engine.tournament.step import Cancel

_BETWEEN_MENTIONS_SECONDS = 15
_SHOWN_AFTER_MENTION_SECONDS = 30


class TournamentMessages:
    def __init__(
        self,
        loaded: LoadedTournament,
        channel: Channel,
        hands: Hands,
        runner: Tournaments,
        on_finished: Callable[[], None],
    ) -> None:
        self._loaded = loaded
        self._channel = channel
        self._hands = hands
        self._tables = hands.tables
        self._runner = runner
        self._on_finished = on_finished
        self._private: dict[int, tuple[Editor, Language]] = {}  # by user id
        self._mentioned: dict[int, Clock] = {}  # by game id: its clock at the latest mention
        # By message id, the turns that it is about. A later mention deletes it once they are over.
        self._turn_mentions: dict[int, dict[LoadedTable, Clock]] = {}
        self._quiet = False  # it is too soon after the last mention for another
        self.board = Board(self, channel, hands.tasks, self._on_idle)
        name = f"the mentions of {channel.subject}"
        self.mentions = Redraws(name, self._mention, self._on_idle, hands.tasks)

    def changed(self) -> None:
        for user_id in list(self._private):
            if table := self._loaded.table_of(user_id):
                self._hands.adopt(table, user_id, *self._private.pop(user_id))
        self.board.redraws.request()
        self.mentions.request()

    def keep_for_next_deal(self, user_id: int, editor: Editor, lang: Language) -> None:
        """That private message becomes the person's hand when they are next dealt in."""
        self._private[user_id] = editor, lang
        self.changed()  # which may have happened while it was being sent

    # What the board needs to know.

    @property
    def board_id(self) -> int | None:
        return self._loaded.posts.board_id

    @property
    def board_is_moving(self) -> bool:
        return self._loaded.posts.board_is_moving

    @property
    def over(self) -> bool:
        return self._loaded.tournament.over

    def picture(self) -> tuple[Screen, Callable[[], None]]:
        loaded = self._loaded
        views = [table_view(table.table, None) for table in loaded.tables]
        picture = screens.board(self._channel.lang, loaded.tournament, views, loaded.next_round_at)
        return picture, lambda: None

    async def remember_board(self, message_id: int | None, *, moving: bool = False) -> None:
        await self._remember(board_id=message_id, board_is_moving=moving)

    async def channel_lost(self) -> None:
        if self._tables.can_play_in(self._loaded.tournament.guild_id):
            with suppress(Refused, Unavailable):  # the next redraw tries again
                await self._runner.act(self._loaded, Cancel())

    # One message mentions a new round's players. Later ones gather those who cannot see their turn.

    async def _mention(self) -> None:
        loaded, channel = self._loaded, self._channel
        tournament = loaded.tournament
        is_new_round = loaded.posts.announced_round < tournament.round
        if tournament.stage is not Stage.PLAYING:
            return
        if not is_new_round and (self._quiet or not self._unseen_turns()):
            return
        await channel.pacer.turn()
        unseen = {table: table.clock for table in self._unseen_turns()}
        if is_new_round:
            user_ids = [s.user_id for t in loaded.tables for s in t.table.seats if s.user_id]
            picture = screens.round_begins(channel.lang, tournament, user_ids)
            purpose = f"round {tournament.round}"
        else:
            user_ids = [table.table.in_turn for table in unseen if table.table.in_turn]
            picture = screens.your_turn(channel.lang, tournament.id, user_ids)
            purpose = f"turns {[(t.table.id, clock.wait.turn) for t, clock in unseen.items()]}"
        if not user_ids:
            return
        sent = None
        with channel.giving_up_if_refused():
            sent = await channel.send(picture, purpose, pinging(user_ids))
        self._after_mention(unseen, sent.id if sent else None, is_new_round)
        if is_new_round:
            await self._remember(announced_round=tournament.round)

    def _after_mention(
        self, unseen: dict[LoadedTable, Clock], message_id: int | None, is_new_round: bool
    ) -> None:
        """A refused mention starts no clock, and is tried again when the quiet time is over."""
        loop, self._quiet = asyncio.get_running_loop(), True
        loop.call_later(_BETWEEN_MENTIONS_SECONDS, self._end_quiet)
        if message_id is None:
            self.board.refresh()  # which finds out whether the channel is lost
            return
        for table, clock in unseen.items():
            self._mentioned[table.table.id] = clock
            loop.call_later(_SHOWN_AFTER_MENTION_SECONDS, self._tables.shown, table, clock)
        for old_id, turns in list(self._turn_mentions.items()):
            if not any(table.clock.wait == clock.wait for table, clock in turns.items()):
                del self._turn_mentions[old_id]
                self._hands.tasks.start(self._channel.discard(old_id), "removing an old mention")
        if not is_new_round:
            self._turn_mentions[message_id] = unseen
        elif self._loaded.tournament.round > 1:
            self.board.refresh(at_bottom=True)

    def _unseen_turns(self) -> list[LoadedTable]:
        """The tables whose player in turn has neither a hand that can show it nor a mention."""
        return [
            loaded
            for loaded in self._loaded.tables
            if (user_id := loaded.table.in_turn)
            and loaded.clock.awaits_showing
            and not loaded.clock.is_same_run(self._mentioned.get(loaded.table.id))
            and not self._hands.can_reach(loaded, user_id)
        ]

    def _end_quiet(self) -> None:
        self._quiet = False
        self.mentions.request()

    async def _remember(self, **changes: Any) -> None:
        loaded = self._loaded
        loaded.posts = replace(loaded.posts, **changes)
        with self._channel.even_if_not_stored():
            await self._tables.db.write(tournaments.save_posts, loaded.tournament.id, loaded.posts)

    def _on_idle(self) -> None:
        if self.over and self.board.redraws.idle and self.mentions.idle:
            self.board.redraws.close()
            self.mentions.close()
            self._on_finished()
