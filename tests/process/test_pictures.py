"""Real uploads, to the fake Discord server."""

import asyncio
from io import BytesIO

from PIL import Image

from tests.fake_discord.limits import Fault
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import BotProcess, until, with_local_avatars
from tests.fake_discord.server import FakeDiscord

OWN_SEAT = 82, 150  # in the picture of a table for two


def is_white_at_own_seat(hand):
    picture = Image.open(BytesIO(hand.upload))
    return all(min(picture.getpixel((OWN_SEAT[0] + x, OWN_SEAT[1]))) > 240 for x in (-28, 0))


async def test_uploads_refusals_avatars_and_slow_answers(tmp_path):
    async with (
        FakeDiscord() as discord,
        BotProcess(discord, tmp_path, with_local_avatars(discord)) as bot,
    ):
        await bot.start()
        await bot.ready()
        Image.new("RGB", (128, 128), "white").save(white := BytesIO(), "PNG")
        for avatar, is_shown in ((white.getvalue(), True), (None, False), (b"<html>", False)):
            person = Person(discord)
            discord.avatars[person.id] = avatar
            assert (await person.command("solo")).response == 4
            for label in ("More", "Back") * 5:
                assert (await person.press(label)).response == 7
            assert is_white_at_own_seat(person.hand) == is_shown

        table = await Table(discord).started()
        first = await until(lambda: table.board.upload)
        while table.board.upload == first:
            await table.step()
            await until(lambda: table.in_turn or table.over)

        refused = Solo(Person(discord))
        await refused.step()
        discord.limits.faults = [Fault("POST /interactions", status=400, only_uploads=True)]
        call = await refused.person.press("More")
        assert (call.response, refused.person.hand.upload) == (7, None)
        assert "Back" in refused.person.hand.screen.labels

        discord.limits.faults = [Fault("POST /interactions", delay=1.05, only_uploads=True)]
        slowed = [Solo(Person(discord)) for _ in range(5)]
        await asyncio.gather(*(solo.step() for solo in slowed))
        await until(lambda: "answers with them were slow" in bot.log)
        assert (await person.press("More")).response == 7 and person.hand.upload is None
        assert bot.log.count("Pictures rest") == 1 and "ERROR" not in bot.log
