"""A tournament's board, with its players' private messages and the mentions of them."""

import asyncio

from bot.delivery.boards import Board
from bot.delivery.channels import Channel
from bot.delivery.chat import Chat
from bot.delivery.entries import Entry
from bot.delivery.hands import Hands
from bot.delivery.public_message import Drawing
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.screens.game import board
from bot.screens.game import tournament as screens
from bot.screens.kit.controls import Watch
from bot.tables.tables import LoadedTable
from bot.tables.tournaments import LoadedTournament
from engine.table.announcements import Announcement, News
from engine.table.clock import Clock
from engine.table.view import table_view
from engine.tournament.model import Finish, Stage, Tournament
from engine.tournament.schedule import is_too_late
from engine.tournament.step import Cancel

_BETWEEN_MENTIONS_SECONDS = 15
_SHOWN_AFTER_MENTION_SECONDS = 30
_BETWEEN_LIVE_LINES_SECONDS = 5  # Discord allows a channel about five edits in this time.
_CANCELLED = "cancelled"


class TournamentBoard(Board[LoadedTournament]):
    """During the final, it shows the final's table."""

    def __init__(
        self, loaded: LoadedTournament, channel: Channel, hands: Hands, chat: Chat
    ) -> None:
        super().__init__(loaded, lambda: channel, hands, chat)
        self.tournament: Tournament = loaded.as_it_stands
        self.first_round_is_announced = asyncio.Event()  # It is also set if that fails.
        self._entries: dict[int, Entry] = {}  # By user id.
        self._mentioned: dict[int, Clock] = {}  # By game id, the clock at the latest mention.
        # The turns that each mention is about, by its message id. It is deleted after those turns.
        self._turn_mentions: dict[int, dict[LoadedTable, Clock]] = {}
        self._quiet = False  # It is too soon after the last mention for another.
        self._is_redraw_due = False

    def changed(self) -> None:
        """A new round's hands wait for its mention and its board, so as to be below them."""
        before, self.tournament = self.tournament, self.loaded.as_it_stands
        self._deal_hands()
        self.redraws.request()
        self.mentions.request()
        if self.tournament.round > before.round:
            go_on = self._hands.hold(self.loaded.tables)
            self.mentions.then(lambda: self.redraws.then(go_on))
            self.mentions.then(self.first_round_is_announced.set)
        for redraws in self._private_redraws():
            redraws.request()

    def table_changed(self, table: LoadedTable) -> None:
        if self.loaded.as_it_stands != self.tournament:
            self.changed()
        if table is self._final():
            self.keep_in_view(table)
            self.redraws.request()
        elif not self._is_redraw_due:
            self._is_redraw_due = True
            asyncio.get_running_loop().call_later(
                _BETWEEN_LIVE_LINES_SECONDS, self._show_live_lines
            )
        for entry in self._entries.values():
            if entry.watch and entry.watch.game == table.id:
                entry.redraws.request()

    async def show_entry(self, reply: Reply, watch: Watch | None) -> None:
        """Answers someone who has no deal to play. The message gives way to their next hand."""
        user_id = reply.person.user_id
        entry = Entry(self.loaded, user_id, reply.lang, self._hands.emojis.faces, watch)
        pressed = self._entries.get(user_id)
        if pressed and pressed.token and pressed.token.message_id == reply.pressed_id:
            pressed.close()
        if reply.pressed_id and reply.on_private_message:
            self._hands.give_up(reply.pressed_id)
        screen = entry.screen()
        entry.token, entry.drawn = await reply.show(screen), screen.fingerprint
        self.remove_entry(user_id)
        self._entries[user_id] = entry
        self._deal_hands()  # A round may have been dealt while the answer was being sent.
        entry.redraws.request()

    def remove_entry(self, user_id: int) -> None:
        if (entry := self._entries.pop(user_id, None)) and (token := entry.close()):
            self._hands.remove(token)

    def release(self) -> bool:
        if not (all(redraws.idle for redraws in self._private_redraws()) and super().release()):
            return False
        for entry in self._entries.values():
            entry.close()
        for hand in self._hands.in_tournament(self.loaded.id):
            self._hands.drop(hand)
        return True

    def _private_redraws(self) -> list[Redraws]:
        of_hands = [hand.redraws for hand in self._hands.in_tournament(self.loaded.id)]
        return of_hands + [entry.redraws for entry in self._entries.values()]

    def _deal_hands(self) -> None:
        """Each player's latest private message gives way to their hand."""
        finished = [hand for hand in self._hands.in_tournament(self.loaded.id) if hand.loaded.over]
        for table in self.loaded.tables:
            for user_id in [] if table.over else [seat.user_id for seat in table.table.seats]:
                entry = self._entries.pop(user_id or 0, None)
                earlier = [(h.token, h.lang) for h in finished if h.user_id == user_id]
                earlier += [(entry.close(), entry.lang)] if entry else []
                live = [(token, lang) for token, lang in earlier if token and token.is_live]
                if user_id and live and (entry or not self._hands.can_reach(table, user_id)):
                    token, lang = max(live, key=lambda message: message[0].expires_at)
                    self._hands.adopt(table, user_id, token, lang)
                    for other, _ in live:
                        if other is not token:
                            self._hands.remove(other)

    def _final(self) -> LoadedTable | None:
        """The final's table, while the final is being played."""
        tournament = self.loaded.tournament
        if not tournament.in_final or tournament.over or tournament.waits_for_a_press:
            return None
        return next((table for table in self.loaded.tables if not table.over), None)

    def _draw(self) -> Drawing:
        loaded, lang = self.loaded, self.channel.lang
        if final := self._final():
            view = table_view(final.table, None, final.deadline)
            screen = board.board(lang, view, self._hands.emojis.faces)
        else:
            views = [table_view(table.table, None) for table in loaded.tables]
            screen = screens.board(lang, loaded.as_it_stands, views, loaded.deadline)
        is_decided = loaded.tournament.stage is Stage.DECIDED
        announcement = Announcement(News.RESULT if is_decided else News.BOARD)
        return Drawing(screen, announcement, announcement != loaded.posts.told.announcement)

    async def _call_off(self) -> None:
        await self.loaded.act_unless_over(Cancel(Finish.CHANNEL_LOST))

    async def _mention(self) -> None:
        tournament = self.loaded.tournament
        if tournament.stage is Stage.CHECK_IN and not is_too_late(tournament):
            await self._call_to_check_in()
        elif tournament.stage is Stage.PLAYING and not tournament.waits_for_a_press:
            await self._call_to_play()
        elif tournament.stage is Stage.CANCELLED and self.loaded.posts.mentioned_for != _CANCELLED:
            await self._tell_of_cancellation()

    async def _tell_of_cancellation(self) -> None:
        tournament, channel = self.loaded.tournament, self.channel
        entered = [*(e.user_id for e in tournament.remaining), *tournament.busy_elsewhere]
        knows = tournament.organiser_id if tournament.finish is Finish.BY_ORGANISER else None
        # Whoever schedules one need not be entered in it.
        concerned = dict.fromkeys([tournament.organiser_id, *entered])
        if user_ids := [user_id for user_id in concerned if user_id and user_id != knows]:
            await channel.wait_for_rate_limit()
            with channel.giving_up_if_refused():
                await channel.send(
                    screens.called_off(channel.lang, tournament, user_ids), _CANCELLED
                )
        await self.loaded.remember(mentioned_for=_CANCELLED)

    async def _call_to_check_in(self) -> None:
        loaded, channel = self.loaded, self.channel
        occasion = f"check-in for {loaded.tournament.starts_at}"
        absent = [e.user_id for e in loaded.tournament.entrants if not e.checked_in]
        if loaded.posts.mentioned_for == occasion or not absent:
            return
        await channel.wait_for_rate_limit()
        with channel.giving_up_if_refused():
            screen = screens.check_in(channel.lang, loaded.tournament, absent)
            await channel.send(screen, occasion)
        await loaded.remember(mentioned_for=occasion)
        self.refresh(at_bottom=True)

    async def _call_to_play(self) -> None:
        """Mentions a new round's players, and later anyone whose hand cannot show their turn."""
        loaded, channel = self.loaded, self.channel
        tournament = loaded.tournament
        this_round = f"round {tournament.round}"
        is_new_round = loaded.posts.mentioned_for != this_round
        if not is_new_round and (self._quiet or not self._unseen_turns()):
            return
        await channel.wait_for_rate_limit()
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
        message_id = None
        with channel.giving_up_if_refused():
            message_id = await channel.send(screen, purpose)
        await self._after_mention(unseen, message_id, is_new_round)
        if is_new_round:
            await loaded.remember(mentioned_for=this_round)

    async def _after_mention(
        self, unseen: dict[LoadedTable, Clock], message_id: int | None, is_new_round: bool
    ) -> None:
        """A refused mention starts no clock, and is tried again when the quiet time is over."""
        loop, self._quiet = asyncio.get_running_loop(), True
        loop.call_later(_BETWEEN_MENTIONS_SECONDS, self._end_quiet)
        if message_id is None:
            self.refresh()  # The redraw finds out whether the channel is lost.
            return
        for table, clock in unseen.items():
            self._mentioned[table.id] = clock
            loop.call_later(_SHOWN_AFTER_MENTION_SECONDS, table.mark_shown, clock)
        for old_id, turns in list(self._turn_mentions.items()):
            if not any(table.clock.wait == clock.wait for table, clock in turns.items()):
                del self._turn_mentions[old_id]
                await self._message.discard(old_id)
        if not is_new_round:
            self._turn_mentions[message_id] = unseen
        elif self.loaded.tournament.round > 1:
            self.refresh(at_bottom=True)

    def _unseen_turns(self) -> list[LoadedTable]:
        """The tables whose player in turn has neither a hand that can show it nor a mention."""
        return [
            loaded
            for loaded in self.loaded.tables
            if (user_id := loaded.table.in_turn)
            and loaded.clock.awaits_showing
            and not loaded.clock.is_same_run(self._mentioned.get(loaded.id))
            and not self._hands.can_reach(loaded, user_id)
        ]

    def _show_live_lines(self) -> None:
        self._is_redraw_due = False
        self.redraws.request()

    def _end_quiet(self) -> None:
        self._quiet = False
        self.mentions.request()
