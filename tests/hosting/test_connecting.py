"""What Discord, or a setting in its portal, can put in the way of a start."""

import asyncio
import time

import pytest

from bot.settings import BadSettings, Unreachable
from tests.fake_discord import payloads
from tests.fake_discord.limits import Fault
from tests.fake_discord.players import Person
from tests.fake_discord.process import until
from tests.hosting.test_start_up import check_online

HOUR_IN_MS = 3_600_000


@pytest.mark.parametrize(
    ("remaining", "shards", "minutes"), [(0, 1, 600), (21, 1, 600), (120, 1, 6), (120, 10, 60)]
)
async def test_the_days_last_sessions_are_spread_out(
    discord, start, caplog, remaining, shards, minutes
):
    discord.session_limit |= {"remaining": remaining, "reset_after": 10 * HOUR_IN_MS}
    discord.gateway.shards = shards
    start()
    await until(lambda: "Waiting" in caplog.text or discord.gateway.connections)
    assert f"Waiting {minutes} min" in caplog.text


async def test_it_connects_only_once_the_sessions_are_renewed(discord, start):
    discord.session_limit |= {"remaining": 0, "reset_after": 700}
    started = time.monotonic()
    start()
    await until(lambda: discord.gateway.connections)
    assert time.monotonic() - started >= 0.7


@pytest.mark.parametrize("hung", ["GET /users", "GET /oauth2", "GET /gateway"])
async def test_a_login_that_hangs_is_given_up(discord, start, monkeypatch, hung):
    monkeypatch.setattr("bot.delivery.requests._TIMEOUT_SECONDS", 0.3)
    discord.limits.faults.append(Fault(hung, hang=True))
    running = start()
    await until(running.done, seconds=5)
    with pytest.raises(Unreachable, match="TimeoutError"):
        await running


async def test_a_gateway_that_says_nothing_is_logged(discord, start, monkeypatch, caplog):
    monkeypatch.setattr("bot.hosting.login._SHARD_CONNECT_SECONDS", 0.1)
    discord.gateway.says_hello = False
    start()
    await until(lambda: "Failed to connect" in caplog.text)


@pytest.mark.parametrize(
    "kind", [0, 2, 4, 11, 13, 15], ids=["text", "voice", "category", "thread", "stage", "forum"]
)
async def test_a_channel_that_is_described_only_in_part_does_no_harm(
    discord, start, monkeypatch, kind
):
    [guild_id] = discord.guild_ids

    def hidden(number):
        return {"id": str(number), "type": kind, "position": 0, "parent_id": None}

    guild, interaction = payloads.guild, payloads.interaction
    monkeypatch.setattr(payloads, "guild", lambda id: guild(id) | {"channels": [hidden(1)]})
    monkeypatch.setattr(
        payloads, "interaction", lambda *a: interaction(*a) | {"channel": hidden(3)}
    )
    running = start()
    await until(lambda: discord.gateway.sockets or running.done())
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
        nulls = {"guild_id": str(guild_id), "permission_overwrites": None}
        await discord.gateway.send(guild_id, event, hidden(2) | nulls)
    assert (await Person(discord).command("help")).response in (4, 5)
    assert not running.done()


async def test_an_entry_point_command_is_sent_back_with_ours(discord, start, caplog):
    launch = {"id": "7", "name": "launch", "type": 4, "handler": 2, "description": ""}
    discord.commands = [launch | {"application_id": str(payloads.APPLICATION_ID)}]
    start()
    await until(lambda: "the commands" in caplog.text.lower())
    by_name = {command["name"]: command for command in discord.commands}
    assert "solo" in by_name
    assert by_name["launch"].items() >= launch.items()


async def test_an_interactions_endpoint_is_named(discord, start):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"
    result = await check_online()
    assert (result.exit_code, "Interactions Endpoint URL" in result.stderr) == (2, True)
    with pytest.raises(BadSettings, match="Interactions Endpoint URL"):
        await asyncio.wait_for(start(), 20)


async def test_a_required_code_grant_is_named_and_stops_nothing(discord, start, caplog):
    discord.application["bot_require_code_grant"] = True
    assert (await check_online()).exit_code == 0
    start()
    await until(lambda: discord.gateway.sockets)
    assert caplog.text.count("Requires OAuth2 Code Grant") == 2


async def test_the_check_says_when_the_policy_and_the_contact_are_missing(discord, start):
    assert (await check_online()).stdout.count("missing; on General Information") == 2
    discord.application |= {"privacy_policy_url": "https://example.com/p", "description": "Ask Sam"}
    said = (await check_online()).stdout
    assert "missing" not in said and "https://example.com/p" in said
