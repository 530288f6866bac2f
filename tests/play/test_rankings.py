import re
import time
from dataclasses import replace

import discord
import pytest

from bot.screens.kit.ids import decode
from db.record import rankings
from tests.support.club import DAY
from tests.support.deals import (
    HEARTS,
    MISFITS,
    SCORE,
    lose_solo,
    notation,
    run_hearts,
    stack_a_win,
    win_shared,
    win_solo,
)
from tests.support.ledger import ledger_of
from tests.support.screen import RED


def rows(board):
    return [
        line.replace("`", "").strip(" 🥇🥈🥉") for line in board.text.split("\n") if line[:1] == "`"
    ]


async def test_an_empty_board_says_how_to_get_on_it(ann):
    for board, way in (("points", "Win a deal"), ("best", "Classic rules"), ("skill", "10 deals")):
        assert way in await ann.slash("leaderboard", board=board)


async def test_the_boards_and_shared_ranks(club, ann, bob, cat, stack):
    await win_solo(ann, stack, level="expert")
    for _ in range(3):
        await ledger_of(club, bob).deal("Bob", 10, best=SCORE)
    club.sql("UPDATE servers SET rules = 'aces_reverse'")
    await win_solo(cat, stack, rules="server")
    board = await ann.slash("leaderboard")
    assert not board.private
    assert rows(board) == ["1 Ann · 100", "2 Bob · 30", "2 Cat · 30"]
    assert rows(await ann.pick("Wins", board)) == ["1 Bob · 3", "2 Ann · 1", "2 Cat · 1"]
    assert rows(await ann.pick("Best score", board)) == [f"1 Ann · {SCORE}", f"1 Bob · {SCORE}"]
    assert "Rank #1, up from #2" in await win_solo(cat, stack, level="expert")


async def test_paging_keeps_ranks_and_the_callers_own_row(club, ann, bob):
    ledger = ledger_of(club, ann)
    for number in range(12):
        await ledger.deal(f"P{number:02}", 30 if number else 100)
    await ledger.deal("Ann", 10)
    first = await ann.slash("leaderboard")
    assert rows(first)[-2:] == ["2 P09 · 30", "13 Ann · 10"]
    second = await ann.press("Next", first)
    assert rows(second) == ["2 P10 · 30", "2 P11 · 30", "13 Ann · 10"]
    assert "Next" not in second.labels
    far = replace(decode(first.button("Next")["custom_id"]), page=99).id
    assert (await ann.press_id(far, first)).text == second.text

    copy = await bob.press("Previous", second)
    assert copy.private
    assert (await bob.press("Next", copy)).id == copy.id
    assert club.board.text == second.text


async def test_a_period_is_the_one_that_is_running(club, ann, stack):
    ledger = ledger_of(club, ann)
    for days_back, points in ((1, 100), (20, 10)):  # from Thursday, the first of January
        ledger.skip_days(-days_back)
        await ledger.deal("Ann", points)
    await win_solo(ann, stack)
    board = await ann.slash("leaderboard", period="month")
    assert rows(board) == ["1 Ann · 30"]
    assert rows(await ann.pick("This week", board)) == ["1 Ann · 130"]
    assert rows(await ann.pick("All time", board)) == ["1 Ann · 140"]


async def test_skill_is_listed_from_ten_deals_with_people(club, ann, bob, stack):
    await win_solo(ann, stack)
    await win_shared(club, stack, ann, bob)
    for _ in range(8):
        await ledger_of(club, ann, bob).rated_deal("Ann", "Bob")
    assert rows(await ann.slash("leaderboard", board="skill")) == []
    assert "Skill shows after 1 more deal" in await bob.slash("stats")
    await win_shared(club, stack, bob, ann)
    board = await ann.slash("leaderboard", board="skill", period="week")
    assert [row.split()[:2] for row in rows(board)] == [["1", "Ann"], ["2", "Bob"]]
    assert "This week" not in board.labels
    # OpenSkill's own figures for one win between two newcomers.
    [(mu, sigma)] = club.sql("SELECT mu, sigma FROM results WHERE mu AND won ORDER BY nth LIMIT 1")
    assert (mu, sigma) == pytest.approx((27.635, 8.066), abs=0.001)
    await ledger_of(club).assert_totals_can_be_rebuilt()

    await bob.press("Delete my data", await bob.slash("forget-me"))
    assert rows(await ann.slash("leaderboard", board="skill")) == rows(board)[:1]
    await ledger_of(club).assert_totals_can_be_rebuilt()


