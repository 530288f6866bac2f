"""The time limit of a request counts Discord's silence, and none of discord.py's own waits."""

import asyncio

import pytest
from discord import Client, Intents

from bot.delivery.requests import request_timeout, request_trace
from tests.fake_discord import limits
from tests.fake_discord.limits import Fault
from tests.fake_discord.payloads import TOKEN
from tests.fake_discord.process import until

LIMIT, WAIT = 0.7, 1


@pytest.fixture
async def post(discord, monkeypatch):
    monkeypatch.setattr("bot.delivery.requests._TIMEOUT_SECONDS", LIMIT)
    async with Client(intents=Intents(guilds=True), http_trace=request_trace()) as client:
        await client.login(TOKEN)

        async def post(channel_id):
            async with request_timeout():
                await client.get_partial_messageable(channel_id).send("Hello")

        yield post


async def test_a_request_may_empty_its_bucket_or_wait_for_it(discord, post, monkeypatch):
    monkeypatch.setitem(limits.BUCKETS, "channels", (1, WAIT))
    await asyncio.gather(post(1), post(1))
    assert len(discord.channels[1]) == 2


async def test_a_request_may_wait_for_the_global_limit_that_another_met(discord, post, caplog):
    discord.limits.faults.append(Fault("POST", 1, status=429, retry_after=WAIT, is_global=True))
    first = asyncio.create_task(post(1))
    await until(lambda: "Global rate limit" in caplog.text)
    await asyncio.gather(first, post(2))
    assert len(discord.channels[1]) == len(discord.channels[2]) == 1


async def test_a_request_may_pause_after_a_server_error(discord, post):
    discord.limits.faults.append(Fault("POST", times=1, status=502))
    await post(1)
    assert len(discord.channels[1]) == 1


async def test_a_task_that_is_started_under_a_time_limit_outlives_it(discord):
    async with Client(intents=Intents(guilds=True), http_trace=request_trace()) as client:
        async with request_timeout():
            later = asyncio.create_task(client.login(TOKEN))
        await later
        assert client.user


async def test_an_attempt_that_hangs_times_out_also_after_a_wait(discord, post):
    discord.limits.faults += [
        Fault("POST", 1, status=429, retry_after=0.1),
        Fault("POST", hang=True),
    ]
    with pytest.raises(TimeoutError):
        await post(1)
