import os
from random import Random

import discord
import pytest

from bot.tables import upkeep
from tests.soak import checks
from tests.soak.crowd import Crowd
from tests.soak.diary import Diary
from tests.support.club import DAY
from tests.support.payloads import change_posted_text

LONG_SEEDS = int(os.environ.get("SOAK_SEEDS", 0))
SEEDS, ROUNDS = (range(LONG_SEEDS), 10) if LONG_SEEDS else (range(1), 3)
STEPS = 60  # between two calms


@pytest.mark.real_pictures
@pytest.mark.parametrize("seed", SEEDS)
async def test_every_message_comes_true(club, clients, complaints, monkeypatch, seed):
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    monkeypatch.setattr(upkeep, "_ROUND_SECONDS", DAY)
    change_posted_text(monkeypatch.setattr)
    club.group_dm = club.guild.create_text_channel("friends")
    club.env.settle_timeout = 60
    await club.restart()
    diary = Diary(club, monkeypatch.setattr)
    crowd = Crowd(club, diary, Random(seed), clients)
    for _ in range(ROUNDS):
        for _ in range(STEPS):
            await crowd.step()
        assert "ERROR" not in (logged := complaints.take()), logged
        await checks.calm_down(club)
        await checks.public_messages_are_true(club, diary, crowd)
        await checks.old_messages_come_true(club, diary, crowd)
        checks.posts_are_bounded(diary)
        checks.nobody_is_pestered(diary)
    await checks.nothing_is_stuck_or_kept(club, diary)
    await checks.nothing_is_recorded_twice(club)
    checks.posts_are_bounded(diary)
    assert "ERROR" not in (logged := complaints.take()), logged
    assert diary.counts["boards checked"] and diary.counts["old messages checked"]
    print(dict(sorted(diary.counts.items())))