async def test_stats(club, ann, bob, stack):
    for _ in range(2):
        await win_solo(ann, stack)
    await lose_solo(ann, stack)
    await win_shared(club, stack, ann, bob)
    stats = await bob.slash("stats", player=ann.actor)
    for line in (
        "110 points · Rank #1",
        "Normal · won 2 of 3 deals (67%)",
        "People · won 1 of 1 deal (100%)",
        f"Best solo score {SCORE}",
        "Deals won in a row 1 · longest run 2",
    ):
        assert line in stats
    assert "points" not in await bob.slash("stats")


async def test_stats_for_a_bot_a_stranger_and_a_newcomer(club, ann):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "Bots have no record" in await ann.slash("stats", player=robot)
    assert "no recorded deals" in await ann.slash("stats", player=club.env.create_user("stranger"))
    assert "no recorded deals" in await ann.slash("stats")
    assert club.sql("SELECT * FROM players") == []


async def test_nothing_crosses_between_servers(club, ann, bob, mod, stack):
    elsewhere = club.env.create_guild("Other").create_text_channel("cards")
    ann_there = club.member("Annie", elsewhere, ann.user)
    await win_solo(ann, stack, level="expert")
    assert "no recorded deals" in await ann_there.slash("stats")
    assert "no finished deal" in await ann_there.slash("review")
    await ann.slash("solo")
    there = await ann_there.slash("hand")
    assert "no game here" in there
    assert "over and gone" in await ann_there.press_id(f"hand:{club.game_id}", there)
    await win_solo(ann_there, stack, level="easy")
    assert rows(await ann.slash("leaderboard")) == ["1 Ann · 100"]
    settings = await mod.choose(await seasons_and_bars(mod), "Bar", ann.actor)
    await mod.press("Start new season", await mod.press("New season", settings))
    assert rows(await ann_there.slash("leaderboard")) == ["1 Annie · 10"]


async def test_the_last_seen_name_is_shown(club, ann, bob):
    await ledger_of(club, ann).deal("Ann", 30)
    club.env.backend.edit_member(club.guild.id, ann.id, {"nick": "Anne"})
    await ann.slash("stats")
    assert rows(await bob.slash("leaderboard")) == ["1 Anne · 30"]


async def seasons_and_bars(mod):
    return await mod.press("Seasons and bars", await mod.slash("settings"))


async def test_a_board_without_periods_says_so(club, ann):
    for board in ("daily", "skill"):
        assert "no weeks or months" in await ann.slash(
            "leaderboard", board=board, period="last_month"
        )
        assert "no weeks or months" not in await ann.slash("leaderboard", board=board)


async def test_a_new_season_restarts_all_time_only_and_keeps_the_old_top_ten(club, ann, mod, stack):
    await ledger_of(club, ann).deal("Ann", 100)
    question = await mod.press("New season", await seasons_and_bars(mod))
    assert question.button("Start new season")["style"] == RED
    assert "A new season has begun" in await mod.press("Start new season", question)
    assert "nothing changed" in await mod.press("Start new season", question)
    assert rows(await ann.slash("leaderboard", period="week")) == ["1 Ann · 100"]
    await win_solo(ann, stack)
    board = await ann.slash("leaderboard")
    assert "Season 2" in board
    assert rows(board) == ["1 Ann · 30"]
    assert rows(await ann.pick("Season 1", board)) == ["1 Ann · 100"]
    assert len(club.results()) == 2
    await ledger_of(club).assert_totals_can_be_rebuilt()


async def test_a_confirmation_pressed_a_day_later_changes_nothing(club, mod):
    await ledger_of(club, mod).deal("Mod", 30)
    season = await mod.press("New season", await seasons_and_bars(mod))
    forget = await mod.slash("forget-me")
    await club.wait(DAY)
    before = club.dump()
    assert "out of date" in await mod.press("Start new season", season)
    assert "out of date" in await mod.press("Delete my data", forget)
    assert club.dump() == before


