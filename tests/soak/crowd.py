"""People who mostly play, and sometimes press anything, while things go wrong around them."""

from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial

from db.connection import Connection
from tests.support.club import DAY
from tests.support.payloads import follow_ups_made_private

HOUR = 3600
_INVITING = (
    "Accept",
    "Join",
    "Start",
    "Next deal",
    "My hand",
    "Rematch",
    "Check in",
    "Play their turn",
)
_ERRORS = (
    ("POST", "/channels/*", 403, 50013),
    ("POST", "/channels/*", 400, 200000),
    ("*", "/channels/*", 503, 0),
    ("PATCH", "/*", 400, 200000),
    ("*", "/webhooks/*", 500, 0),
    ("*", "/webhooks/*", 401, 50027),
)


class Crowd:
    def __init__(self, club, diary, rng, clients):
        self.club, self.diary, self.rng = club, diary, rng
        self.moderator = club.member("Mod", manage_guild=True, manage_messages=True)
        self.members = [self.moderator, *map(club.member, ("Ann", "Bob", "Cat", "Dan"))]
        self.channels = [club.channel, club.guild.create_text_channel("more-cards")]
        self.friends = [club.member(name, club.group_dm) for name in ("Eve", "Fay", "Gus")]
        for friend in self.friends:
            clients.in_a_group_dm(friend, installer=friend)
        self._seen = []  # a player, and a message as it once was
        self._backup = None

    async def step(self):
        weights = {
            self.play: 50,
            self.answer: 20,
            self.command: 12,
            self.set_a_lobby_up: 5,
            self.press_anything: 10,
            self.wait: 6,
            self.pester: 0.7,
            self.restart: 1,
            self.restore: 0.6,
            self.have_trouble: 2.5,
        }
        [action] = self.rng.choices([*weights], [*weights.values()])
        self.diary.counts[action.__name__] += 1
        await action()

    def someone(self):
        if self.rng.random() < 0.25:
            return self.rng.choice(self.friends)
        return self.rng.choice(self.members).at(self.rng.choice(self.channels))

    def everyone(self):
        return [*self.friends, *(m.at(c) for m in self.members for c in self.channels)]

    async def press(self, player, shown, custom_id):
        """One press in ten is a double tap."""
        for _ in range(1 + (self.rng.random() < 0.1)):
            if shown.id not in self.club.env.backend.messages[player.channel.id]:
                return None
            async with self._pressing(player, custom_id):
                answer = await player.press_id(custom_id, shown)
        self._seen = [*self._seen[-60:], (player, shown)]
        return answer

    async def play(self):
        people = self.everyone()
        self.rng.shuffle(people)
        for player in people:
            for hand in player.private[::-1][:2]:
                if hand.my_turn and hand.labels and "Rejoin" not in hand.labels:
                    label = hand.next_press()
                    return await self.press(player, hand, hand.button(label)["custom_id"])
        return await self.answer()

    async def answer(self):
        """Presses what a recent public message invites."""
        player = self.someone()
        offers = [
            (shown, shown.button(label)["custom_id"])
            for shown in self.club.messages(player.channel)[-4:]
            for label in _INVITING
            if label in shown.labels
        ]
        await (self.press(player, *self.rng.choice(offers)) if offers else self.command())

    async def command(self):
        player, choice = self.someone(), self.rng.choice
        in_server = player not in self.friends
        other = choice(self.members if in_server else self.friends).actor
        commands = [
            ("solo", {"level": "easy", "rules": choice(["classic", "party"])}),
            ("daily", {}),
            *[("eights", {})] * 2,
            ("eights", {"invite": other}),
            *[("challenge", {"player": other, "pace": choice(["day", "day", "live"])})] * 3,
            *((name, {}) for name in ("games", "hand", "leave", "stats", "forget-me")),
            *[("tournament", {"rounds": 1}), ("end", {})] * in_server,
        ]
        name, options = choice(commands)
        player = self.moderator.at(player.channel) if name == "end" else player
        async with self._pressing(player, name):
            await player.slash(name, **options)

    async def set_a_lobby_up(self):
        player = self.someone()
        for lobby in self.club.messages(player.channel)[::-1]:
            if "Add computer" in lobby.labels:
                menu, choice = self.rng.choice(
                    [("a turn", "1 day a turn")] * 3
                    + [("a turn", "15 seconds a turn"), ("Choose the game", "Party")]
                )
                here = [other for other in self.everyone() if other.channel is player.channel]
                host = next((p for p in here if f"{p.name} · host" in lobby), player)
                async with self._pressing(host, menu):
                    await host.choose(lobby, menu, choice)
                return

    async def press_anything(self):
        """Any button that is on a message now, or was once."""
        player = self.someone()
        messages = self.club.messages(player.channel, viewer=player.id)[-8:]
        candidates = [*((player, shown) for shown in messages), *self._seen[::6]]
        if candidates := [(who, shown) for who, shown in candidates if shown.buttons]:
            player, shown = self.rng.choice(candidates)
            await self.press(player, shown, self.rng.choice(shown.buttons)["custom_id"])

    async def pester(self):
        sender, target = self.rng.sample(self.members, 2)
        for _ in range(5):
            async with self._pressing(sender, "challenge"):
                sent = await sender.slash("challenge", player=target.actor)
            if sent and "Withdraw" in sent.labels:
                await self.press(sender, sent, sent.button("Withdraw")["custom_id"])

    async def wait(self, most=DAY):
        seconds = self.rng.choice([5, 20, 20, 70, 70, 70, 1000, 7 * HOUR, 20 * HOUR])
        await self.club.wait(min(seconds, most))

    async def restart(self):
        self.diary.disturbances += 1
        await self.club.restart(after=self.rng.choice([0, 0, 60, HOUR, 2 * DAY]))

    async def restore(self):
        backup, self._backup = self._backup, self.club.back_up()
        if backup:
            self.diary.disturbances += 1
            self.diary.restored_at = len(self.diary.posts)
            for starts in (self.diary.fresh_starts[player.id] for player in self.everyone()):
                starts.append(len(self.diary.posts))
            await self.club.restore(backup, after=60)

    async def have_trouble(self):
        """People go on while the database refuses writes, or Discord refuses something."""
        self.diary.disturbances += 1
        trouble = self.rng.choice([*_ERRORS, "database", "private"])
        with ExitStack() as troubles:
            if trouble == "database":
                await self.club.bot.db.write_one(Connection.run, "PRAGMA query_only = ON")
            else:
                troubles.enter_context(self._discords(trouble))
            # A database that is down is polled, which takes long to simulate.
            wait = partial(self.wait, most=400 if trouble == "database" else DAY)
            for _ in range(self.rng.randint(2, 8)):
                await self.rng.choice([self.play, self.play, self.answer, self.answer, wait])()
            await self.club.bot.db.write_one(Connection.run, "PRAGMA query_only = OFF")
        self.diary.disturbances += 1

    @contextmanager
    def _discords(self, trouble):
        with follow_ups_made_private() if trouble == "private" else self.club.failing(*trouble):
            yield

    @asynccontextmanager
    async def _pressing(self, player, what):
        began_at = self.diary.now
        self.diary.counts["presses"] += 1
        self.diary.disturbances += 1
        yield
        self.diary.note_press(player, what, began_at)
