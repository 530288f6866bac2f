"""A shared table's board, with the reminder of a turn and the invitations."""

from bot.delivery.boards import Board, Drawing
from bot.delivery.channels import Channel, pinging
from bot.delivery.hands import Hands
from bot.screens.game import board as screens
from bot.screens.kit.markup import role_mention, user_mentions
from bot.tables.tables import LoadedTable
from db import preferences
from engine.table.actions import CallOff
from engine.table.model import Ending
from engine.table.view import table_view


class TableBoard(Board[LoadedTable]):
    def __init__(self, loaded: LoadedTable, channel: Channel, hands: Hands) -> None:
        super().__init__(loaded, channel, hands)
        self._nonce = 0
        self._invited: set[int] = set()

    def renew_menus(self, nonce: int) -> None:
        """Call it whenever one of the lobby's menus is used, even if the choice is refused."""
        self._nonce = nonce
        self.redraws.request()

    async def invite(self, host: str, target_id: int, *, is_role: bool) -> bool:
        """False if that member or role has been invited to this table already."""
        if target_id in self._invited:
            return False
        mention = role_mention(target_id) if is_role else user_mentions(target_id)
        screen = screens.invitation(self._channel.lang, self._loaded.id, host, mention)
        ping = pinging(role_ids=[target_id]) if is_role else pinging([target_id])
        await self._channel.pacer.turn()
        await self._channel.send(screen, f"invitation {target_id}", ping)
        self._invited.add(target_id)
        return True

    def _draw(self) -> Drawing:
        loaded, clock = self._loaded, self._loaded.clock
        view = table_view(loaded.table, None, loaded.deadline)
        screen = screens.board(self._channel.lang, view, self._hands.emojis.faces, self._nonce)
        return Drawing(screen, lambda: loaded.mark_shown(clock))

    async def _call_off(self) -> None:
        await self._loaded.act(CallOff(Ending.CHANNEL_LOST))

    async def _mention(self) -> None:
        """The person in turn is reminded once, and that is deleted when their turn is over."""
        loaded, channel = self._loaded, self._channel
        turn = loaded.clock.wait.timed_turn
        if loaded.posts.mention_id and loaded.posts.mentioned_for != turn:
            await self._discard(loaded.posts.mention_id, mention_id=None)
        if user_id := self._to_remind():
            turn, message_id = loaded.clock.wait.timed_turn, None
            if (await loaded.services.db.look_up(preferences.load, user_id)).reminders:
                await channel.pacer.turn()
                if turn != loaded.clock.wait.timed_turn:
                    return  # the turn has passed meanwhile
                with channel.giving_up_if_refused():
                    screen = screens.reminder(channel.lang, loaded.id, user_id)
                    sent = await channel.send(screen, f"reminder {turn}", pinging([user_id]))
                    message_id = sent.id
            await loaded.remember(mention_id=message_id, mentioned_for=turn)

    def _to_remind(self) -> int | None:
        """Someone whose hand cannot be redrawn is reminded at once."""
        loaded = self._loaded
        user_id = loaded.table.in_turn
        if user_id is None or loaded.clock.wait.timed_turn in (None, loaded.posts.mentioned_for):
            return None
        is_due = loaded.clock.reminded or not self._hands.can_reach(loaded, user_id)
        return user_id if is_due else None
