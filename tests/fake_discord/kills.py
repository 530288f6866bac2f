"""The kill test: SIGKILL at random moments under load. `python -m tests.fake_discord.kills 200`"""

import asyncio
import signal
import sys
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory

import aiosqlite

from db import games
from db.database import Connection
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord
from tests.support.screen import SUIT_LETTERS

_LEVELS = ("easy", "normal", "expert", "master")


class Witness:
    """Notes what the players were told, to hold the database to it."""

    def __init__(self):
        self.moves = set()  # game, step, and the card played or "draw"
        self.wins = set()  # game and user
        self.checked = 0

    def pressed(self, label, custom_id, call):
        action, game, *rest = custom_id.split(":")
        if call.response != 7 or action not in ("play", "draw"):
            return
        screen = call.pressed.screen
        if "🚫" not in screen and "Name a suit" not in screen:
            self.moves.add((int(game), int(rest[1]), label.translate(SUIT_LETTERS)))
        if "You win" in screen:
            self.wins.add((int(game), call.person.id))

    async def check(self, bot):
        assert bot.sql("PRAGMA integrity_check") == [("ok",)]
        assert bot.sql("PRAGMA foreign_key_check") == []
        assert self.wins <= set(bot.sql("SELECT game_id, user_id FROM results WHERE won"))
        # Exactly one result for each person in each finished deal, and totals that agree.
        assert sorted(bot.sql("SELECT game_id, user_id FROM results")) == sorted(
            bot.sql(
                """SELECT game_id, user_id FROM deals JOIN seats USING (game_id)
                   WHERE ended_at IS NOT NULL AND user_id IS NOT NULL"""
            )
        )
        assert bot.sql("SELECT user_id, sum(points) FROM results WHERE won GROUP BY 1") == bot.sql(
            "SELECT user_id, points FROM totals WHERE period = 'all' AND wins ORDER BY 1"
        )

        reader = Connection(await aiosqlite.connect(bot.read_only, uri=True))
        try:
            logged = set()
            for game_id in {game_id for game_id, _, _ in self.moves}:
                table, _ = await games.load(reader, game_id)
                for deal, move in table.log.replay():
                    logged.add((game_id, deal.view(deal.turn).step, str(move.card or "Draw")))
        finally:
            await reader.close()
        assert self.moves <= logged, "an answered move was lost"
        self.checked += len(self.moves)
        self.moves.clear()


async def play(game):
    while True:
        call = await game.step()
        await asyncio.sleep(0.002 if call and call.response == 7 else 0.1)


async def kill_test(kills, folder, seed=0):
    rng, witness = Random(seed), Witness()
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        crowd = [
            Solo(Person(discord), level=level, opponents=n) for level in _LEVELS for n in (1, 2, 3)
        ]
        crowd += [Table(discord, size) for size in (2, 3, 4)]
        for game in crowd:
            for person in game.people:
                person.on_press = witness.pressed

        for _ in range(kills):
            await bot.start()
            playing = [asyncio.create_task(play(game)) for game in crowd]
            # One life in ten is long enough for the tables to be woken.
            await asyncio.sleep(rng.uniform(0.05, 3 if rng.random() < 0.1 else 0.8))
            await bot.stop(signal.SIGKILL)
            await asyncio.sleep(0.05)  # answers that are already in the socket count too
            for task in playing:
                task.cancel()
            for outcome in await asyncio.gather(*playing, return_exceptions=True):
                assert isinstance(outcome, asyncio.CancelledError), outcome
            await witness.check(bot)

        await bot.start()
        for game in crowd:
            for person in game.people:
                await person.command("hand")
        async with asyncio.timeout(120):
            while bot.sql("SELECT 1 FROM games WHERE ending IS NULL"):
                unfinished = {
                    row[0] for row in bot.sql("SELECT channel_id FROM games WHERE ending IS NULL")
                }
                await asyncio.gather(
                    *(g.step() for g in crowd if g.people[0].channel_id in unfinished)
                )
                await asyncio.sleep(0.01)
        assert await bot.stop() == 0
        await witness.check(bot)
        assert "ERROR" not in bot.log, bot.log
        endings = Counter(ending for (ending,) in bot.sql("SELECT ending FROM games"))
        assert set(endings) == {"played out"}
        return witness.checked, endings.total()


if __name__ == "__main__":
    count = int(sys.argv[1])
    with TemporaryDirectory() as scratch:
        moves, finished = asyncio.run(kill_test(count, scratch))
    print(
        f"{count} kills: all {moves:,} answered moves were kept and all {finished:,} games finished"
    )
