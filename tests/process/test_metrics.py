"""What /metrics says when the disk refuses a move."""

import asyncio
import sqlite3
from contextlib import closing

from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import free_port, until
from tests.hosting.test_running import figures

PRESSES = "eights_interactions_total", "press"


async def test_a_move_that_the_disk_refused_counts_as_failed(discord, bot):
    port = bot.environment["EIGHTS_METRICS_PORT"] = str(free_port())
    await bot.start()
    person = Person(discord)
    await Solo(person).step()
    await until(lambda: person.hand)
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await person.press("Draw")
        await until(lambda: "full or locked" in person.hand.screen)

    counted = {}
    async with asyncio.timeout(20):
        while not counted:  # a press is counted just after its answer
            found = (await figures(port)).items()
            counted = {key[2]: n for key, n in found if key[:2] == PRESSES}
    assert counted == {"failed": 1}
