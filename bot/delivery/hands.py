"""Hands: answering a press with one, and redrawing it through its latest token when others move."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import discord

from bot.delivery.redraws import Redraws
from bot.delivery.reply import NO_PINGS, Editor, Reply
from bot.delivery.requests import FAILURES, patience, worth_retrying
from bot.screens.faces import Faces
from bot.screens.focus import Focus
from bot.screens.hand import hand as hand_screen
from bot.screens.layout import Screen, fingerprint
from bot.tables.live import Live
from bot.tables.room import Room
from bot.tables.view import TableView, table_view
from bot.tasks import Tasks
from db.table import Phase


class Hand:
    """One ephemeral message."""

    def __init__(self, hands: "Hands", live: Live, user_id: int, channel_id: int) -> None:
        self._hands = hands
        self.live = live
        self.user_id = user_id
        self.channel_id = channel_id
        self.message_id: int | None = None
        self.focus = Focus()
        self.editor: Editor | None = None
        self.redraws = Redraws(
            f"a hand of game {live.table.id}", self._redraw, self._rest, hands.tasks
        )
        self._in_flight = False
        self._drawn: int | None = None

    @property
    def editable(self) -> bool:
        return self.editor is not None and self.editor.expires_at > self._hands.room.now()

    def view(self) -> TableView:
        """Only a deadline that is theirs to meet is shown to a player."""
        table = self.live.table
        theirs = table.phase is not Phase.PLAYING or self._in_turn()
        deadline = self.live.deadline(self._hands.room.now()) if theirs else None
        return table_view(table, self.user_id, deadline)

    async def answer(self, reply: Reply) -> None:
        if reply.on_private_message and (self._in_flight or reply.deferred):
            # An answer now could land before the older picture that is on its way.
            await reply.acknowledge()
            self.editor = reply.editor_of_pressed()
            self.redraws.request()
            return
        self.redraws.satisfied()
        try:
            picture = self._picture()
            with self._sending(picture):
                self.editor = await reply.show(picture)
                self.message_id = self.editor.message_id
        except FAILURES:
            self.redraws.request()  # an earlier token may still work
            raise

    async def _redraw(self) -> None:
        if not self.editor or not self.editable:
            return
        editor, picture = self.editor, self._picture()
        if self._drawn is not None and fingerprint(picture) == self._drawn:
            return
        try:
            with self._sending(picture):
                async with patience():
                    await editor.edit(view=picture, allowed_mentions=NO_PINGS)
        except discord.HTTPException as error:
            if worth_retrying(error) or error.status == 400:
                raise
            if self.editor is editor:
                self.editor = None  # a dead token: retries would count against us

    @contextmanager
    def _sending(self, picture: Screen) -> Iterator[None]:
        live, wait = self.live, self.live.wait
        starts_clock = live.table.phase is not Phase.PLAYING or self._in_turn()
        self._in_flight, self._drawn = True, None
        try:
            yield
        finally:
            self._in_flight = False
        if not live.table.solo:
            self._drawn = fingerprint(picture)
            if starts_clock:
                self._hands.room.shown(live, wait)

    def _in_turn(self) -> bool:
        return self.live.table.in_turn == self.user_id

    def _picture(self) -> Screen:
        return hand_screen(self.view(), self.focus, self._hands.faces)

    def _rest(self) -> None:
        table = self.live.table
        if table.ending or not self.editable or table.seat_of(self.user_id) is None:
            self._hands.drop(self)


class Hands:
    def __init__(
        self, room: Room, faces: Faces, tasks: Tasks, lost: Callable[[Live], None]
    ) -> None:
        """`lost` is told when a hand of that game can be redrawn no more."""
        self.room = room
        self.faces = faces
        self.tasks = tasks
        self._lost = lost
        self._of_game: dict[int, list[Hand]] = {}
        self._of_message: dict[int, Hand] = {}

    @asynccontextmanager
    async def answering(self, reply: Reply, live: Live) -> AsyncIterator[Hand]:
        """Answers with the presser's hand as it is when the block ends, unless that raises.

        A private message that was pressed becomes the hand. Otherwise a new one is sent, and
        older copies are removed. Meanwhile no redraw starts, since the answer will do.
        """
        hand = self._hand_for(reply, live)
        with hand.redraws.paused():
            yield hand
            await hand.answer(reply)
            if not reply.on_private_message and hand.message_id:
                self._of_message[hand.message_id] = hand
                for copy in self.of(live, hand.user_id):
                    if copy.message_id and copy.message_id < hand.message_id:
                        self._remove(copy)

    def of(self, live: Live, user_id: int) -> list[Hand]:
        """The person's hands that can be redrawn, or are being sent."""
        hands = self._of_game.get(live.table.id, ())
        return [h for h in hands if h.user_id == user_id and (h.editable or h.redraws.pauses)]

    def changed(self, live: Live) -> None:
        for hand in list(self._of_game.get(live.table.id, ())):
            hand.live = live
            hand.redraws.request()

    def unloaded(self, game_id: int) -> None:
        for hand in list(self._of_game.get(game_id, ())):
            self.drop(hand)

    def drop(self, hand: Hand) -> None:
        self._unlist(hand)
        hand.redraws.close()
        if hand.message_id and self._of_message.get(hand.message_id) is hand:
            del self._of_message[hand.message_id]
        self._lost(hand.live)

    def _hand_for(self, reply: Reply, live: Live) -> Hand:
        person = reply.person
        pressed_id = reply.pressed_id if reply.on_private_message else None
        hand = self._of_message.get(pressed_id or 0)
        if hand is None:
            hand = Hand(self, live, person.user_id, person.channel_id)
            if pressed_id:
                hand.message_id, self._of_message[pressed_id] = pressed_id, hand
        elif hand.live.table.id != live.table.id:
            self._unlist(hand)
            hand.focus = Focus()
        hand.live = live
        hands = self._of_game.setdefault(live.table.id, [])
        if hand not in hands:
            hands.append(hand)
        return hand

    def _unlist(self, hand: Hand) -> None:
        hands = self._of_game.get(hand.live.table.id, [])
        if hand in hands:
            hands.remove(hand)
            if not hands:
                del self._of_game[hand.live.table.id]

    def _remove(self, hand: Hand) -> None:
        async def delete(editor: Editor) -> None:
            with suppress(*FAILURES):
                async with patience():
                    await editor.delete()

        if hand.editor:
            self.tasks.start(delete(hand.editor), f"removing a hand of game {hand.live.table.id}")
        hand.editor = None
        self.drop(hand)
