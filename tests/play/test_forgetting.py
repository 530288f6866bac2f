"""/forget-me at the worst moments."""

import asyncio

import pytest

from db.connection import Connection
from tests.support.deals import win_shared, win_solo


def before_each(monkeypatch, db, method, meanwhile, number):
    """Runs `meanwhile` just before that call of the database's method, counted from 1."""
    real, calls = getattr(db, method), []

    async def interrupted(*args, **named):
        calls.append(None)
        if len(calls) == number:
            await asyncio.wait([asyncio.create_task(meanwhile())], timeout=0.2)
        return await real(*args, **named)

    monkeypatch.setattr(db, method, interrupted)


def as_the_bot(club, player, button, on):
    """Sends a press from inside the handling of another, which SimCord's actors cannot do."""
    presses = []
    listener = club.bot.get_cog("Router").on_interaction

    async def keep(interaction):
        presses.append(interaction)

    async def hold_back():
        club.bot.remove_listener(listener)
        club.bot.add_listener(keep, "on_interaction")
        await player.actor.click(on.handle, custom_id=on.button(button)["custom_id"])
        club.bot.remove_listener(keep, "on_interaction")
        club.bot.add_listener(listener)
        return lambda: listener(presses[0])

    return hold_back()


@pytest.mark.parametrize("look", [1, 2])
async def test_at_the_start_of_a_tournament(club, ann, bob, cat, monkeypatch, look):
    await ann.slash("tournament")
    for player in (bob, cat, club.member("Dan"), club.member("Eve")):
        await player.press("Join", club.board)
    question = await bob.slash("forget-me")
    start = await as_the_bot(club, ann, "Start", club.board)
    before_each(monkeypatch, club.bot.db, "look_up", start, look)
    assert "Done" in await bob.press("Delete my data", question)
    assert "Round 1" in club.board
    assert str(bob.id) not in club.dump()


@pytest.mark.parametrize("first", ["rematch", "forget"])
async def test_at_a_rematch(club, ann, bob, stack, monkeypatch, first):
    await win_shared(club, stack, ann, bob)
    question, board = await bob.slash("forget-me"), club.board
    presses = [(ann, "Rematch", board), (bob, "Delete my data", question)]
    (player, label, on), other = presses if first == "rematch" else presses[::-1]
    before_each(monkeypatch, club.bot.db, "write", await as_the_bot(club, *other), 1)
    await player.press(label, on)
    assert "Start" in club.board.labels
    assert "Bob" not in club.board
    assert str(bob.id) not in club.dump()


async def test_a_failed_write_deletes_nothing_and_a_second_press_everything(
    club, ann, stack, complaints
):
    await win_solo(ann, stack)
    await ann.slash("solo")
    club.sql("CREATE TABLE ballast (weight)")
    club.sql(
        """CREATE TRIGGER heavy AFTER DELETE ON totals
           BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"""
    )
    await club.bot.db.write(Connection.run, "PRAGMA max_page_count = 1")
    before, question = club.dump(), await ann.slash("forget-me")
    assert "full or locked" in await ann.press("Delete my data", question)
    assert "disk is full" in complaints.take()
    assert club.dump() == before
    club.sql("DROP TRIGGER heavy")
    assert "Done" in await ann.press("Delete my data", question)
    assert str(ann.id) not in club.dump()
