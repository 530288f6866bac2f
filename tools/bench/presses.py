"""What a press costs, how many one process takes, and whether it grows."""

import asyncio
import json
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

from bot.tables import store
from bot.tables.luck import system_luck
from db.database import Database
from engine import Rules
from engine.ai import Level
from engine.table import lobby, play
from engine.table.model import Person as Player
from tests.fake_discord.payloads import EPHEMERAL
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord
from tools.bench.crowd import measure, megabytes, solo_games, spread, warmed_up


def _subfolder(folder, name):
    (folder / name).mkdir()
    return folder / name


async def floor(folder):
    """CPU for a solo press, beside a bare bot that sends a prepared hand of the same size"""
    command = (sys.executable, str(Path(__file__).with_name("floor_bot.py")))
    async with (
        FakeDiscord() as discord,
        FakeDiscord() as bare_discord,
        BotProcess(discord, folder) as bot,
        BotProcess(bare_discord, _subfolder(folder, "bare"), command) as bare,
    ):
        await asyncio.gather(warmed_up(bot), bare.start())
        games = await solo_games(discord, 240)
        await measure(bot, 8, (games, 220))
        hands = [game.person.hand for game in games]
        size = fmean(len(json.dumps(hand.components)) for hand in hands)
        playing = (hand for hand in hands if hand.screen.my_turn)
        typical = min(playing, key=lambda hand: abs(len(json.dumps(hand.components)) - size))
        bare_games = [Solo(Person(bare_discord)) for _ in games]
        for game in bare_games:
            body = {"flags": EPHEMERAL, "components": typical.components}
            bare_discord.create(game.person.channel_id, game.person, body)
        await measure(bare, 1, (bare_games, 220))

        ours, theirs = [], []
        for _ in range(3):
            ours.append((await measure(bot, 5, (games, 220))).cpu_each)
            theirs.append((await measure(bare, 5, (bare_games, 220))).cpu_each)
        print(
            f"  {1000 * fmean(ours):.2f} ms; the floor {1000 * fmean(theirs):.2f} ms "
            f"(a hand of {size:,.0f} bytes); ratio {fmean(ours) / fmean(theirs):.2f}"
        )


async def _store_games(path, guild_ids, count):
    """Solo games a few moves in, whose players are nowhere to be seen."""
    db, luck = await Database.open(path), system_luck()
    game = lobby.SoloGame(Level.NORMAL, 1, Rules())
    for number in range(count):
        person = Player(number + 1, "Idle", guild_ids[number % len(guild_ids)], 1)
        table = play.computers_play(lobby.solo(person, game, luck), luck)
        log = table.log
        while len(log.moves) < 8 or log.deal.turn:
            log = log.after(log.deal.legal_moves()[-1])
        await store.create(db, replace(table, log=log, active_at=time.time()))
    await db.close()


async def _shared_tables(discord, count):
    tables = [
        Table(discord, 3, discord.guild_ids[n % len(discord.guild_ids)]) for n in range(count)
    ]
    await asyncio.gather(*(table.started() for table in tables))
    return tables


async def _with_board_lag(discord, tables, measuring):
    """The lag runs from a press that ends a turn to the next picture of that table's board."""
    pressed, lags = defaultdict(list), []

    def on_press(label, custom_id, call):
        moved = custom_id.startswith(("play", "name_suit", "draw", "pass"))
        if moved and call.response == 7 and not call.pressed.screen.my_turn:
            board = next(t.board for t in tables if t.channel_id == call.person.channel_id)
            if board.drawn_at > call.sent_at:
                lags.append(board.drawn_at - call.sent_at)
            else:
                pressed[board.id].append(call.sent_at)

    discord.on_draw = lambda message: lags.extend(
        message.drawn_at - at for at in pressed.pop(message.id, ())
    )
    for table in tables:
        for person in table.people:
            person.on_press = on_press
    return await measuring, lags


async def _full_house(folder, stored):
    async with FakeDiscord(guilds=100) as discord, BotProcess(discord, folder) as bot:
        await _store_games(bot.database, discord.guild_ids, stored)
        start = time.monotonic()
        await bot.start()
        await bot.ready()
        print(f"  {stored:,} stored games: ready in {time.monotonic() - start:.1f} s")
        solos = await solo_games(discord, 2000)
        tables = await _shared_tables(discord, 100)
        await asyncio.sleep(5)  # the openings' rate limit windows pass
        measuring = measure(bot, 40, (solos, 220), (tables, 30))
        measured, lags = await _with_board_lag(discord, tables, measuring)
        print(f"    {measured}\n    boards lag: {spread(lags)}")
        print(
            f"    at most {megabytes(bot, 'VmHWM'):.0f} MB; 429s from the global limit: "
            f"{discord.limits.refused['global']}, from others: "
            f"{discord.limits.refused.total() - discord.limits.refused['global']}",
            flush=True,
        )
        return measured


async def load(folder):
    """2,000 solo games and 100 tables of three, at 220 and 30 presses a second for 40 s"""
    empty = await _full_house(_subfolder(folder, "empty"), 0)
    full = await _full_house(_subfolder(folder, "full"), 20_000)
    print(
        f"  with stored games, as a ratio: CPU {full.cpu_each / empty.cpu_each:.2f}, "
        f"median wait {median(full.waits) / median(empty.waits):.2f}"
    )


async def saturation(folder):
    """rising rates for 6 s each, first of solo presses and then of shared ones"""
    async with FakeDiscord(guilds=100) as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        solos = await solo_games(discord, 2000)
        for rate in range(300, 1600, 100):
            measured = await measure(bot, 6, (solos, rate))
            print(f"  solo {rate}: {measured}, {measured.cpu / measured.seconds:.0%} of a core")
            if median(measured.waits) > 0.1:
                break
        tables = await _shared_tables(discord, 150)
        for rate in (30, 60, 120):
            await asyncio.sleep(5)
            measured, lags = await _with_board_lag(discord, tables, measure(bot, 6, (tables, rate)))
            print(f"  shared {rate}: {measured}\n    boards lag: {spread(lags)}", flush=True)


async def memory(folder):
    """the size of the process as 10,000 games are played to their end"""
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        games = [Solo(Person(discord), level="normal", opponents=3) for _ in range(30)]

        async def play_until(game, finished):
            while sum(game.finished for game in games) < finished:
                await game.step()

        for finished in range(2000, 10_001, 2000):
            await asyncio.gather(*(play_until(game, finished) for game in games))
            print(f"  {finished:,} games: {megabytes(bot):.1f} MB", flush=True)
