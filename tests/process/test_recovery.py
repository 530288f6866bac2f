"""Stops, kills, dropped shards, backups, and start-ups that must be refused."""

import asyncio
import shutil
import signal

import pytest

from tests.fake_discord.kills import kill_test
from tests.fake_discord.limits import Fault
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import PROGRAM, BotProcess, until
from tests.fake_discord.tournament import Channel, tournament_with_kills
from tests.fake_discord.witness import KINDS


async def test_kills_under_load(tmp_path):
    tally = await kill_test(3, tmp_path, brief=True)
    assert tally.moves.total() > 0
    left_out = {"solo countdown", "tournament"}
    assert set(tally.games) == set(KINDS) - left_out
    assert left_out <= set(tally.never_killed)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_clean_stop_and_start_redraws_boards_without_a_burst(discord, bot, how):
    await bot.start()
    tables = await asyncio.gather(*(Table(discord).started() for _ in range(12)))
    assert await bot.stop(how) == 0
    assert "Traceback" not in bot.log
    assert "permissions=" in bot.log  # the invite link
    stopped_at = max(table.board.drawn_at for table in tables)
    await bot.start()
    await until(lambda: all(table.board.drawn_at > stopped_at for table in tables))
    redrawn = sorted(table.board.drawn_at for table in tables)
    assert redrawn[-1] - redrawn[0] > 0.5
    people = [table.in_turn for table in tables]
    await asyncio.gather(*(person.press("Draw") for person in people))
    await until(lambda: all(len(person.hand.screen.cards) == 8 for person in people))


@pytest.mark.parametrize("shards", [2])
async def test_one_shards_reconnect_leaves_the_others_games_alone(discord, bot):
    bot.environment["EIGHTS_SHARD_COUNT"] = "2"
    await bot.start()
    await bot.ready()
    calm, cut = await asyncio.gather(*(Table(discord, 2, g).started() for g in discord.guild_ids))
    assert discord.gateway.shard_of(discord.guild_ids[1]) == 1
    await asyncio.sleep(1.1)  # so that a new deadline reads differently
    calm_at, deadline = calm.board.drawn_at, cut.board.screen.text

    discord.gateway.shut_out.add(1)
    await discord.gateway.drop(1)
    assert (await Person(discord).command("help")).response == 4
    await until(lambda: discord.gateway.is_waiting(1))
    await discord.gateway.admit(1)
    await until(lambda: cut.board.screen.text != deadline)
    assert calm.board.drawn_at == calm_at
    assert (await cut.in_turn.press("Draw")).response in (6, 7)


async def test_a_lost_session_comes_back_to_the_same_gateway(discord, bot):
    await bot.start()
    solo = Solo(Person(discord))
    await solo.step()
    await discord.gateway.drop(0, lose_session=True)
    await until(lambda: discord.gateway.sessions[0] == 2)
    assert (await solo.step()).response == 7


async def test_a_backup_made_under_load_restores(discord, bot, tmp_path):
    await bot.start()
    idle, busy = Solo(Person(discord)), Solo(Person(discord))
    await idle.step()
    copy = tmp_path / "my backups" / "copy.db"
    backup = await asyncio.create_subprocess_exec(PROGRAM, "backup", copy, env=bot.environment)
    while backup.returncode is None:
        await busy.step()
    assert backup.returncode == 0
    cards = idle.person.hand.screen.cards
    await idle.person.press("Draw")
    await bot.stop(signal.SIGKILL)

    for suffix in ("", "-wal", "-shm"):  # the steps in docs/hosting.md
        bot.database.with_name(bot.database.name + suffix).unlink()
    shutil.copy(copy, bot.database)
    await bot.start()
    await idle.person.command("hand")
    assert idle.person.hand.screen.cards == cards


async def test_card_pictures_resume_after_a_rate_limit_and_a_restart(discord, bot):
    discord.emojis.clear()
    discord.limits.faults += [
        Fault("POST /applications", times=1, status=429, retry_after=0.2),
        Fault("POST /applications", delay=0.1),
    ]
    await bot.start()
    solo = Solo(Person(discord))
    await solo.step()
    assert solo.person.hand.screen.my_turn
    await until(lambda: len(discord.emojis) >= 3)
    await bot.stop(signal.SIGKILL)
    await asyncio.sleep(0.2)
    assert len(discord.emojis) < 58
    discord.limits.faults.clear()
    await bot.start()
    await until(lambda: "Uploaded" in bot.log)
    assert len(discord.emojis) == len({emoji["name"] for emoji in discord.emojis}) == 57
    await solo.person.command("hand")
    assert "emoji" in solo.person.hand.screen.buttons[0]


async def test_a_second_run_on_the_same_database_refuses(discord, bot, tmp_path):
    await bot.start()
    (tmp_path / "second").mkdir()
    (tmp_path / "link.db").symlink_to(bot.database)
    for subcommand in ("run", "check"):
        second = BotProcess(
            discord,
            tmp_path / "second",
            (PROGRAM, subcommand),
            EIGHTS_DATABASE=str(tmp_path / "link.db"),
        )
        async with second:
            await second.launch()
            assert await second.process.wait() == 2
    assert second.log.count("in use by another") == second.log.count("\n") == 2
    assert (await Person(discord).command("help")).response == 4


async def test_a_rejected_token_is_one_sentence_and_creates_no_database(bot):
    bot.environment["DISCORD_TOKEN"] = "not.the.token"
    await bot.launch()
    assert await bot.process.wait() == 2
    assert bot.log.startswith("Discord rejected DISCORD_TOKEN")
    assert bot.log.count("\n") == 1
    assert "not.the.token" not in bot.log
    assert not bot.database.exists()


async def test_a_stop_just_after_the_last_move_leaves_no_board_looking_live(discord, bot):
    await bot.start()
    table = await Table(discord).started()
    for edits in (table.edits_by_token, table.edits_by_channel):
        discord.limits.faults.append(Fault(edits, hang=True))
    while not bot.sql("SELECT 1 FROM games WHERE ending IS NOT NULL"):
        await (await until(lambda: table.in_turn)).move()
    assert await bot.stop() == 0
    assert not table.over
    discord.limits.faults.clear()
    await bot.start()
    await until(lambda: table.over)


async def test_a_tournament_survives_a_kill_between_its_rounds(tmp_path):
    _, kills, deals = await tournament_with_kills(tmp_path, 6, 1, 0.01, [4])
    assert (kills, deals) == (1, {"played out": 3})


@pytest.mark.parametrize("command", ["eights", "tournament"])
async def test_a_board_that_moved_down_just_before_a_kill_is_the_one_kept_up(discord, bot, command):
    await bot.start()
    channel = Channel(discord)
    host, guest = (Person(discord, channel_id=channel.id) for _ in range(2))
    await host.command(command)
    old = await until(lambda: channel.board)

    def kill_before_it_learns_the_id(message):
        if message.owner is None and message is not old:
            bot.process.kill()

    discord.on_draw = kill_before_it_learns_the_id
    await host.command(command)
    await asyncio.wait_for(bot.process.wait(), 20)
    discord.on_draw = lambda message: None
    new = channel.board

    await bot.start()
    await guest.press("Join", new)
    await until(lambda: " 2 of " in new.screen)
    await until(lambda: [m for m in channel.messages if not m.content] == [new])  # not mentions
