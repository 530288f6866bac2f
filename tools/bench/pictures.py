"""What the drawn table costs."""

import os
import time
from contextlib import AsyncExitStack
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean, median

from PIL import Image

from bot.art.scenes import jpeg
from bot.screens.game.pictures import of_table
from bot.screens.kit.language import ENGLISH
from engine.ai import Level
from engine.table.actions import TimeOut
from engine.table.view import table_view
from tests.fake_discord.process import BotProcess, with_local_avatars
from tests.fake_discord.server import FakeDiscord
from tests.support.luck import FixedLuck
from tests.table.sitting import ANN, Sitting
from tools.bench.crowd import measure, megabytes, solo_games, spread, subfolder, warmed_up

_GAMES, _RATE, _FULL_RATE = 240, 30, 300
_ROUNDS, _SECONDS = 15, 4  # short rounds, because a machine's speed can change within seconds


def _drawing() -> None:
    for seats in (2, 6, 16):
        scenes = []
        for seed in range(10):
            luck, computers = FixedLuck(seed, patch=lambda *_: None), [Level.EASY] * (seats - 1)
            game = Sitting.shared(luck, ANN, computers=computers, rules="party")
            while game.table.in_turn and game.table.present:
                scenes.append(of_table(ENGLISH, table_view(game.table, None)).scene)
                game.table = game.do(TimeOut()).with_seat(0, missed=0)
        sizes, start = [len(jpeg(scene, {})) for scene in scenes], time.process_time()
        for scene in scenes:
            jpeg(scene, {})
        each = (time.process_time() - start) / len(scenes)
        usual, most = median(sizes) / 1000, max(sizes) / 1000
        print(f"  {seats} seats: {1000 * each:.1f} ms, median {usual:.0f} KB, at most {most:.0f}")


def _avatar(seed: int) -> bytes:
    noise = Image.frombytes("RGB", (16, 16), Random(seed).randbytes(768)).resize((128, 128))
    noise.save(file := BytesIO(), "PNG")
    return file.getvalue()


async def pictures(folder: Path) -> None:
    """Drawing a picture, and a solo press with and without. BASELINE=folder adds that checkout"""
    _drawing()
    settings = {"pictures": {}, "text": {"EIGHTS_PICTURES": "off"}}
    if baseline := os.environ.get("BASELINE"):
        settings["baseline"] = {"PYTHONPATH": baseline}
    async with AsyncExitStack() as stack:
        bots, games = {}, {}
        for name, own in settings.items():
            discord = await stack.enter_async_context(FakeDiscord())
            bot = BotProcess(discord, subfolder(folder, name), with_local_avatars(discord), **own)
            bots[name] = await stack.enter_async_context(bot)
            await warmed_up(bot)
            games[name] = await solo_games(discord, _GAMES, _RATE)  # faster would rest pictures
            discord.avatars = {g.person.id: _avatar(n) for n, g in enumerate(games[name])}
        rounds = {name: [] for name in bots}
        for name in [*bots] * _ROUNDS:
            rounds[name].append(await measure(bots[name], _SECONDS, (games[name], _RATE)))
        cpu = {name: fmean(each.cpu_each for each in rounds[name]) for name in bots}
        for name, bot in bots.items():
            waits = [wait for each in rounds[name] for wait in each.waits]
            print(
                f"  {name}: {1000 * cpu[name]:.2f} ms CPU for a press, or "
                f"{cpu[name] / cpu['text']:.2f} times text; {spread(waits)}; "
                f"{megabytes(bot):.0f} MB; {bot.log.count('Pictures rest')} rests"
            )
        for _ in range(15):
            if "Pictures rest" not in bots["pictures"].log:
                await measure(bots["pictures"], 2, (games["pictures"], _FULL_RATE))
        assert "Pictures rest" in bots["pictures"].log
        busy = {"pictures": [], "text": []}
        for name in [*busy] * 6:
            busy[name].append((await measure(bots[name], 2, (games[name], _FULL_RATE))).cpu_each)
        ratio = fmean(busy["pictures"]) / fmean(busy["text"])
        print(f"  while they rest, a press takes {ratio:.2f} times the CPU of text")
