"""Ordinary refusals and failures of Discord's lose nothing, and leave nothing misleading."""

import asyncio

import aiohttp
import discord
import pytest

from db.play import find
from tests.support.club import DAY


async def test_a_refused_connection_does_not_lose_the_daily_post(club, mod, monkeypatch):
    await club.wait(2 * 3600)
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    [yesterday] = club.messages()

    async def refuse(*_, **__):
        raise aiohttp.ClientConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", refuse)
        await club.wait(DAY - 3000)
    await club.wait(600)
    assert [shown.id != yesterday.id for shown in club.messages()] == [False, True]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_old_board_is_deleted_even_if_that_fails_at_first(
    club, ann, bob, complaints, restart
):
    await club.table(ann, bob)
    for way in ("/channels/*", "/webhooks/*"):
        club.env.inject_error("DELETE", way, status=503, times=None)
    await ann.slash("eights")
    assert len(club.messages()) == 2
    club.env.backend.faults.clear()
    await (club.restart() if restart else club.wait(5))
    assert len([shown for shown in club.messages() if not shown.content]) == 1
    assert "ERROR" not in complaints.take()


async def test_nothing_is_posted_for_a_member_who_may_not_write(club, ann, clients):
    await ann.slash("daily")
    await ann.play_out()
    clients.may_only(ann, view_channel=True)
    assert "may not write in this channel" in await ann.press("Share")
    assert "may not write in this channel" in await ann.slash("eights")
    assert club.messages() == []


async def test_a_refused_invitation_leaves_a_deferred_hand_alone(club, ann, bob, monkeypatch):
    await ann.slash("eights")
    load = find.live_table

    async def slowly(*args):
        await asyncio.sleep(1.6)
        return await load(*args)

    monkeypatch.setattr(find, "live_table", slowly)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await ann.slash("eights", invite=bob.actor)
    assert any(
        request.json == {"type": 5, "data": {"flags": 64}} for request in club.env.http_requests
    )
    hand, refusal = ann.private
    assert "You have a seat" in hand
    assert "would not send the invitation" in refusal
