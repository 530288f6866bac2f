"""Players who press at a steady rate, whether or not the bot keeps up, and what that measures."""

import asyncio
import gc
import os
import re
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, product
from math import inf
from pathlib import Path
from statistics import median, quantiles
from typing import Protocol

from bot.art.emojis import PICTURED
from engine.ai import Level
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import BotProcess, until
from tests.fake_discord.server import Call, FakeDiscord


class Game(Protocol):
    async def step(self) -> Call | None:
        """Sends one interaction, or returns None if the screens call for none."""


def subfolder(folder: Path, name: str) -> Path:
    (folder / name).mkdir()
    return folder / name


def cpu_seconds(bot: BotProcess) -> float:
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def stolen_seconds() -> float:
    """What the host of a virtual machine has withheld from its cores. It shows up as waiting."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def megabytes(bot: BotProcess, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def percentile_99(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=100, method="inclusive")[98]


def spread(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few to measure"
    slow = percentile_99(seconds)
    return (
        f"median {1000 * median(seconds):.1f} ms, 99% within {1000 * slow:.0f} ms, "
        f"slowest {1000 * max(seconds):.0f} ms"
    )


def waits_of(calls: Sequence[Call]) -> list[float]:
    """Of those that were answered in time."""
    return [call.seconds for call in calls if call.seconds is not None]


def summary(calls: Sequence[Call]) -> str:
    waits = waits_of(calls)
    return f"{len(calls) - len(waits)} unanswered, {spread(waits)}"


async def warmed_up(bot: BotProcess) -> None:
    await bot.start()
    await bot.ready()
    await until(lambda: len(bot.discord.emojis) >= len(PICTURED))


async def solo_games(discord: FakeDiscord, count: int, a_second: float = inf) -> list[Solo]:
    """Dealt, and evenly spread over the servers, the four levels and one to three opponents."""
    kinds, guilds = cycle(product(Level, (1, 2, 3))), cycle(discord.guild_ids)
    games = []
    for _ in range(count):
        level, opponents = next(kinds)
        games.append(Solo(Person(discord, next(guilds)), level=level.value, opponents=opponents))
    for start in range(0, count, 20):
        dealing = (game.step() for game in games[start : start + 20])
        await asyncio.gather(*dealing, asyncio.sleep(20 / a_second))
    return games


async def shared_tables(discord: FakeDiscord, count: int) -> list[Table]:
    """Of three people each, dealt, and evenly spread over the servers."""
    guilds = cycle(discord.guild_ids)
    tables = [Table(discord, 3, next(guilds)) for _ in range(count)]
    await asyncio.gather(*(table.started() for table in tables))
    return tables


async def press_steadily(games: Sequence[Game], rate: float, seconds: float) -> list[Call]:
    """Every game takes its turn in a ring. Returns the interactions that were sent."""
    idle, calls, steps = deque(games), [], set()

    async def step() -> None:
        for _ in range(len(idle)):  # a table that is waiting for its pictures passes its turn
            game = idle.popleft()
            call = await game.step()
            idle.append(game)
            if call:
                calls.append(call)
                return

    start = time.monotonic()
    for number in range(round(rate * seconds)):
        await asyncio.sleep(start + number / rate - time.monotonic())
        steps.add(task := asyncio.create_task(step()))
        task.add_done_callback(steps.discard)
    await asyncio.gather(*steps)
    return calls


@dataclass
class Measured:
    calls: list[Call]
    cpu: float
    seconds: float
    stolen: float

    @property
    def cpu_each(self) -> float:
        return self.cpu / len(self.calls)

    @property
    def waits(self) -> list[float]:
        return waits_of(self.calls)

    def __str__(self) -> str:
        return (
            f"{len(self.calls) / self.seconds:.0f} presses a second, {summary(self.calls)}, "
            f"{1000 * self.cpu_each:.2f} ms CPU each, {self.stolen:.1f} s stolen by the host"
        )


async def measure(
    bot: BotProcess, seconds: float, *crowds: tuple[Sequence[Game], float]
) -> Measured:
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
