"""A tournament whose bot is killed at random moments. `python -m tests.fake_discord.tournament`"""

import asyncio
import signal
import time
from random import Random
from tempfile import TemporaryDirectory

from tests.fake_discord.players import Person
from tests.fake_discord.process import BotProcess, until
from tests.fake_discord.server import FakeDiscord


class Channel:
    def __init__(self, discord):
        self.discord, self.id = discord, discord.snowflake()

    @property
    def messages(self):
        return list(self.discord.channels[self.id].values())

    @property
    def board(self):
        return next((message for message in reversed(self.messages) if not message.content), None)


async def play(person, channel, seconds_a_move):
    """Moves when the hand says so, and presses My hand when mentioned after its last redraw."""
    while True:
        hand, name = person.hand, f"<@{person.id}>"
        calls = [m for m in channel.messages if name in (m.content or "")]
        if hand is None:
            pass  # a press on the board is acknowledged before its answer is sent
        elif hand.screen.my_turn:
            await asyncio.sleep(0 if "Name a suit" in hand.screen else seconds_a_move)
            if person.hand.screen.my_turn:
                await person.move()
        elif calls and calls[-1].drawn_at > hand.drawn_at + 0.5:
            await person.press("My hand", calls[-1])
        await asyncio.sleep(min(seconds_a_move, 0.2))


async def watch(person, channel, seconds_a_move):
    """Presses Watch again now and then, since a kill ends the redraws."""
    while True:
        if "Watch" in channel.board.screen.labels:
            await person.press("Watch", channel.board)
        await asyncio.sleep(12 * seconds_a_move)


async def tournament_with_kills(
    folder, people, rounds, seconds_a_move, seconds_between_kills, watchers=0
):
    """Returns the minutes from Start to the champion, the kills, and the deals that were played."""
    rng = Random(0)
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        await bot.start()
        await bot.ready()
        channel = Channel(discord)
        players = [Person(discord, channel_id=channel.id) for _ in range(people)]
        await players[0].command("tournament", rounds=rounds)
        await until(lambda: channel.board)
        for person in players[1:]:
            await person.press_board("Join", channel.board)
        await until(lambda: all(person.hand for person in players))
        start, kills = time.monotonic(), 0
        await players[0].press_board("Start", channel.board)
        async with asyncio.timeout(3600), asyncio.TaskGroup() as group:
            playing = [group.create_task(play(p, channel, seconds_a_move)) for p in players]
            onlookers = [Person(discord, channel_id=channel.id) for _ in range(watchers)]
            playing += [group.create_task(watch(p, channel, seconds_a_move)) for p in onlookers]
            waits = iter(seconds_between_kills)
            next_kill = start + next(waits)
            while "champion" not in channel.board.screen:
                await asyncio.sleep(0.1)
                if time.monotonic() > next_kill:
                    await bot.stop(signal.SIGKILL)
                    await bot.start()
                    kills += 1
                    next_kill = time.monotonic() + rng.uniform(0.5, 1.5) * next(waits, 1e9)
            for task in playing:
                task.cancel()
        minutes = (time.monotonic() - start) / 60
        assert await bot.stop() == 0

        assert "ERROR" not in bot.log, bot.log
        assert not any(discord.limits.refused.values()), discord.limits.refused
        assert bot.sql("SELECT count(*) FROM titles") == [(1,)]
        assert sum("champion" in message.screen for message in channel.messages) == 1
        assert sorted(bot.sql("SELECT game_id, user_id FROM results")) == sorted(
            bot.sql(
                """SELECT game_id, user_id FROM seats JOIN games ON id = game_id
                   WHERE ending = 'played out'"""
            )
        )
        return minutes, kills, dict(bot.sql("SELECT ending, count(*) FROM games GROUP BY 1"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        minutes, kills, deals = asyncio.run(
            tournament_with_kills(scratch, 48, 3, 5, [120] * 30, watchers=10)
        )
    print(
        f"One champion after {minutes:.1f} minutes and {kills} kills, with no 429. Deals: {deals}"
    )
