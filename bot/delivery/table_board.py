"""A table's board, and the mentions of the people whom it is waiting for."""

from contextlib import suppress
from math import inf

from bot.delivery.boards import Board, Drawing
from bot.delivery.channels import Channel, pinging
from bot.delivery.chat import Chat
from bot.delivery.hands import Hands
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.delivery.tokens import Token
from bot.screens.game import board as screens
from bot.screens.game import challenge, slow
from bot.tables.tables import LoadedTable
from db import preferences
from engine.table.actions import CallOff
from engine.table.deadlines import announcement
from engine.table.model import Ending, Phase, Presence
from engine.table.view import table_view

_WATCHING_SECONDS = 2 * 60  # for so long after a press, a person needs no mention
_FIRST_GUEST = "first guest"  # what a lobby's host is mentioned for


class TableBoard(Board[LoadedTable]):
    def __init__(self, loaded: LoadedTable, channel: Channel, hands: Hands, chat: Chat) -> None:
        super().__init__(loaded, channel, hands, chat)
        self._nonce = 0
        # A slow game is loaded for each turn, so its board is not checked for that alone.
        is_playing = loaded.table.is_slow and loaded.table.phase is Phase.PLAYING
        self._trusts_board = is_playing and loaded.posts.announced == announcement(loaded.table)
        self._loaded_as = loaded.table

    def renew_menus(self, nonce: int) -> None:
        """Call it whenever one of the lobby's menus is used, even if the choice is refused."""
        self._nonce = nonce
        self.redraws.request()

    def pressed(self, reply: Reply) -> None:
        """Where the bot is not a member, an old message can be reached only by a press on it."""
        super().pressed(reply)
        table, posts = self._loaded.table, self._loaded.posts
        is_old = not (
            reply.on_private_message or reply.pressed_id in (None, posts.board_id, posts.mention_id)
        )
        if (
            table.is_without_bot
            and table.phase is not Phase.LOBBY
            and is_old
            and not reply.answered
        ):
            token = reply.hold_pressed()
            assert token
            self._hands.tasks.start(self._correct(token, reply.on_plain_message), "an old board")

    async def _correct(self, token: Token, is_plain: bool) -> None:
        """Discord cannot make a plain message into the other kind and back."""
        screen = (await self._draw()).screen
        with suppress(*FAILURES):
            await (token.show(screen) if is_plain == bool(screen.content) else token.delete())

    async def _draw(self) -> Drawing:
        loaded, lang, faces = self._loaded, self.channel.lang, self._hands.emojis.faces
        mentioned = await self._wanting_mentions() if loaded.table.is_slow else []
        table, clock, announces = loaded.table, loaded.clock, announcement(loaded.table)
        view = table_view(table, None, loaded.deadline)
        if announces is None:
            return Drawing(
                screens.board(lang, view, faces, self._nonce), lambda: loaded.mark_shown(clock)
            )
        if table.challenged:
            pings = pinging(filter(None, [table.awaited]))
            return Drawing(challenge.public(lang, view), announces=announces, pings=pings)
        called = [table.in_turn] if table.in_turn else self._players()
        unaware = [user_id for user_id in called if not self._was_watching(user_id)]
        mention_at = table.active_at + _WATCHING_SECONDS
        if not unaware and (table.ending or self._wait_until(mention_at, self.redraws)):
            announces = loaded.posts.announced or "the deal"  # so it is only edited for now
        pinged = [
            user_id for user_id in (unaware if table.ending else called) if user_id in mentioned
        ]
        return Drawing(
            slow.public(lang, view, faces, pinged), announces=announces, pings=pinging(pinged)
        )

    async def _redraw(self) -> None:
        if not (self._trusts_board and self._loaded.table == self._loaded_as):
            await super()._redraw()

    def refresh(self, *, at_bottom: bool = False) -> None:
        self._trusts_board = False
        super().refresh(at_bottom=at_bottom)

    async def _call_off(self) -> None:
        await self._loaded.act(CallOff(Ending.CHANNEL_LOST))

    async def _mention(self) -> None:
        """A person is mentioned once for each occasion, and that is deleted when it has passed."""
        loaded, channel = self._loaded, self.channel
        if loaded.posts.mention_id and loaded.posts.mentioned_for != self._occasion():
            await self._discard(loaded.posts.mention_id, mention_id=None)
        occasion, message_id = self._occasion(), None
        if occasion in (None, loaded.posts.mentioned_for) or not (user_id := self._to_mention()):
            return
        if (await loaded.services.db.look_up(preferences.load, user_id)).reminders:
            await channel.turn()
            if occasion != self._occasion():
                return
            draw = screens.first_guest if occasion == _FIRST_GUEST else screens.reminder
            with channel.giving_up_if_refused():
                screen = draw(channel.lang, table_view(loaded.table, None), user_id)
                sent = await channel.send(screen, f"mention for {occasion}", pinging([user_id]))
                message_id = sent.message_id
        await loaded.remember(mention_id=message_id, mentioned_for=occasion)

    def _occasion(self) -> str | None:
        table = self._loaded.table
        if table.phase is Phase.LOBBY:
            return _FIRST_GUEST if table.present > 1 else None
        return self._loaded.clock.wait.timed_turn if table.is_live else None

    def _to_mention(self) -> int | None:
        """A player whose hand cannot be redrawn is reminded at once."""
        loaded = self._loaded
        if loaded.table.phase is Phase.LOBBY:
            host_id = loaded.table.host_id
            pressed_at = loaded.pressed_at.get(host_id or 0, -inf)
            is_watching = self._wait_until(pressed_at + _WATCHING_SECONDS, self.mentions)
            return None if is_watching else host_id
        user_id = loaded.table.in_turn
        is_due = user_id and (loaded.clock.reminded or not self._hands.can_reach(loaded, user_id))
        return user_id if is_due else None

    def _players(self) -> list[int]:
        seats = self._loaded.table.seats
        return [s.user_id for s in seats if s.user_id and s.presence is not Presence.LEFT]

    async def _wanting_mentions(self) -> list[int]:
        return await self._loaded.services.db.look_up(preferences.with_reminders, self._players())

    def _was_watching(self, user_id: int) -> bool:
        """Whether the person had just pressed something when the table last changed."""
        pressed_at = self._loaded.pressed_at.get(user_id, -inf)
        return pressed_at > self._loaded.table.active_at - _WATCHING_SECONDS

    def _wait_until(self, moment: float, redraws: Redraws) -> bool:
        """Whether that is still to come. If so, `redraws` is requested then."""
        seconds = moment - self._loaded.now().wall
        if seconds > 0:
            redraws.request_in(seconds + 0.1)
        return seconds > 0
