"""Players who press at a steady rate, whether or not the bot keeps up, and what that measures."""

import asyncio
import gc
import os
import re
import time
from collections import deque
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path
from statistics import median, quantiles

from engine.ai import Level
from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import until


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def stolen_seconds():
    """What the host of a virtual machine has withheld from its cores. It shows up as waiting."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def megabytes(bot, field="VmRSS"):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def spread(seconds):
    slow = quantiles(seconds, n=100, method="inclusive")[98]
    return (
        f"median {1000 * median(seconds):.1f} ms, 99% within {1000 * slow:.0f} ms, "
        f"slowest {1000 * max(seconds):.0f} ms"
    )


async def warmed_up(bot):
    await bot.start()
    await bot.ready()
    await until(lambda: len(bot.discord.emojis) == 57)


async def solo_games(discord, count):
    """Dealt, and evenly spread over the servers, the four levels and one to three opponents."""
    kinds, guilds = cycle(product(Level, (1, 2, 3))), cycle(discord.guild_ids)
    games = []
    for _ in range(count):
        level, opponents = next(kinds)
        games.append(Solo(Person(discord, next(guilds)), level=level.value, opponents=opponents))
    for start in range(0, count, 20):
        await asyncio.gather(*(game.step() for game in games[start : start + 20]))
    return games


async def press_steadily(games, rate, seconds):
    """Every game takes its turn in a ring. Returns the interactions that were sent."""
    idle, calls, steps = deque(games), [], set()

    async def step():
        for _ in range(len(idle)):  # a table that is waiting for its pictures passes its turn
            game = idle.popleft()
            call = await game.step()
            idle.append(game)
            if call:
                calls.append(call)
                return

    start = time.monotonic()
    for number in range(int(rate * seconds)):
        await asyncio.sleep(start + number / rate - time.monotonic())
        steps.add(task := asyncio.create_task(step()))
        task.add_done_callback(steps.discard)
    await asyncio.gather(*steps)
    return calls


@dataclass
class Measured:
    calls: list
    cpu: float
    seconds: float
    stolen: float

    @property
    def cpu_each(self):
        return self.cpu / len(self.calls)

    @property
    def waits(self):
        return [call.seconds for call in self.calls if call.seconds is not None]

    def __str__(self):
        return (
            f"{len(self.calls) / self.seconds:.0f} presses a second, "
            f"{len(self.calls) - len(self.waits)} unanswered, {spread(self.waits)}, "
            f"{1000 * self.cpu_each:.2f} ms CPU each, {self.stolen:.1f} s stolen by the host"
        )


async def measure(bot, seconds, *crowds):
    """Each crowd is a list of games and their presses a second."""
    gc.disable()  # a pause in the fake Discord server would be charged to the bot
    start, cpu, stolen = time.monotonic(), cpu_seconds(bot), stolen_seconds()
    found = await asyncio.gather(*(press_steadily(games, rate, seconds) for games, rate in crowds))
    calls = [call for calls in found for call in calls]
    measured = Measured(
        calls, cpu_seconds(bot) - cpu, time.monotonic() - start, stolen_seconds() - stolen
    )
    gc.enable()
    return measured
