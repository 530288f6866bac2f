"""A table's board, and the mentions of the people whom a live table is waiting for."""

from contextlib import suppress
from math import inf

from bot.delivery.board_kinds import EditedBoard, PostedBoard
from bot.delivery.boards import Board
from bot.delivery.channels import Channel
from bot.delivery.chat import Chat
from bot.delivery.follow_ups import FollowUps
from bot.delivery.hands import Hands
from bot.delivery.public_message import Drawing
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.delivery.tokens import Token
from bot.screens.game import board as screens
from bot.screens.game import challenge, slow
from bot.screens.kit import controls
from bot.tables.tables import LoadedTable
from db import preferences
from engine.table import announcements
from engine.table.actions import CallOff
from engine.table.announcements import News, Told
from engine.table.model import Ending, Phase
from engine.table.view import table_view

_WATCHING_SECONDS = 2 * 60  # For so long after a press, a lobby's host needs no mention.
_FIRST_GUEST = "first guest"  # The occasion on which a lobby's host is mentioned.


class TableBoard(Board[LoadedTable]):
    def __init__(
        self, loaded: LoadedTable, own: Channel, follow_ups: FollowUps, hands: Hands, chat: Chat
    ) -> None:
        """It writes through its `own` channel while the bot is a member there."""
        super().__init__(loaded, lambda: own if loaded.table.has_bot else follow_ups, hands, chat)
        self._follow_ups = follow_ups
        self._posted = PostedBoard(self._message)
        self._muted: set[int] = set()  # The players who have turned their reminders off.
        self._nonce = 0

    @property
    def _kind(self) -> EditedBoard | PostedBoard:
        return self._posted if self.loaded.table.has_plain_message else self._edited

    def renew_menus(self, nonce: int) -> None:
        """Call it whenever one of the lobby's menus is used, even if the choice is refused."""
        self._nonce = nonce
        self.redraws.request()

    def pressed(self, reply: Reply) -> None:
        super().pressed(reply)
        person = reply.person
        is_only_way = not person.has_bot and person.channel_id == self.loaded.table.channel_id
        if is_only_way and self._follow_ups.pressed(reply):
            self.redraws.request()
        if self._is_on_old_board(reply) and (token := reply.hold_pressed()):
            self._hands.tasks.start(self._correct(token, reply.on_plain_message), "an old board")

    def _is_on_old_board(self, reply: Reply) -> bool:
        """An old board stays behind where the bot could not delete it, and after a restore."""
        control, posts = reply.control, self.loaded.posts
        stays_true = isinstance(control, controls.Invited | controls.Rematch)
        is_for_game = isinstance(control, controls.InGame) and control.game == self.loaded.id
        is_current = reply.pressed_id in (posts.board_id, posts.mention_id) or posts.posting
        return is_for_game and not (
            stays_true or is_current or reply.on_private_message or reply.answered
        )

    async def _correct(self, token: Token, is_plain: bool) -> None:
        """Shows the game on an old board, or deletes one that is the other kind of message."""
        await self._load_muted()
        screen = self._draw().screen
        with suppress(*FAILURES):
            await (token.show(screen) if is_plain == bool(screen.content) else token.delete())

    async def _redraw(self) -> None:
        await self._load_muted()
        table = self.loaded.table
        if table.is_quiet and table.ending is Ending.WITHDRAWN:
            await self._message.discard(self.loaded.posts.board_id, board_id=None, told=Told())
        await super()._redraw()

    async def _load_muted(self) -> None:
        table, db = self.loaded.table, self.loaded.services.db
        if table.is_slow or table.challenged:
            user_ids = [seat.user_id for seat in table.seats if seat.user_id]
            self._muted = await db.look_up(preferences.without_reminders, user_ids)

    def _draw(self) -> Drawing:
        loaded, lang, faces = self.loaded, self.channel.lang, self._hands.emojis.faces
        table, clock, now = loaded.table, loaded.clock, loaded.now().wall
        view, announcement = (
            table_view(table, None, loaded.deadline),
            announcements.current(table, now),
        )
        is_owed = announcements.is_owed(table, loaded.posts.told, now)
        if not table.has_plain_message:
            screen = screens.board(lang, view, faces, self._nonce)
            return Drawing(screen, announcement, is_owed, lambda: loaded.mark_shown(clock))
        user_ids = [n for n in announcements.mentioned(table, announcement) if n not in self._muted]
        if table.challenged:
            return Drawing(challenge.public(lang, view, user_ids), announcement, is_owed)
        is_last_call = announcement.news is News.LAST_CALL
        screen = slow.public(lang, view, faces, user_ids, is_last_call=is_last_call)
        return Drawing(screen, announcement, is_owed)

    async def _call_off(self) -> None:
        await self.loaded.act_unless_over(CallOff(Ending.CHANNEL_LOST))

    async def _mention(self) -> None:
        """Mentions a person once for each occasion, and deletes that when the occasion is over."""
        loaded, channel = self.loaded, self.channel
        if loaded.posts.mention_id and loaded.posts.mentioned_for != self._occasion():
            await self._message.discard(loaded.posts.mention_id, mention_id=None)
        occasion, message_id = self._occasion(), None
        if occasion in (None, loaded.posts.mentioned_for) or not (user_id := self._to_mention()):
            return
        if (await loaded.services.db.look_up(preferences.load, user_id)).reminders:
            await channel.wait_for_rate_limit()
            if occasion != self._occasion():
                return
            draw = screens.first_guest if occasion == _FIRST_GUEST else screens.reminder
            with channel.giving_up_if_refused():
                screen = draw(channel.lang, table_view(loaded.table, None), user_id)
                message_id = await channel.send(screen, f"mention for {occasion}")
        await loaded.remember(mention_id=message_id, mentioned_for=occasion)

    def _occasion(self) -> str | None:
        table = self.loaded.table
        if table.phase is Phase.LOBBY:
            return _FIRST_GUEST if table.present > 1 else None
        return self.loaded.clock.wait.timed_turn if table.is_live else None

    def _to_mention(self) -> int | None:
        """The user id of whoever is due a mention. That is at once if their hand is unreachable."""
        loaded = self.loaded
        if loaded.table.phase is Phase.LOBBY:
            host_id = loaded.table.host_id
            quiet_for = loaded.now().wall - loaded.pressed_at.get(host_id or 0, -inf)
            if quiet_for >= _WATCHING_SECONDS:
                return host_id
            self.mentions.request_in(_WATCHING_SECONDS - quiet_for + 0.1)
            return None
        user_id = loaded.table.in_turn
        is_due = user_id and (loaded.clock.reminded or not self._hands.can_reach(loaded, user_id))
        return user_id if is_due else None
