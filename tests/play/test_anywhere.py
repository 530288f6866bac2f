"""An application that people install for themselves, and use where the bot is not a member."""

import discord
import pytest

from tests.support.deals import win_solo

ANYWHERE = {"solo", "daily", "hand", "leave", "review", "rules", "stats", "help", "forget-me"}
ANYWHERE |= {"eights", "challenge", "Challenge to Crazy Eights", "games", "end", "leaderboard"}


def synced(club):
    return [request.json for request in club.env.http_requests if request.method == "PUT"][-1]


async def test_commands_are_offered_to_users_only_if_the_application_allows_it(club, monkeypatch):
    assert all(command["integration_types"] == [0] for command in synced(club))
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await club.restart()
    for_users = [command for command in synced(club) if 1 in command["integration_types"]]
    assert {command["name"] for command in for_users} == ANYWHERE
    limited = {c["name"]: c["contexts"] for c in for_users if c["contexts"] != [0, 1, 2]}
    need_company = ("eights", "challenge", "Challenge to Crazy Eights", "leaderboard")
    assert limited == {"end": [0]} | {name: [0, 2] for name in need_company}


@pytest.mark.parametrize("installed_by", ["0", "1"], ids=["server", "person"])
async def test_games_there_are_stored_like_a_dms_and_post_nothing(
    club, ann, stack, clients, installed_by
):
    bob = club.member("Bob", club.env.create_guild().create_text_channel("elsewhere"))
    for player in (ann, bob):
        clients.in_a_server_without_the_bot(player, installed_by)
    end = await win_solo(ann, stack, level="master")
    assert "+250 points" in end
    assert "Rank" not in end
    assert "## Review" in await ann.slash("review")
    assert "250 points" in await ann.slash("stats")
    assert (await ann.slash("daily")).cards == (await bob.slash("daily")).cards
    assert (await ann.play_out()).labels == ["Share"]
    assert "Place" not in ann.hand
    assert club.messages() == []
    assert club.sql("SELECT guild_id FROM servers") == [(0,)]
