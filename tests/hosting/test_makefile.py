"""`make` with an environment that is broken. Making a real one is slow, so Python is imitated."""

import shutil
import subprocess
from pathlib import Path

import pytest

# Its pip installs nothing, and it passes every check of its version.
PYTHON = """#!/bin/sh
test "$2" = venv || exit 0
test "$3" = --clear && rm -r .venv
mkdir -p .venv/bin && touch .venv/pyvenv.cfg
for name in python pip; do cp "$0" .venv/bin/$name; done
"""
TOO_OLD = "#!/bin/sh\nexit 1\n"


def write_program(name, text):
    Path(name).write_text(text)
    Path(name).chmod(0o755)


def make(python="./python"):
    command = ["make", "--silent", ".venv/.run", f"PYTHON={python}", "VENV=.venv"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(autouse=True)
def project(no_settings_of_the_host):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[2] / name, name)
    write_program("python", PYTHON)
    assert "Making .venv" in make().stdout


@pytest.mark.parametrize(
    "spoil",
    [Path(".venv/bin/pip").unlink, lambda: write_program(".venv/bin/python", TOO_OLD)],
    ids=["half made", "too old"],
)
def test_a_broken_environment_is_made_again_once(spoil):
    spoil()
    result = make()
    assert result.returncode == 0
    assert "Making .venv" in result.stdout
    assert "Installing" in result.stdout
    assert make().stdout == ""


def test_too_old_a_python_is_named_before_anything_is_deleted():
    Path(".venv/bin/pip").unlink()
    write_program("old", TOO_OLD)
    assert "./old is missing or too old; name a Python from 3.11" in make("./old").stderr
    assert Path(".venv/.run").exists()
