"""A database that is gone or blank is never taken for a first start."""

import os
import shlex
from datetime import timedelta
from pathlib import Path

import pytest

from db.file import backups, files
from tests.hosting.test_backups import DAY, add_game, contents, value
from tests.hosting.test_commands import invoke
from tests.hosting.test_settings import TOKEN, assert_one_sentence


@pytest.fixture(autouse=True)
def nothing_connects(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("bot.hosting.serve.create_bot", None)


def cut_to_nothing(path):
    path.write_bytes(b"")


def replace_with_a_new_one(path):
    files.prepare(Path("new.db"))
    Path("new.db").replace(path)


def lose(database, how):
    for journal in files.JOURNALS:
        files.beside(database, journal).unlink(missing_ok=True)
    how(database)


LOSSES = pytest.mark.parametrize("how", [cut_to_nothing, Path.unlink, replace_with_a_new_one])


@LOSSES
@pytest.mark.parametrize("subcommand", ["check", "run"])
def test_the_remedy_that_it_names_brings_the_games_back(database, how, subcommand):
    add_game(database)
    backups.back_up_daily(database, DAY, keep=7)
    lose(database, how)
    result = invoke(subcommand)
    assert_one_sentence(result, "to start afresh move every eights.db* file")
    program, *remedy = shlex.split(result.stderr.split("`")[1])
    assert (program, invoke(*remedy).exit_code) == ("crazy-eights", 0)
    assert value(database, "SELECT count(*) FROM games") == 1
    assert "(sound)" in invoke("check").output


@pytest.mark.parametrize(
    "ending",
    [
        ".2027-01-01.bak",
        ".v1.bak",
        ".2027-01-01.v2.bak",
        ".replaced-1",
        ".2027-01-01.replaced-2",
        "-wal",
    ],
)
def test_whatever_is_left_beside_a_missing_database_tells_of_it(database, tmp_path, ending):
    left = database.rename(files.beside(database, ending))
    assert_one_sentence(invoke("check"), "is missing, and this is not a first start")
    with pytest.raises(files.Unusable, match="restore"):
        files.prepare(database)  # as for a program that calls create_bot
    left.rename(tmp_path / "elsewhere")
    assert "(to be created)" in invoke("check").output


@pytest.mark.parametrize("subcommand", ["check", "run"])
def test_an_empty_file_with_no_backup_is_refused_and_keeps_its_journal(database, subcommand):
    cut_to_nothing(database)
    files.beside(database, "-wal").write_text("the latest moves")
    before = contents(database.parent)
    assert_one_sentence(invoke(subcommand), "crazy-eights restore BACKUP")
    assert contents(database.parent) == before


@LOSSES
def test_a_lost_database_pushes_out_no_backup(database, how):
    add_game(database)
    good = backups.back_up_daily(database, DAY, keep=1)
    lose(database, how)
    with pytest.raises(files.Unusable, match="restore"):
        backups.back_up_daily(database, DAY + timedelta(1), keep=1)
    assert list(database.parent.glob("*.bak*")) == [good]


def test_a_database_whose_games_were_all_deleted_is_not_lost(database):
    add_game(database)
    backups.back_up_daily(database, DAY, keep=1)
    value(database, "DELETE FROM games RETURNING id")
    made = backups.back_up_daily(database, DAY + timedelta(1), keep=1)
    assert list(database.parent.glob("*.bak*")) == [made]


def test_the_remedy_names_the_newest_copy_whatever_its_name(database):
    add_game(database)
    older = backups.back_up_daily(database, DAY + timedelta(1), keep=7)
    os.utime(older, (0, 0))
    newest = database.rename(files.beside(database, f".{DAY}.replaced-1"))
    assert_one_sentence(invoke("check"), newest.name)
