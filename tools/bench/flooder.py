"""One member who sends the costliest commands and presses, one kind after another."""

from functools import partial
from itertools import count, cycle

from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.server import Call, Message
from tools.bench.counting_discord import CountingDiscord

_COPIES = 40  # of each hand
_AN_HOUR = 3_600_000 << 22  # as a difference between ids


class _OldCopies:
    """Copies of a person's hand that the bot has forgotten, as it has after a restart.

    Those that it deletes, or that show a finished game, are replaced by more.
    """

    def __init__(self, person: Person) -> None:
        self._person = person
        self._copies: list[Message] = []
        self._ids = count(person.discord.snowflake() - _AN_HOUR)

    async def press(self) -> Call | None:
        """Presses the one that has waited longest. None while there is no deal to copy."""
        person, hand = self._person, self._person.hand
        self._copies = [c for c in self._copies if c.id in person.messages and _free_press(c)]
        while hand and _free_press(hand) and len(self._copies) < _COPIES:
            copy = Message(next(self._ids), person.channel_id, person, hand.components)
            self._copies.append(copy)
            person.messages[copy.id] = copy
            person.messages[hand.id] = person.messages.pop(hand.id)  # which stays the latest
        if not self._copies:
            return None
        self._copies.append(copy := self._copies.pop(0))
        return await person.press(_free_press(copy), copy)


def _free_press(hand: Message) -> str | None:
    """The label of a button that redraws a hand in a running deal, and makes no move."""
    return next((label for label in ("Back", "More") if label in hand.screen.labels), None)


class Flooder:
    """`table` is a shared one at which the member has a seat. Somebody else steps it."""

    def __init__(self, discord: CountingDiscord) -> None:
        self._discord = discord
        self._alone = alone = self._in_a_new_channel()
        self._solo = self._in_a_new_channel()  # whose hand is always that of the solo game
        self._result: Message | None = None  # of a finished game, with its Review button
        self.table = Table(discord, 3)
        self.table.people[-1].id = discord.member_id
        solo_copies, table_copies = _OldCopies(self._solo), _OldCopies(self.table.people[-1])
        self._actions = cycle(
            [
                partial(alone.command, "hand"),
                table_copies.press,
                partial(alone.command, "review"),
                partial(alone.command, "leaderboard"),
                solo_copies.press,
                partial(self._solo.command, "solo"),
                table_copies.press,
                self._open_thread,
                partial(alone.command, "stats"),
                self._press_review,
                table_copies.press,
                partial(alone.command, "daily"),
            ]
        )

    async def prepare(self) -> None:
        """Finishes one solo game so that there is a deal to review, and begins the other games."""
        game = Solo(self._alone, level="master", opponents=1)
        while not game.over:
            await game.step()
        self._result = self._alone.hand
        await self._solo.command("solo")
        await self.table.started()

    async def step(self) -> Call:
        call = None
        while call is None:
            call = await next(self._actions)()
        return call

    def _in_a_new_channel(self) -> Person:
        person = Person(self._discord, user_id=self._discord.member_id)
        self._discord.member_channels.add(person.channel_id)
        return person

    async def _open_thread(self) -> Call:
        """From another channel each time, so that no channel's rate limit holds the member back."""
        return await self._in_a_new_channel().command("eights", thread=True)

    async def _press_review(self) -> Call:
        return await self._alone.press("Review", self._result)