async def test_a_barred_player_is_off_the_boards_until_restored(club, ann, bob, mod, stack):
    await ledger_of(club, ann).deal("Ann", 100)
    await ledger_of(club, bob).deal("Bob", 30)
    settings = await mod.choose(await seasons_and_bars(mod), "Bar", ann.actor)
    assert "Barred: Ann" in settings
    assert "Rank" not in await win_solo(ann, stack)
    assert rows(await ann.slash("leaderboard")) == ["1 Bob · 30"]
    assert "Barred" in await ann.slash("stats")
    assert "Barred" not in await bob.slash("stats", player=ann.actor)
    settings = await mod.choose(settings, "Restore", bob.actor)
    assert "was not barred" in settings
    await mod.choose(settings, "Restore", ann.actor)
    assert rows(await ann.slash("leaderboard")) == ["1 Ann · 130", "2 Bob · 30"]


async def test_a_servers_defaults_reach_new_games(club, ann, mod):
    settings = await mod.slash("settings")
    assert "Missing" not in settings
    await mod.has_rules("queens_skip")
    settings = await mod.choose(settings, "Choose the game", "My rules")
    settings = await mod.choose(settings, "a turn", "30 seconds a turn")
    await mod.press("Use threads", settings)
    assert "Classic" in await ann.slash("solo")
    await mod.slash("solo", rules="server")
    assert "Skip: Q" in await mod.press("Rules")
    await ann.slash("eights")
    assert "Skip: Q · 30 seconds a turn" in club.board_in(club.channel.threads[0])
    await ann.slash("eights", thread=False)
    assert "Join" in club.board.labels


async def test_settings_lists_what_the_bot_may_not_do_here(club, mod):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    strict = club.guild.create_text_channel("strict", overwrites={club.guild.me: denied})
    assert "Create Public Threads and Attach Files" in await mod.at(strict).slash("settings")


async def test_an_old_settings_message_needs_the_permission(club, ann, mod):
    settings, bars = await mod.slash("settings"), await seasons_and_bars(mod)
    question = await mod.press("New season", await seasons_and_bars(mod))
    club.env.backend.edit_member(club.guild.id, mod.id, {"role_ids": []})
    await club.wait(16 * 60)
    before = club.dump()
    answers = [
        await mod.choose(settings, "a turn", "30 seconds a turn"),
        await mod.choose(bars, "Bar", ann.actor),
    ]
    answers += [await mod.press(label, on) for on in (settings, bars) for label in on.labels]
    answers.append(await mod.press("Start new season", question))
    assert all("You need the Manage Server permission" in answer for answer in answers)
    assert club.dump() == before


async def test_forget_me_leaves_neither_id_nor_name(club, bob, cat, mod, stack):
    zed = club.member("Zebedee")
    there = club.member("Zebedee", club.env.create_guild().create_text_channel("cards"), zed.user)
    await win_solo(there, stack)
    await there.slash("solo")
    await win_shared(club, stack, bob, zed, target="50")
    await win_shared(club, stack, zed, bob, target="50")
    await mod.choose(await seasons_and_bars(mod), "Bar", zed.actor)
    lobby = club.guild.create_text_channel("lobby")
    await club.table(zed.at(lobby), cat.at(lobby), start=False)
    stack_a_win(stack)
    await club.table(bob, zed)
    bobs = re.sub(r"-# Closest rivals\n.*Zebedee\n", "", (await bob.slash("stats")).text)

    question = await zed.slash("forget-me")
    assert question.button("Delete my data")["style"] == RED
    for _ in range(2):
        assert "backups keep it" in await zed.press("Delete my data", question)
    assert (await bob.slash("stats")).text == bobs
    assert "Former player (left)" in club.board
    assert "Cat · host" in club.board_in(lobby)
    assert "+30 points" in await bob.play_out()
    stored = club.dump()
    assert str(zed.id) not in stored
    assert "Zebedee" not in stored
    for file in club.settings.eights_database.parent.glob("eights.db*"):
        assert b"Zebedee" not in file.read_bytes(), file.name
    assert "## Review" in await bob.slash("review")


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club, ann, bob, stack):
    other = club.member("Ann", club.env.create_guild().create_text_channel("cards"), ann.user)
    await win_solo(other, stack)
    stack_a_win(stack)
    await club.table(ann, bob, target="50")
    await run_hearts(ann, bob)
    await ann.slash("solo")
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(1)
    await club.restart(after=29 * DAY)
    assert len(club.results()) == 3
    await club.wait(DAY + 3600)
    assert str(club.guild.id) not in club.dump()
    assert club.results() == [("Ann", 1, 30)]


