"""The kill test: SIGKILL at random moments under load. `python -m tests.fake_discord.kills 200`"""

import asyncio
import signal
import sys
import time
from contextlib import suppress
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory

from engine.table.lobby import SLOW_TURN_SECONDS
from engine.tournament.model import BREAK_SECONDS
from tests.fake_discord.payloads import USER_INSTALLS
from tests.fake_discord.players import Person
from tests.fake_discord.process import BotProcess, until
from tests.fake_discord.regulars import (
    ChallengeRegulars,
    DailyRegular,
    SoloMatchRegular,
    SoloRegular,
    TableRegulars,
    TournamentRegulars,
)
from tests.fake_discord.server import FakeDiscord
from tests.fake_discord.witness import KINDS, Witness

_SOLO_GAMES = (  # rules, level and opponents
    ("classic", "easy", 1),
    ("classic", "master", 3),
    ("action", "expert", 3),
    ("mau-mau", "normal", 2),
    ("switch", "master", 2),
    ("party", "normal", 3),
    ("pesten", "expert", 2),
    ("huit", "easy", 1),
    ("black-jack", "master", 1),
    ("countdown", "expert", 1),
)
_TOURNAMENTS = ((4, {"rounds": 1}), (7, {"rounds": 2, "rules": "mau-mau"}))  # people and options
_MOST_TOURNAMENTS = 6  # that are open at once
_KILLS_A_CYCLE = 100  # each has one long run of the bot, and one check of the whole file


class Crowd:
    """Everyone who is playing. The witness sees all of their presses."""

    def __init__(self, discord, witness, brief):
        self._discord, self._witness = discord, witness
        self._formats = None if brief else cycle(_TOURNAMENTS)
        self.tournaments = []  # every one so far
        people, a_day = self._people, SLOW_TURN_SECONDS[0]
        self._others = [
            *(
                SoloRegular(self._person(), rules=rules, level=level, opponents=opponents)
                for rules, level, opponents in _SOLO_GAMES
                if not (brief and rules == "countdown")
            ),
            SoloMatchRegular(self._person(), level="normal", opponents=1),
            *(DailyRegular(self._person) for _ in range(2)),
            *(TableRegulars(people(size)) for size in (2, 4)),
            TableRegulars(people(3), clock=15, match=True),
            TableRegulars(people(3), clock=a_day),
            *(ChallengeRegulars(people, pace) for pace in ("live", "three-days")),
            TableRegulars(people(3), in_group_dm=True),
            TableRegulars(people(2), clock=a_day, in_group_dm=True),
            ChallengeRegulars(people, "day", in_group_dm=True),
        ]

    def after_restart(self):
        """Returns the games to play. A tournament is opened when all the others are pausing."""
        running = [tournament for tournament in self.tournaments if not tournament.over]
        if self._formats and len(running) < _MOST_TOURNAMENTS and all(t.paused for t in running):
            size, options = next(self._formats)
            running.append(self._watched(TournamentRegulars(self._discord, size, **options)))
            self.tournaments.append(running[-1])
        games = [*self._others, *running]
        for game in games:
            game.restarted()
        return games

    def _person(self, channel_id=None):
        person = Person(self._discord, channel_id=channel_id)
        person.on_press = self._witness.pressed
        return person

    def _people(self, count, channel_id=None):
        channel_id = channel_id or self._discord.snowflake()
        return [self._person(channel_id) for _ in range(count)]

    def _watched(self, game):
        for person in game.people:
            person.on_press = self._witness.pressed
        return game


def _seconds_to_live(number, rng):
    """A restart begins a tournament's pause afresh, so now and then the bot must outlast one.

    That run ends soon after the pause, which leaves the next round to be played under kills.
    """
    if number % _KILLS_A_CYCLE == _KILLS_A_CYCLE // 2:
        return BREAK_SECONDS + rng.uniform(2, 3)
    # One run in twenty can be long enough for the bot to load its tables unasked.
    return rng.uniform(0.05, 3 if rng.random() < 0.05 else 0.6)


