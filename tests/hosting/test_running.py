"""The running bot as its host sees it: metrics, health, the log, and being stopped."""

import asyncio
import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from discord import HTTPException
from prometheus_client.parser import text_string_to_metric_families

from bot.delivery.requests import cause
from engine.table.kinds import KINDS
from tests.fake_discord.limits import Fault
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import free_port, until


async def get(port, page):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await response.text()


async def figures(port):
    """By name and the values of the labels."""
    _, text = await get(port, "metrics")
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def test_metrics_count_what_happens_and_name_nobody(discord, start, caplog):
    port = free_port()
    start(eights_metrics_port=port)
    await until(lambda: "is ready" in caplog.text and "Backed up" in caplog.text)
    before = await figures(port)
    solo = Solo(Person(discord))
    await solo.step()
    await solo.step()
    await Person(discord).command("hand")
    discord.limits.faults.append(Fault("POST /interactions", times=1, status=403))
    unanswered = asyncio.create_task(Person(discord).command("help"))
    await until(lambda: "Could not answer" in caplog.text)
    unanswered.cancel()
    after = await figures(port)
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert grown["eights_interactions_total", "press", "answered"] == 1
    for outcome in ("answered", "refused", "failed"):
        assert grown["eights_interactions_total", "command", outcome] == 1
    assert grown["eights_interaction_seconds_count",] == 4
    assert grown["eights_discord_errors_total", "403"] == 1

    await Table(discord).started()
    after = await figures(port)
    assert [after["eights_open_games", kind] for kind in KINDS] == [1, 0, 1, 0, 0]
    assert (after["eights_servers",], after["eights_shards", "ready"]) == (1, 1)
    assert after["eights_loop_lag_seconds_count",] > 0
    assert after["eights_last_backup_timestamp_seconds",] > 0

    words = {*KINDS, "press", "command", "answered", "refused", "failed", "ready", "down", "none"}
    words |= {"sent", "left_out"}
    for name, *labels in after:
        assert re.fullmatch(r"(eights|process|python)_[a-z_]+", name)
        if name.startswith("eights"):
            assert all(x in words or re.fullmatch(r"\d{1,3}(\.\d+)?|\+Inf", x) for x in labels)


async def test_health_needs_every_shard_and_a_database_that_takes_writes(
    discord, start, caplog, tmp_path
):
    port, gateway = free_port(), discord.gateway
    gateway.shut_out.add(0)
    start(eights_metrics_port=port)
    await until(lambda: gateway.is_waiting(0))
    assert await get(port, "healthz") == (503, "A shard is not connected, or does not answer.\n")
    await gateway.admit(0)
    await until(lambda: "is ready" in caplog.text)
    assert await get(port, "healthz") == (200, "OK\n")

    with closing(sqlite3.connect(tmp_path / "eights.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await get(port, "healthz") == (503, "The database does not take writes.\n")
    assert await get(port, "healthz") == (200, "OK\n")

    gateway.shut_out.add(0)
    await gateway.drop(0)
    await until(lambda: gateway.is_waiting(0))
    assert await get(port, "healthz") == (503, "A shard is not connected, or does not answer.\n")


async def test_the_compose_files_health_check_ignores_a_proxy(discord, start, caplog):
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    [code] = re.findall(r"- (import .*)", compose)
    port = free_port()

    async def exit_status():
        page, proxy = (
            f"http://127.0.0.1:{port}/healthz",
            {"http_proxy": discord.url, "no_proxy": ""},
        )
        check = await asyncio.create_subprocess_exec(
            sys.executable, "-c", code, page, env=os.environ | proxy
        )
        return await check.wait()

    discord.gateway.shut_out.add(0)
    start(eights_metrics_port=port)
    await until(lambda: discord.gateway.is_waiting(0))
    assert await exit_status() == 1
    await discord.gateway.admit(0)
    await until(lambda: "is ready" in caplog.text)
    assert await exit_status() == 0


def test_the_log_gives_the_field_that_discord_names_and_not_its_value():
    wrong = {"_errors": [{"code": "NUMBER_TYPE_COERCE", "message": 'Value "4♥" is not int.'}]}
    body = {"code": 50035, "message": "Invalid Form Body", "errors": {"rows": {"2": {"id": wrong}}}}
    refusal = HTTPException(SimpleNamespace(status=400, reason="Bad Request"), body)
    assert cause(refusal) == "HTTP 400, code 50035, in rows.2.id"


async def test_a_second_copy_on_the_token_is_named_once(discord, start, caplog):
    start()
    await until(lambda: discord.gateway.sockets)
    discord.answered_elsewhere = True
    for number, command in enumerate(("hand", "help", "help"), 1):  # the first is a refusal
        await Person(discord).command(command)
        await until(lambda: discord.errors[40060] >= number and "second copy" in caplog.text)  # noqa: B023
    await until(lambda: caplog.text.count("code 40060") == 2)
    assert caplog.text.count("second copy") == 1


async def logging_in(discord):
    hang = Fault("GET /users", times=1, hang=True)
    discord.limits.faults.append(hang)
    await until(lambda: hang.times == 0)


async def connecting(discord):
    discord.gateway.says_hello = False
    await until(lambda: discord.gateway.connections)


async def waiting_to_identify(discord):
    discord.gateway.shards = 2
    await until(lambda: discord.gateway.connections == 2)


async def resuming(discord, lose_session=False):
    await until(lambda: discord.gateway.sockets)
    discord.gateway.says_hello = False
    await discord.gateway.drop(0, lose_session=lose_session)
    await until(lambda: discord.gateway.connections == 2)


async def starting_a_new_session(discord):
    await resuming(discord, lose_session=True)


@pytest.mark.parametrize(
    "reach_state", [logging_in, connecting, waiting_to_identify, resuming, starting_a_new_session]
)
async def test_it_stops_when_it_is_cancelled(discord, start, reach_state):
    running = start()
    await reach_state(discord)
    running.cancel()
    await until(running.done)
    assert running.cancelled()
