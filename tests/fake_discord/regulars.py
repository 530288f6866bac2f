"""Players of every kind of game, who go on playing however often the bot is restarted.

Each has a `channel_id` of its own, and `step`, which sends one interaction or returns None while
the screens call for none. A restart ends the redrawing of hands and can swallow an answer, so after
`restarted` they look at their cards again, as people would.
"""

from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.tournament import Channel


def _shows(person, label):
    return person.hand is not None and label in person.hand.screen.labels


def _game_on(message):
    return message.screen.buttons[0]["custom_id"].split(":")[1]


async def _use_three_deals(person, call):
    """Goes on from the call that opened the editor, as far as each step is answered."""
    if editor := call.original:
        call = await person.press("Length", editor)
        if call.response == 7:
            call = await person.choose("deal", "one,deals=3", editor)
        if call.response == 7:
            call = await person.press("Use these rules", editor)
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
        if not _shows(person, "Review"):
            return await person.move()
        call = await person.command("daily")
        if call.response == 4 and _shows(person, "Review"):  # after midnight it is a new deal
            self._person = self._new_person(self.channel_id)
        return call


class TableRegulars(Table):
    """They go by their hands where they can, because a board lags behind such quick play."""

    def __init__(self, discord, size, *, match=False):
        super().__init__(discord, size)
        self._match = match
        self._made_a_match = self._clock_set = None  # each the id of the game
        self._out_of_date = []

    def restarted(self):
        self._out_of_date = list(self.people)

    async def step(self):
        host = self.people[0]
        if person := self.in_turn:
            return await self._noted(person).move()
        if person := next((p for p in self.people if _shows(p, "Next deal")), None):
            return await self._noted(person).press("Next deal")
        if self._out_of_date:
            person = self._out_of_date.pop()
            is_dealt = person.hand and person.hand.screen.cards
            return await (person.press("Draw") if is_dealt else person.command("hand"))
        if host.hand is None or _shows(host, "Rematch"):
            return await host.command("eights")
        return await self._in_lobby() if "You have a seat" in host.hand.screen else None

    def _noted(self, person):
        """The person is about to press their hand, which brings it up to date."""
        self._out_of_date = [other for other in self._out_of_date if other is not person]
        return person

    async def _in_lobby(self):
        host, board = self.people[0], self.board
        game = _game_on(host.hand)
        if board is None or "Start" not in board.screen.labels or _game_on(board) != game:
            return None
        for person in self.people:
            if person.hand is None or _game_on(person.hand) != game:
                return await person.press("Join", board)
        if self._match and self._clock_set != game:
            call = await host.choose("a turn", "15", board)
            self._clock_set = game if call.response else None
            return call
        if self._match and self._made_a_match != game:
            call = await _use_three_deals(host, await host.press("Rules", board))
            self._made_a_match = game if call.response == 7 else None
            return call
        return await host.press("Start", board)


class TournamentRegulars:
    """They play one tournament."""

    def __init__(self, discord, size, **options):
        self.channel, self._options = Channel(discord), options
        self.channel_id = self.channel.id
        self.people = [Person(discord, channel_id=self.channel_id) for _ in range(size)]
        self._to_press = [*((p, "Join") for p in self.people[1:]), (self.people[0], "Start")]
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
        if self._to_press and "Start" in board.screen.labels:
            person, label = self._to_press[0]
            call = await person.press(label, board)
            if call.response:
                del self._to_press[0]
            return call
        return await self._out_of_date.pop().press("My hand", board) if self._out_of_date else None
