"""Hands: answering a press with one, and redrawing it through its latest token when others move."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import discord

from bot.delivery.chat import Chats
from bot.delivery.emojis import Emojis
from bot.delivery.pictures import Sent
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, INVALID_MESSAGE, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.game.hand import hand as hand_screen
from bot.screens.game.hand_state import HandState
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen
from bot.tables.tables import LoadedTable
from bot.tasks import Tasks
from engine.table.model import Phase, Table
from engine.table.step import Question
from engine.table.view import table_view
from engine.tournament.model import Tournament

_RETRY_SECONDS = 0.5
_HOLD_SECONDS = 2  # The longest that hands wait for the public messages that go above them.
_COPIES_REDRAWN = 3  # Only so many copies of one hand are redrawn: the ones pressed last.


def live_turn(table: Table) -> tuple[int, int, int] | None:
    """A name for the turn, if a person has it and others are sitting there waiting."""
    if not (table.is_live and table.log and table.in_turn):
        return None
    return table.id, table.log.number, len(table.log.deal.history)


class Hand:
    """One ephemeral message."""

    def __init__(self, hands: "Hands", loaded: LoadedTable, user_id: int, lang: Language) -> None:
        self.loaded = loaded
        self.lang = lang
        self.user_id = user_id
        self.message_id: int | None = None
        self.state = HandState()
        self.token: Token | None = None
        name = f"a hand of game {loaded.id}"
        self.redraws = Redraws(name, self._redraw, hands.tasks, self.drop_if_finished)
        self._hands = hands
        self.failing = False  # The latest redraw did not get through.
        self.goes_to_bottom = False  # The next redraw sends a new message.
        self._turn_shown: object = None
        self._not_found: Token | None = None
        self._in_flight = False
        self._drawn: int | None = None  # The fingerprint of what the message is known to show.

    @property
    def editable(self) -> bool:
        return self.token is not None and self.token.is_live

    async def answer(self, reply: Reply) -> None:
        if reply.on_private_message and (self._in_flight or reply.deferred or self._should_move()):
            # An answer now could land before the older screen that is on its way.
            await reply.acknowledge()
            self.token = reply.token_of_pressed()
            self.redraws.request()
            return
        self.redraws.satisfied()
        try:
            self.token = await self._send(self._screen(), reply.show)
            self.message_id = self.token.message_id
        except Exception:
            self.redraws.request()  # An earlier token may still work.
            if self.loaded.table.in_turn == self.user_id:
                self.loaded.after_fault()
            raise

    async def _redraw(self) -> None:
        if not self.token or not self.editable:
            return
        token, screen = self.token, self._screen()
        if self._should_move() and await self._move(token, screen):
            return
        if self._drawn is not None and screen.fingerprint == self._drawn:
            return
        try:
            await self._send(screen, token.show)
        except FAILURES as error:
            if (
                not isinstance(error, discord.HTTPException)
                or worth_retrying(error)
                or error.status == 400
            ):
                self.failing = True
                self._hands.on_unreachable(self)
                raise
            if error.status == 404 and self._not_found is not token:
                self._not_found = token  # Now and then Discord does not know a fresh token yet.
                await asyncio.sleep(_RETRY_SECONDS)
                self.redraws.request()
            elif self.token is token:
                self.token = None  # The token is dead, and Discord counts retries against us.

    def _should_move(self) -> bool:
        """A hand is sent again when its player's turn comes and chat has buried it."""
        table = self.loaded.table
        turn = live_turn(table) if table.in_turn == self.user_id else None
        if turn in (None, self._turn_shown):
            return self.goes_to_bottom
        is_buried = self._hands.chats.has_buried(table.channel_id, self.message_id or 0)
        return self.goes_to_bottom or is_buried

    async def _move(self, old: Token, screen: Screen) -> bool:
        """Sends the hand as a new message. Returns False if Discord would not take one."""
        self.goes_to_bottom = False
        try:
            new = await self._send(screen, old.show_below)
        except FAILURES:
            return False
        if self.token is old:
            self._hands.moved(self, new)
        else:  # The old message was pressed or replaced meanwhile, so the new one is surplus.
            self._drawn = None
            self._hands.remove(new)
        return True

    async def _send(self, screen: Screen, show: Callable[[Screen], Awaitable[Sent]]) -> Sent:
        """If Discord refuses a screen that has card emojis, it is sent again in text."""
        try:
            with self._sending(screen):
                return await show(screen)
        except discord.HTTPException as error:
            if error.code != INVALID_MESSAGE or not screen.button_emojis:
                raise
        self._hands.emojis.replace(screen.button_emojis)
        with self._sending(in_text := self._screen()):
            return await show(in_text)

    @contextmanager
    def _sending(self, screen: Screen) -> Iterator[None]:
        loaded, clock, is_awaited = self.loaded, self.loaded.clock, self._is_awaited()
        turn, is_first_sight = live_turn(loaded.table), self._has_unseen_cards()
        self._in_flight, self._drawn = True, None
        try:
            yield
        finally:
            self._in_flight = False
        self.failing, self._turn_shown = False, turn
        # A solo hand changes only at its player's presses, so comparing it would save nothing.
        if not loaded.table.kind.has_owner:
            self._drawn = screen.fingerprint
        if is_awaited:
            loaded.mark_shown(clock)
        if is_first_sight:
            loaded.mark_cards_shown(self.user_id)

    def _has_unseen_cards(self) -> bool:
        """Whether the hand is now showing cards to someone who has seen none in this game."""
        table, state = self.loaded.table, self.state
        shows_cards = table.phase is Phase.PLAYING and not isinstance(state.answer, Question)
        return shows_cards and any(
            s.user_id == self.user_id and not s.saw_cards for s in table.seats
        )

    def _is_awaited(self) -> bool:
        """Whether the table's clock is about this person, alone or among others."""
        table = self.loaded.table
        return table.phase is not Phase.PLAYING or table.in_turn == self.user_id

    def _screen(self) -> Screen:
        # A live deadline moves when its turn is shown, which would redraw every hand once more.
        deadline = self.loaded.deadline if self._is_awaited() or self.loaded.table.is_slow else None
        view = table_view(self.loaded.table, self.user_id, deadline)
        self.state = self.state.at(view)
        state, host = self.state, self.loaded.rematch_by
        if host and host.user_id != self.user_id:
            state = replace(state, rematch_by=host.name)
        if self.loaded.overdue_turn is not None:
            state = replace(state, is_overdue=True)
        if view.tournament:
            state = replace(state, tournament=self._hands.tournament(view.tournament.id))
        return hand_screen(self.lang, view, state, self._hands.emojis.faces)

    def drop_if_finished(self) -> None:
        table = self.loaded.table
        # The other hands stay, to tell of a rematch or of how their tournament goes on.
        has_news = table.tournament and self._hands.tournament(table.tournament.id)
        is_over = table.ending and not (table.kind.has_board or has_news)
        if is_over or not self.editable or not table.has_hand_for(self.user_id):
            self._hands.drop(self)


