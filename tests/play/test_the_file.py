"""What the database's file and its backups mean for the players."""

import sqlite3
from contextlib import closing

import pytest

from db.file import backups
from tests.support.club import DAY
from tests.support.deals import HEARTS, run_hearts, stack_a_win, win_shared

HOUR = 3600


@pytest.fixture
def path(settings):
    return settings.eights_database


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


async def test_a_backup_of_a_moment_ago_costs_nobody_their_deal(
    club, ann, bob, cat, stack, path, backup
):
    """So little time passes that only the restore itself can count as an outage."""
    await club.table(cat.at(club.guild.create_text_channel("practice")), computers=["Easy"])
    stack_a_win(stack)
    await club.table(ann, bob)
    backups.back_up(path, backup)
    await run_hearts(ann, bob)
    await club.restart(meanwhile=lambda: backups.restore(path, backup))
    assert club.results() == []
    await ann.slash("hand")
    for card in HEARTS.split():
        while not ann.hand.my_turn:
            await club.wait(61)
        await ann.press(card)
    await club.wait(HOUR)
    assert club.sql("SELECT ending FROM games ORDER BY id") == [("idle",), ("played out",)]
    assert [result[:2] for result in club.results()] == [("Ann", 1)]


def is_in(player, *files):
    return any(player.id.to_bytes(8) in file.read_bytes() for file in files)


def leave_stray_copies(path, player):
    """As SQLite does now and then when it moves a row."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            f"""PRAGMA secure_delete = OFF;
                CREATE TABLE moved AS SELECT {player.id}, zeroblob(3000)
                    FROM pragma_function_list;
                DROP TABLE moved"""
        )


async def test_a_forgotten_id_is_in_no_new_backup_and_leaves_the_file_after_a_day(
    club, ann, bob, stack, path, backup
):
    await win_shared(club, stack, ann, bob)
    leave_stray_copies(path, bob)
    assert "Done" in await bob.press("Delete my data", await bob.slash("forget-me"))
    files = path, path.with_name(f"{path.name}-wal")
    assert is_in(bob, *files)

    backups.back_up(path, backup)
    assert (is_in(ann, backup), is_in(bob, backup)) == (True, False)
    await club.wait(DAY + HOUR)
    assert (is_in(ann, *files), is_in(bob, *files)) == (True, False)
