"""`arena`, `verify` and `backup`, and the code that the docs print."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from db.file import files
from engine import Deal, Rules
from engine.shuffle import seed_hash
from tests.fake_discord.process import PROGRAM

DOCS = Path(__file__).parents[2] / "docs"
SEED = bytes(range(32))


def invoke(*arguments):
    return CliRunner().invoke(app, arguments)


def run_code_in(page, *arguments):
    [code] = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    return subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)


def test_the_arena_repeats_with_its_seed():
    command = [
        PROGRAM,
        "arena",
        "Expert",
        "textbook",
        "--deals=60",
        "--seats=3",
        "--rules=until,twos_draw",
    ]
    first, second = (subprocess.check_output(command, text=True) for _ in range(2))
    assert first == second
    assert re.search(r"Win rate, 95% interval\s+│ \d\d\.\d% ± \d", first)
    assert "60, each from 3 seats" in first


def test_a_countdown_arena_plays_whole_matches():
    command = [PROGRAM, "arena", "expert", "easy", "--deals=20", "--rules=Countdown"]
    shown = subprocess.check_output(command, text=True)
    assert re.search(r"Matches\s+│ 20, each from 2 seats", shown)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["arena", "easy", "grandmaster"], "not a player"),
        (["arena", "easy", "easy", "--rules", "trumps"], "not a rule"),
        (["arena", "easy", "easy", "--rules", "hand=10", "--seats", "5"], "fewer than 10"),
        (["arena", "easy", "easy", "--rules", "mau-mau,skip=J"], "two powers (wild=J, skip=J)"),
        (["verify", SEED.hex(), "--rules", "short,draw2=2"], "no such rank (draw2=2)"),
        (["verify", "abc"], "64 characters"),
        (["demo", "--language", "deutsch"], "choose from en, de"),
    ],
)
def test_bad_arguments(arguments, cause):
    result = invoke(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("seats", "rules"),
    [(2, "one"), (6, "one"), (4, "short"), (5, "short"), (2, "jokers"), (6, "jokers")],
)
def test_verify_and_the_independent_script_both_give_the_deals_deck(seats, rules):
    pasted = f" `{SEED.hex().upper()}` "
    result = invoke("verify", pasted, seed_hash(SEED), f"--seats={seats}", f"--rules={rules}")
    deck, commitment, verdict = result.output.splitlines()
    assert verdict == "The seed matches the hash."
    script = run_code_in("rules.md", SEED.hex(), str(seats), rules)
    assert script.splitlines() == [deck, commitment]
    deal = Deal.start(Rules.parse(rules), seats, SEED, dealer=0)
    assert deck.endswith(" ".join(map(str, (deal.top, *deal.stock))))


def test_verify_fails_on_another_hash():
    assert invoke("verify", SEED.hex(), "00" * 32).exit_code == 1


def test_the_example_of_the_engine_runs():
    assert re.fullmatch(r"seat [01] wins \d+\n", run_code_in("architecture.md"))


def test_backup_needs_no_token_and_overwrites_nothing(tmp_path, monkeypatch):
    path = tmp_path / "eights.db"
    monkeypatch.setenv("EIGHTS_DATABASE", str(path))
    assert "no database" in invoke("backup", "copy.db").stderr
    files.prepare(path)
    assert invoke("backup", "copy.db").exit_code == 0
    assert files.check_contents(tmp_path / "copy.db", thorough=True) == len(files.MIGRATIONS)
    for taken in ("copy.db", str(path)):
        result = invoke("backup", taken)
        assert (result.exit_code, "exists already" in result.stderr) == (2, True)