class Hands:
    def __init__(
        self,
        emojis: Emojis,
        tasks: Tasks,
        chats: Chats,
        tournament: Callable[[int], Tournament | None],
        on_unreachable: Callable[[Hand], None],
    ) -> None:
        """`on_unreachable` is told when a hand's redraw has failed, or it is redrawn no more."""
        self.emojis = emojis
        self.tasks = tasks
        self.chats = chats
        self.tournament = tournament
        self.on_unreachable = on_unreachable
        self._of_game: dict[int, list[Hand]] = {}  # Each list is in the order of the last presses.
        self._of_message: dict[int, Hand] = {}

    @contextmanager
    def reserved(self, reply: Reply, loaded: LoadedTable) -> Iterator[Hand]:
        """The hand to `answer` with. It is not redrawn in the block, since the answer will do.

        A private message that was pressed becomes the hand. Otherwise it is a new message.
        """
        hand = self._hand_for(reply, loaded)
        with hand.redraws.paused():
            yield hand

    async def answer(self, reply: Reply, hand: Hand) -> None:
        await hand.answer(reply)
        if not reply.on_private_message:
            self._replace_older(hand)

    async def revive(self, reply: Reply, loaded: LoadedTable) -> None:
        """Redraws a pressed hand that was no longer redrawn, for a press with another answer."""
        known = self._of_message.get(reply.pressed_id or 0)
        is_hand = reply.on_private_message and loaded.table.has_hand_for(reply.person.user_id)
        if is_hand and not (known and known.editable):
            with self.reserved(reply, loaded) as hand:
                await reply.acknowledge()
                hand.token = reply.token_of_pressed()
                hand.redraws.request()

    def moved(self, hand: Hand, new: Token) -> None:
        assert hand.token
        self._of_message.pop(hand.token.message_id, None)
        self.remove(hand.token)
        hand.message_id, hand.token = new.message_id, new
        self._replace_older(hand)

    def adopt(self, loaded: LoadedTable, user_id: int, token: Token, lang: Language) -> None:
        """Sends the person's hand at this table in place of an earlier private message."""
        self.give_up(token.message_id)
        hand = self._of_message[token.message_id] = Hand(self, loaded, user_id, lang)
        hand.message_id, hand.token, hand.goes_to_bottom = token.message_id, token, True
        self._of_game.setdefault(loaded.id, []).append(hand)
        hand.redraws.request()

    def hold(self, tables: Iterable[LoadedTable]) -> Callable[[], None]:
        """Pauses these tables' hands, for a moment at most. Returns the function to resume them."""
        pauses = ExitStack()
        for loaded in tables:
            for hand in self._of_game.get(loaded.id, ()):
                pauses.enter_context(hand.redraws.paused())
        pauses.callback(asyncio.get_running_loop().call_later(_HOLD_SECONDS, pauses.close).cancel)
        return pauses.close

    def in_tournament(self, tournament_id: int) -> list[Hand]:
        """The hands at the tables of all its rounds."""
        return [
            hand
            for hands in self._of_game.values()
            if (part_of := hands[0].loaded.table.tournament) and part_of.id == tournament_id
            for hand in hands
        ]

    def remove(self, token: Token) -> None:
        """Deletes a private message, which may be a hand."""

        async def delete() -> None:
            with suppress(*FAILURES):
                await token.delete()

        self.give_up(token.message_id)
        self.tasks.start(delete(), "removing a private message")

    def can_reach(self, loaded: LoadedTable, user_id: int) -> bool:
        return any(not hand.failing for hand in self._of(loaded, user_id)[-_COPIES_REDRAWN:])

    def _of(self, loaded: LoadedTable, user_id: int) -> list[Hand]:
        """The person's hands that can be redrawn, or are being sent."""
        hands = self._of_game.get(loaded.id, ())
        return [h for h in hands if h.user_id == user_id and (h.editable or h.redraws.pauses)]

    def redraw(self, loaded: LoadedTable) -> None:
        """Hands that can no longer be redrawn are dropped instead."""
        copies: dict[int, int] = {}  # by user id
        for hand in self._of_game.get(loaded.id, [])[::-1]:
            copies[hand.user_id] = copies.get(hand.user_id, 0) + 1
            if copies[hand.user_id] <= _COPIES_REDRAWN:
                hand.redraws.request()
            elif hand.redraws.idle:
                hand.drop_if_finished()

    def release(self, loaded: LoadedTable) -> bool:
        """Drops the table's hands, unless one is being drawn."""
        hands = list(self._of_game.get(loaded.id, ()))
        if not all(hand.redraws.idle for hand in hands):
            return False
        for hand in hands:
            self.drop(hand)
        return True

    def drop(self, hand: Hand) -> None:
        self._unlist(hand)
        hand.redraws.close()
        if hand.message_id and self._of_message.get(hand.message_id) is hand:
            del self._of_message[hand.message_id]
        self.on_unreachable(hand)

    def _hand_for(self, reply: Reply, loaded: LoadedTable) -> Hand:
        pressed_id = reply.pressed_id if reply.on_private_message else None
        hand = self._of_message.get(pressed_id or 0)
        if hand is None:
            hand = Hand(self, loaded, reply.person.user_id, reply.lang)
            if pressed_id:
                hand.message_id, self._of_message[pressed_id] = pressed_id, hand
        self._unlist(hand)
        if hand.loaded is not loaded:
            hand.loaded, hand.state = loaded, HandState()
        hand.lang = reply.lang
        self._of_game.setdefault(loaded.id, []).append(hand)
        return hand

    def _unlist(self, hand: Hand) -> None:
        hands = self._of_game.get(hand.loaded.id, [])
        if hand in hands:
            hands.remove(hand)
            if not hands:
                del self._of_game[hand.loaded.id]

    def _replace_older(self, hand: Hand) -> None:
        """A new message replaces the person's older copies."""
        if hand.message_id is None:
            return
        self._of_message[hand.message_id] = hand
        for copy in self._of(hand.loaded, hand.user_id):
            if copy.message_id and copy.message_id < hand.message_id:
                if copy.token:
                    self.remove(copy.token)
                else:
                    self.drop(copy)

    def give_up(self, message_id: int) -> None:
        """Stops redrawing a private message, if it is a hand."""
        if hand := self._of_message.get(message_id):
            hand.token = None
            self.drop(hand)
