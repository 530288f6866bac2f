"""People on the fake Discord server. They act only on the messages that they were sent."""

import asyncio
import re

from tests.fake_discord import payloads
from tests.fake_discord.process import until


class Person:
    def __init__(self, discord, guild_id=None, channel_id=None, user_id=None):
        self.discord = discord
        self.id = user_id or discord.snowflake()
        self.channel_id = channel_id or discord.snowflake()
        self._guild_id = guild_id or discord.guild_ids[0]
        self.messages = {}  # ephemeral, by id
        self.on_press = lambda label, custom_id, call: None

    @property
    def guild_id(self):
        return None if self.channel_id in self.discord.group_dms else self._guild_id

    @property
    def has_commands(self):
        return self.discord.group_dms.get(self.channel_id) in (None, self.id)

    def install_the_app(self):
        """Makes their channel a group DM, in which nobody else has it."""
        self.discord.group_dms[self.channel_id] = self.id

    @property
    def hand(self):
        for message in reversed(self.messages.values()):
            if message.screen.is_hand:
                return message
        return None

    async def command(self, name, **options):
        """On a busy machine the answer is deferred, and then this waits for what follows."""
        call = await self.discord.interact(self, payloads.command(name, options))
        if call.response == 5:
            await until(lambda: call.original.components or call.original.content)
        return call

    async def press(self, label, message=None):
        message = message or self.hand
        custom_id = message.screen.button(label)["custom_id"]
        call = await self.discord.interact(
            self, {"custom_id": custom_id, "component_type": 2}, message
        )
        self.on_press(label, custom_id, call)
        return call

    async def press_board(self, label, board):
        """The bot acknowledges such a press at once, so this waits for the message that follows."""
        call = await self.press(label, board)
        if call.response == 6:
            await until(lambda: call.follow_ups)
        return call

    async def choose(self, menu, value, message):
        """`menu` is words that the menu shows."""
        custom_id = message.screen.menu(menu)["custom_id"]
        data = {"custom_id": custom_id, "component_type": 3, "values": [value]}
        return await self.discord.interact(self, data, message)

    async def move(self):
        return await self.press(self.hand.screen.next_press())


class Solo:
    def __init__(self, person, **options):
        self.person, self.options = person, options
        self.people = [person]
        self.finished = 0

    @property
    def over(self):
        return self.person.hand is not None and "Play again" in self.person.hand.screen.labels

    async def step(self):
        """One interaction."""
        hand = self.person.hand
        if hand is None:
            return await self.begin()
        screen = hand.screen
        if "Play again" in screen.labels:
            self.finished += 1
            return await self.person.press("Play again", hand)
        label = "Next deal" if "Next deal" in screen.labels else screen.next_press()
        return await self.person.press(label, hand)

    async def begin(self):
        return await self.person.command("solo", **self.options)


class Table:
    def __init__(self, discord, size=2, guild_id=None):
        self.discord = discord
        self.channel_id = discord.snowflake()
        self.people = [Person(discord, guild_id, self.channel_id) for _ in range(size)]

    @property
    def public(self):
        return list(self.discord.channels[self.channel_id].values())

    @property
    def board(self):
        return next((m for m in reversed(self.public) if "it is your turn" not in m.screen), None)

    @property
    def edits_by_token(self):
        """The requests with which the board is redrawn at first, as a `Fault`'s pattern."""
        return f"PATCH /webhooks/.*/{self.discord.latest_press_on(self.board).token}/.*original"

    @property
    def edits_by_channel(self):
        """Those with which it is redrawn once that token has failed."""
        return f"PATCH /channels/{self.channel_id}/"

    @property
    def over(self):
        return self.board is not None and "Rematch" in self.board.screen.labels

    @property
    def in_turn(self):
        return next((p for p in self.people if p.hand and p.hand.screen.my_turn), None)

    @property
    def is_dealt(self):
        return all(person.hand and person.hand.screen.cards for person in self.people)

    async def started(self):
        """Returns once the board and every hand show the deal."""
        async with asyncio.timeout(90):
            while not (self.in_turn and self.board and "My hand" in self.board.screen.labels):
                if not self.in_turn:
                    await self.step()
                await asyncio.sleep(0.02)
        await until(lambda: self.is_dealt)
        return self

    async def step(self):
        """One interaction, or None while the screens call for none."""
        host, board = self.people[0], self.board
        if person := self.in_turn:
            return await person.move()
        if board is None or self.over:
            waiting = host.hand and "You have a seat" in host.hand.screen
            return None if waiting else await host.command("eights")
        if "Start" in board.screen.labels:
            if self.is_dealt:
                return None
            for person in self.people:
                if not (person.hand and "You have a seat" in person.hand.screen):
                    return await person.press_board("Join", board)
            return await host.press_board("Start", board)
        named = re.search(r"p(\d+)'s turn", board.screen.text)
        for person in self.people:
            # A hand that is older than the board's news has lost its token.
            behind = person.hand is None or person.hand.drawn_at < board.drawn_at - 0.5
            if named and person.id == int(named[1]) and behind:
                return await person.press_board("My hand", board)
        return None
