"""Players of every kind of game, who go on playing however often the bot is restarted.

Each has a `channel_id` of its own, and `step`, which sends one interaction or returns None while
the screens call for none. A restart ends the redrawing of hands and can swallow an answer, so after
`restarted` they look at their cards again, as people would.
"""

from abc import ABC, abstractmethod
from functools import partial

from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import until
from tests.fake_discord.tournament import Channel


def _shows(person, label):
    return person.hand is not None and label in person.hand.screen.labels


def _game_on(message):
    return message.screen.buttons[0]["custom_id"].split(":")[1]


def _clock_on(board):
    options = board.screen.menu("a turn")["options"]
    return next(int(option["value"]) for option in options if option["default"])


async def _use_three_deals(person, call):
    """Goes on from the call that opened the editor, as far as each step is answered."""

    def is_editor(message):
        return message.drawn_at > call.sent_at and "Use these rules" in message.screen.labels

    if not call.response:
        return call
    editor = await until(lambda: next(filter(is_editor, person.messages.values()), None))
    for step in (
        partial(person.press, "Length"),
        partial(person.choose, "deal", "one,deals=3"),
        partial(person.press, "Use these rules"),
    ):
        call = await step(editor)
        if not call.response:
            break
        await until(lambda: editor.drawn_at > call.sent_at)  # noqa: B023
    return call


class SoloRegular(Solo):
    def __init__(self, person, **options):
        super().__init__(person, **options)
        self.channel_id = person.channel_id

    def restarted(self):
        """There is nothing to do, since every step is a press that brings the hand up to date."""


class SoloMatchRegular(SoloRegular):
    """Plays matches of three deals, chosen in the rules editor."""

    async def begin(self):
        call = await self.person.command("solo", rules="custom", **self.options)
        return await _use_three_deals(self.person, call)


class DailyRegular:
    """One person after another plays the daily deal, and then asks for a second try."""

    def __init__(self, new_person):
        self._new_person = new_person
        self._person = new_person()
        self.channel_id = self._person.channel_id

    def restarted(self):
        """There is nothing to do, since every step is a press that brings the hand up to date."""

    async def step(self):
        person = self._person
        if person.hand is None:
            return await person.command("daily")
        if not _shows(person, "Leaderboard"):
            return await person.move()
        call = await person.command("daily")
        if call.response == 4 and _shows(person, "Leaderboard"):  # after midnight it is a new deal
            self._person = self._new_person(self.channel_id)
        return call


class _SharedRegulars(ABC):
    """They go by their hands where they can, because a board lags behind such quick play."""

    def __init__(self, people, *, in_group_dm):
        self._in_group_dm = in_group_dm
        self.channel_id = people[0].channel_id
        self._seat(people)

    @abstractmethod
    async def _open(self):
        """The host has no game."""

    @abstractmethod
    async def _get_dealt(self):
        """The host has one, which has not begun."""

    def restarted(self):
        self._out_of_date = list(self.people)

    async def step(self):
        host = self.people[0]
        if person := next((p for p in self.people if p.hand and p.hand.screen.my_turn), None):
            return await self._noted(person).move()
        if person := next((p for p in self.people if _shows(p, "Next deal")), None):
            return await self._noted(person).press("Next deal")
        if self._out_of_date:
            return await self._look_again(self._out_of_date.pop(0))
        if host.hand is None or _shows(host, "Rematch"):
            return await self._open()
        return None if host.hand.screen.cards else await self._get_dealt()

    def _seat(self, people):
        self.people, self._out_of_date = people, []
        if self._in_group_dm:
            people[0].install_the_app()

    def _noted(self, person):
        """The person is about to press their hand, which brings it up to date."""
        self._out_of_date = [other for other in self._out_of_date if other is not person]
        return person

    async def _look_again(self, person):
        """A guest in a group DM has only the buttons, which may be of before the deal."""
        if person.hand and person.hand.screen.cards:
            return await person.press("Draw")
        if person.has_commands:
            return await person.command("hand")
        for label in ("My hand", "Join", "Accept"):
            if message := self._public_with(label):
                return await person.press_board(label, message)
        if self.people[0].hand and not self._is_over():
            self._out_of_date.append(person)  # the message is still to come
        return None

    def _is_over(self):
        return _shows(self.people[0], "Rematch")

    def _public_with(self, label):
        """The newest message of the host's game that has this button."""
        host = self.people[0]
        for message in reversed(host.discord.channels[self.channel_id].values()):
            if host.hand and label in message.screen.labels:
                return message if _game_on(message) == _game_on(host.hand) else None
        return None


class TableRegulars(_SharedRegulars):
    """They open one table after another. `clock` is the seconds for a turn."""

    def __init__(self, people, *, clock=None, match=False, in_group_dm=False):
        super().__init__(people, in_group_dm=in_group_dm)
        self._clock, self._match = clock, match
        self._made_a_match = None  # the id of the game

    async def _open(self):
        return await self.people[0].command("eights")

    async def _get_dealt(self):
        host, board = self.people[0], self._public_with("Add computer")
        if board is None or "You have a seat" not in host.hand.screen:
            return None
        game = _game_on(board)
        for person in self.people:
            if person.hand is None or _game_on(person.hand) != game:
                return await person.press_board("Join", board)
        if self._clock and _clock_on(board) != self._clock:
            return await host.choose("a turn", str(self._clock), board)
        if self._match and self._made_a_match != game:
            call = await _use_three_deals(host, await host.press("Rules", board))
            self._made_a_match = game if call.response else None
            return call
        return await host.press_board("Start", board)


class ChallengeRegulars(_SharedRegulars):
    """Each game has two new people, since a person may make only a few challenges a day."""

    def __init__(self, new_people, pace, *, in_group_dm=False):
        super().__init__(new_people(2), in_group_dm=in_group_dm)
        self._new_people, self._pace = new_people, pace

    async def _open(self):
        if self._is_over():
            self._seat(self._new_people(2, self.channel_id))
        host, guest = self.people
        return await host.command("challenge", player=guest, pace=self._pace)

    async def _get_dealt(self):
        challenge = self._public_with("Accept")
        return challenge and await self.people[1].press_board("Accept", challenge)


class TournamentRegulars:
    """They play one tournament."""

    def __init__(self, discord, size, **options):
        self.channel, self._options = Channel(discord), options
        self.channel_id = self.channel.id
        self.people = [Person(discord, channel_id=self.channel_id) for _ in range(size)]
        self._to_join = self.people[1:]
        self._out_of_date = []

    @property
    def paused(self):
        return self.channel.board is not None and "Play goes on" in self.channel.board.screen

    @property
    def over(self):
        return self.channel.board is not None and "champion" in self.channel.board.screen

    def restarted(self):
        self._out_of_date = list(self.people)

    async def step(self):
        board = self.channel.board
        if board is None:
            return await self.people[0].command("tournament", **self._options)
        if person := next((p for p in self.people if p.hand and p.hand.screen.my_turn), None):
            return await person.move()
        if self.over or self.paused:
            return None
        if self._to_join:
            call = await self._to_join[0].press_board("Join", board)
            if call.response:
                del self._to_join[0]
            return call
        if "Start" in board.screen.labels:
            return await self.people[0].press_board("Start", board)
        return await self._out_of_date.pop().press("My hand", board) if self._out_of_date else None
