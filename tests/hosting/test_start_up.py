"""`check --online`, `--version`, and which troubles at the start get which exit status."""

import asyncio
import os
import socket
import sqlite3
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from filelock import FileLock

from bot.settings import BadSettings, Unreachable
from db.file import files
from tests.fake_discord.limits import Fault
from tests.fake_discord.payloads import APPLICATION_ID, TOKEN
from tests.hosting.test_commands import invoke
from tests.hosting.test_settings import assert_one_sentence

NOBODY = 65534


async def check_online():
    return await asyncio.to_thread(invoke, "check", "--online")


def test_the_version_is_that_of_the_installed_package():
    assert invoke("--version").output == f"crazy-eights {version('crazy-eights')}\n"


async def test_check_online_names_the_bot_and_only_reads(discord, tmp_path):
    anything_else = Fault("(?!GET .*/@me$)", times=1, status=400)
    discord.limits.faults.append(anything_else)
    result = await check_online()
    name, public, link, policy, contact, verdict = result.output.splitlines()
    assert policy.startswith("Privacy policy: ") and contact.startswith("Contact: ")
    assert (name, public) == (f"Bot: p{APPLICATION_ID}", "Public: no, only its owner can invite it")
    assert f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions=" in link
    assert verdict.startswith("Ready to run")
    assert anything_else.times == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("answer", "status", "cause"),
    [
        (401, 2, "rejected DISCORD_TOKEN"),
        (404, 2, "does not answer like Discord"),
        (403, 1, "check the proxy"),
        (503, 1, "check the proxy"),
    ],
)
async def test_only_what_a_person_must_mend_gets_status_2(discord, answer, status, cause):
    discord.limits.faults.append(Fault("GET", status=answer))
    result = await check_online()
    assert (result.exit_code, result.output.count("\n")) == (status, 1)
    assert cause in result.stderr


async def test_a_proxy_that_is_down_can_pass(discord, start):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match="check the proxy"):
            await start(eights_api_base=f"http://127.0.0.1:{not_listening.getsockname()[1]}")
    discord.limits.faults.append(Fault("GET /gateway", status=503))
    with pytest.raises(Unreachable, match="HTTP 503"):
        await start()


async def test_a_web_page_in_place_of_discord_is_one_sentence(start):
    async def page(_):
        return web.Response(text="<p>Back soon</p>", content_type="text/html")

    async with RawTestServer(page) as proxy:
        with pytest.raises(Unreachable, match="check the proxy"):
            await start(eights_api_base=str(proxy.make_url("/")))


@pytest.mark.parametrize("subcommand", ["check", "run"])
def test_a_database_that_is_locked_gets_status_1(database, monkeypatch, subcommand):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(
        "bot.hosting.serve.create_bot", None
    )  # nothing may get as far as connecting
    monkeypatch.setattr("sqlite3.connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(database)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        result = invoke(subcommand)
    assert (result.exit_code, "database is locked" in result.stderr) == (1, True)


async def test_a_metrics_port_that_is_taken_is_one_sentence(discord, start, monkeypatch):
    monkeypatch.setenv("EIGHTS_METRICS_PORT", discord.url.rpartition(":")[2])
    assert_one_sentence(await asyncio.to_thread(invoke, "check"), "set EIGHTS_METRICS_PORT")
    with pytest.raises(BadSettings, match="set EIGHTS_METRICS_PORT"):
        await start()


@pytest.fixture
def self_signed():
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy "
        "-keyout key.pem -out certificate.pem",
        shell=True,
        check=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("certificate.pem", "key.pem")
    return context


async def test_an_untrusted_certificate_has_its_own_remedy(start, self_signed):
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=self_signed) as proxy:
        with pytest.raises(BadSettings, match=r"not trusted .* Install Certificates\.command"):
            await start(eights_api_base=f"https://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")


def test_run_waits_a_moment_for_a_run_that_is_stopping(database, monkeypatch):
    def started(*_):
        raise BadSettings("It got the lock.")

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("bot.hosting.serve.set_up_logging", started)
    earlier = FileLock(files.beside(database, files.LOCK), thread_local=False)
    earlier.acquire()
    threading.Timer(0.3, earlier.release).start()
    assert invoke("run").stderr == "It got the lock.\n"


@contextmanager
def without_privileges(folder):
    """Root can write to any file, so it becomes another user who owns the folder."""
    if os.getuid():
        yield
        return
    for path in (folder, *folder.iterdir()):
        os.chown(path, NOBODY, -1)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", ".lock"])
def test_check_names_a_file_that_cannot_be_written_and_its_remedy(ending, monkeypatch):
    with TemporaryDirectory() as folder:  # no other user can enter pytest's own
        database = Path(folder).resolve() / "eights.db"
        files.prepare(database)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("EIGHTS_DATABASE", str(database))
        assert invoke("check").exit_code == 0
        closed = files.beside(database, ending)
        closed.touch()
        closed.chmod(0o444)
        with without_privileges(database.parent):
            assert_one_sentence(invoke("check"), f"sudo chown {os.getuid()} {closed} &&")
            closed.chmod(0o644)
            assert invoke("check").exit_code == 0
