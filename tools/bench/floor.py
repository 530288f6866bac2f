"""What a press costs, beside the least that any discord.py bot would spend on it."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import fmean

from tests.fake_discord.payloads import EPHEMERAL
from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord, Message
from tools.bench.crowd import measure, solo_games, subfolder, warmed_up

_GAMES, _RATE = 240, 220
_ROUNDS, _SECONDS = 20, 2  # short rounds, because a machine's speed can change within seconds


def _size(hand: Message) -> int:
    return len(json.dumps(hand.components))


def typical_hand(games: list[Solo]) -> Message:
    """Of the hands that have a move to make, the one nearest to the mean size of them all."""
    hands = [game.person.hand for game in games]
    mean = fmean(map(_size, hands))
    return min((h for h in hands if h.screen.my_turn), key=lambda hand: abs(_size(hand) - mean))


@asynccontextmanager
async def bare_bot(
    folder: Path, hand: Message, players: int
) -> AsyncIterator[tuple[BotProcess, list[Solo]]]:
    """floor_bot.py, warmed up on a fake Discord server of its own, and players with that hand."""
    command = (sys.executable, str(Path(__file__).with_name("floor_bot.py")))
    async with FakeDiscord() as discord, BotProcess(discord, folder, command) as bare:
        await bare.start()
        games = [Solo(Person(discord)) for _ in range(players)]
        for game in games:
            body = {"flags": EPHEMERAL, "components": hand.components}
            discord.create(game.person.channel_id, game.person, body)
        await measure(bare, 1, (games, _RATE))
        yield bare, games


async def floor(folder: Path) -> None:
    """CPU for a solo press, beside a bare bot that sends a prepared hand of the same size"""
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        games = await solo_games(discord, _GAMES)
        await measure(bot, 8, (games, _RATE))
        hand = typical_hand(games)
        size, ours, theirs = _size(hand), [], []
        async with bare_bot(subfolder(folder, "bare"), hand, _GAMES) as (bare, bare_games):
            for _ in range(_ROUNDS):
                ours.append((await measure(bot, _SECONDS, (games, _RATE))).cpu_each)
                theirs.append((await measure(bare, _SECONDS, (bare_games, _RATE))).cpu_each)
        print(
            f"  {1000 * fmean(ours):.2f} ms; the floor {1000 * fmean(theirs):.2f} ms "
            f"(a hand of {size:,} bytes); ratio {fmean(ours) / fmean(theirs):.2f}"
        )