async def test_a_kick_by_mistake_loses_nothing(club, ann, stack):
    await win_solo(ann, stack)
    hand = await ann.slash("solo")
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(3 * DAY)
    with pytest.MonkeyPatch.context() as patch:
        # SimCord never reuses an id.
        patch.setattr(club.env.backend, "reserve_id", lambda same: same)
        channel = club.env.create_guild(id=club.guild.id).create_text_channel("cards")
    back = club.member("Ann", channel, ann.user)
    await club.wait(3600)
    assert (await back.slash("hand")).cards == hand.cards
    await club.restart(after=31 * DAY)
    assert rows(await back.slash("leaderboard")) == ["1 Ann · 30"]


async def test_someone_who_left_the_server_is_found_by_name_and_barred(club, bob, mod):
    gone = club.member("Émile Straße")
    await ledger_of(club, gone).deal(gone.name, 30)
    club.env.backend.remove_member(club.guild.id, gone.id)
    for number in range(30):
        club.sql(
            "INSERT INTO players VALUES (?, ?, ?, 0)", club.guild.id, number, f"Émile {number}"
        )

    async def search(text):
        await mod.press("Find a player by name", await seasons_and_bars(mod))
        return await mod.fill(name=text)

    assert len((await search("emile")).menu("Choose a player")["options"]) == 25
    assert "Nobody on the rankings" in await search("%")
    await mod.choose(await search(" @STRASSE"), "Choose a player", "Bar Émile Straße")
    assert rows(await bob.slash("leaderboard")) == []
    await mod.choose(await search("straße"), "Choose a player", "Restore Émile Straße")
    assert rows(await bob.slash("leaderboard")) == ["1 Émile Straße · 30"]


async def test_a_barred_player_is_told_the_truth_in_private(club, ann, mod):
    public = await ann.slash("leaderboard")
    await mod.choose(await seasons_and_bars(mod), "Bar", ann.actor)
    answers = [await ann.slash("leaderboard", board=board) for board in ("points", "daily")]
    for answer in (*answers, await ann.pick("Wins", public)):
        assert answer.private
        assert "has barred you" in answer
        assert "Win a deal" not in answer


@pytest.mark.parametrize("slow", [False, True], ids=["at once", "after deferring"])
async def test_an_error_from_leaderboard_is_private(club, ann, complaints, monkeypatch, slow):
    def broken(*_, **__):
        time.sleep(1.6 * slow)
        raise ZeroDivisionError

    monkeypatch.setattr(rankings, "page", broken)
    assert (await ann.slash("leaderboard")).private
    assert "ZeroDivisionError" in complaints.take()
    assert club.messages() == []


async def test_a_role_that_was_granted_a_command_can_use_its_answer_for_15_minutes(
    club, ann, bob, clients
):
    clients.set(ann, authorizing_integration_owners={"0": str(club.guild.id)})
    for command in await club.bot.tree.fetch_commands():
        club.guild.set_command_permissions(command, {ann.actor: True})
    settings = await ann.slash("settings")
    assert "Clock: 30 seconds" in await ann.choose(settings, "a turn", "30 seconds a turn")
    assert "Manage Server" in await ann.press_id("threads:1", await ann.slash("help"))
    await club.wait(16 * 60)
    assert "type it again" in await ann.press("Use threads", settings)
    await club.table(bob, ann)
    await ann.press("End the game", await ann.slash("end"))
    assert "A moderator ended" in club.board


async def test_a_match_of_three_deals_between_people_earns_a_bonus(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="250")
    for first in (bob, ann):
        hands = [MISFITS, notation(HEARTS)][:: 1 if first is bob else -1]
        stack(*hands, top="2H", stock="QC QD KS KC KD 2S 2C")
        await club.wait(31)
        await (bob.press("Draw") if first is bob else club.wait(0))
        await run_hearts(ann, bob)
    assert "+100 points to Ann for the match" in club.board
    assert rows(await ann.slash("leaderboard")) == ["1 Ann · 250"]
    await ledger_of(club).assert_totals_can_be_rebuilt()
