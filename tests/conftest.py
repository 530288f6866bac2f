import gc
import os

import pytest
import simcord

os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.fixture(autouse=True)
def no_settings_of_the_host(monkeypatch, tmp_path):
    """Keeps a developer's own .env, token and database out of every test."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("EIGHTS_", "DISCORD_")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def quick_simcord(monkeypatch):
    """SimCord polls every 50 ms for the bot to settle, which would be half of a test's time."""
    monkeypatch.setattr("simcord.Env._validate_idle", staticmethod(lambda _: 0.001))


@pytest.fixture(autouse=True)
def only_tests_move_simcords_clock(monkeypatch):
    """SimCord also fires a timer when its delay has really passed, so a slow test would jump."""
    schedule = simcord.Env._schedule_timer

    def unless_long(env, record, *rest):
        if record.when - env._virtual_time <= 2:
            schedule(env, record, *rest)

    monkeypatch.setattr(simcord.Env, "_schedule_timer", unless_long)


def pytest_collection_finish():
    """As `crazy-eights run` does, since collections would take a tenth of the time."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("NO_SKIPS") and terminalreporter.stats.get("skipped"):
        terminalreporter.write_line("NO_SKIPS is set, so a skipped test fails the run.", red=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