async def play(game, is_done=lambda game: False):
    while not is_done(game):
        call = await game.step()
        await asyncio.sleep(0.002 if call and call.response else 0.02)


async def _play_until_killed(bot, games, seconds):
    playing = [asyncio.create_task(play(game)) for game in games]
    await asyncio.sleep(seconds)
    assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, f"it stopped by itself: {bot.log}"
    await asyncio.sleep(0.05)  # answers that are already in the socket count too
    for task in playing:
        task.cancel()
    for outcome in await asyncio.gather(*playing, return_exceptions=True):
        if not isinstance(outcome, asyncio.CancelledError):
            raise outcome


async def _play_to_the_end(bot, games):
    """Whoever has had no game yet plays one."""

    def is_done(game):
        [(begun, ended)] = bot.sql(
            """SELECT count(*), count(ending) FROM (
                   SELECT ending FROM games WHERE channel_id = ?1
                   UNION ALL SELECT ended_at FROM tournaments WHERE channel_id = ?1)""",
            game.channel_id,
        )
        return 0 < begun == ended

    async with asyncio.timeout(180), asyncio.TaskGroup() as group:
        for game in games:
            group.create_task(play(game, is_done))


async def _check_champions_are_shown(tournaments):
    with suppress(AssertionError):  # the check below says more
        await until(lambda: all(tournament.over for tournament in tournaments))
    for tournament in tournaments:
        boards = [m.screen for m in tournament.channel.messages if "champion" in m.screen]
        assert tournament.over, [message.screen for message in tournament.channel.messages]
        assert len(boards) == 1, boards


async def kill_test(kills, folder, seed=0, *, brief=False):
    """Returns the witness's tally.

    `brief` leaves out Countdown and tournaments, which take the longest to play to their end.
    """
    rng, witness = Random(seed), Witness()
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        discord.application |= USER_INSTALLS
        crowd = Crowd(discord, witness, brief)
        await bot.start()  # the time before a bot's first start counts as an outage
        await bot.ready()
        await bot.stop()
        for number in range(1, kills + 1):
            await bot.start()  # which fails unless the file passes the bot's own check of it
            games = crowd.after_restart()
            rng.shuffle(games)  # on a slow machine, a short run answers only the first of them
            await _play_until_killed(bot, games, _seconds_to_live(number, rng))
            await witness.check(bot, killed=True)
            if number % _KILLS_A_CYCLE == 0:
                await witness.check_everything(bot)
                print(f"{number} kills, {witness.tally.moves.total():,} moves kept", flush=True)

        await bot.start()
        await bot.ready()  # only a later press ends a tournament's wait after an outage
        await _play_to_the_end(bot, crowd.after_restart())
        await _check_champions_are_shown(crowd.tournaments)
        assert await bot.stop() == 0
        await witness.check(bot, killed=False)
        await witness.check_everything(bot)
        assert "ERROR" not in bot.log, bot.log
        assert bot.sql("SELECT id FROM games WHERE ending IS NULL") == []
        assert witness.tally.champions == len(crowd.tournaments)
        return witness.tally


def main(kills):
    start = time.monotonic()
    with TemporaryDirectory() as scratch:
        tally = asyncio.run(kill_test(kills, scratch))
    print(f"{'':24}{'kills in play':>14}{'moves kept':>14}{'games finished':>16}")
    for kind in KINDS:
        print(f"{kind:24}{tally.kills[kind]:14,}{tally.moves[kind]:14,}{tally.games[kind]:16,}")
    print(
        f"{kills:,} kills in {(time.monotonic() - start) / 60:.1f} minutes: all "
        f"{tally.moves.total():,} answered moves were kept and all {tally.games.total():,} games "
        f"finished. {tally.champions} tournaments have one champion each, after "
        f"{tally.kills_in_finals} kills during a final."
    )
    if tally.never_killed:
        sys.exit(f"No kill came while these were being played: {', '.join(tally.never_killed)}.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
