import gc
import os

import pytest

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads

from tests.support import quick_simcord


def pytest_configure():
    """As `crazy-eights run` does, since collections would take a tenth of the time."""
    gc.set_threshold(10_000, 10, 50)


@pytest.fixture(autouse=True)
def no_settings_of_the_host(monkeypatch, tmp_path):
    """Keeps a developer's own .env, token and database out of every test."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("EIGHTS_", "DISCORD_")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def quick(monkeypatch, request):
    if "simcord_env" in request.fixturenames and not request.node.get_closest_marker("first_start"):
        quick_simcord.skip_first_start(monkeypatch.setattr)
    if "simcord_env" in request.fixturenames:
        quick_simcord.skip_waiting_for_the_disk(monkeypatch.setattr)
    quick_simcord.speed_up(monkeypatch.setattr)
    if not request.node.get_closest_marker("real_pictures"):
        quick_simcord.draw_one_picture(monkeypatch.setattr)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Deals the tests round the workers, each of which takes one stretch of the list.

    Those that wait for another process come first, so that the rest can fill the waits.
    """
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    in_order = sorted(items, key=lambda item: item.path.parent.name != "process")
    items[:] = [item for worker in range(workers) for item in in_order[worker::workers]]


def pytest_collection_finish():
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("NO_SKIPS") and terminalreporter.stats.get("skipped"):
        terminalreporter.write_line("NO_SKIPS is set, so a skipped test fails the run.", red=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
