"""Presses that really are simultaneous, and a Discord that is slow, limiting or down."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.fake_discord.limits import Fault
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import until


def moves(bot):
    [(log,)] = bot.sql("SELECT moves FROM deals")
    return log.split()


async def end_turn(table):
    person = table.in_turn
    while person.hand.screen.my_turn:
        call = await person.move()
        if call.response == 6:
            await until(lambda: call.pressed.drawn_at > call.sent_at)  # noqa: B023
    await until(lambda: table.in_turn)


def caught_up(table):
    return f"### p{table.in_turn.id}'s turn" in table.board.screen


def refuse_token(table):
    table.discord.limits.faults.append(Fault(table.edits_by_token, status=403))


async def test_simultaneous_presses_make_one_move_and_one_game(discord, bot):
    await bot.start()
    table = Table(discord)
    await asyncio.gather(*(person.command("eights") for person in table.people))
    await table.started()
    assert bot.sql("SELECT count(*) FROM games") == [(1,)]

    person = table.in_turn
    first = person.hand
    second = discord.create(
        person.channel_id, person, {"flags": 64, "components": first.components}
    )
    calls = await asyncio.gather(*(person.press("Draw", copy) for copy in (first, second) * 3))
    assert all(call.response in (6, 7) for call in calls)
    await until(lambda: len(first.screen.cards) == len(second.screen.cards) == 8)
    assert moves(bot) == ["draw"]

    solo = Solo(Person(discord), level="easy")
    await asyncio.gather(*(solo.step() for _ in range(4)))
    await until(lambda: len(solo.person.messages) == 1)
    while not solo.over:
        hand = solo.person.hand
        calls = await asyncio.gather(solo.person.move(), solo.person.move())
        await until(lambda: hand.drawn_at > calls[0].sent_at)  # noqa: B023
        await asyncio.sleep(0.02)
    assert bot.sql("SELECT count(*) FROM results") == [(1,)]
    assert not discord.errors


async def test_an_older_picture_never_lands_on_a_newer_one(discord, bot):
    await bot.start()
    table = await Table(discord).started()
    mover = table.in_turn
    [waiter] = [person for person in table.people if person is not mover]
    slow = Fault(f"PATCH /webhooks/.*/{waiter.hand.id}", times=1, held_until=asyncio.Event())
    discord.limits.faults.append(slow)
    while mover.hand.screen.my_turn:
        await mover.move()
    await until(lambda: slow.times == 0)
    call = await waiter.press("More")
    assert call.response == 6
    await asyncio.sleep(0.3)
    assert "Back" not in call.pressed.screen.labels
    slow.held_until.set()
    await until(lambda: "Back" in call.pressed.screen.labels)
    await asyncio.sleep(0.3)
    assert "Back" in call.pressed.screen.labels


async def with_troubled_boards(discord, **trouble):
    """Two tables whose turn has passed, and whose boards have met that trouble, one each way."""
    by_token, by_channel = [await Table(discord).started() for _ in range(2)]
    refuse_token(by_channel)
    faults = [Fault(by_token.edits_by_token, **trouble)]
    faults += [Fault(by_channel.edits_by_channel, **trouble)]
    discord.limits.faults += faults
    await asyncio.gather(end_turn(by_token), end_turn(by_channel))
    await until(lambda: not any(fault.times for fault in faults))
    return by_token, by_channel


async def test_a_table_in_trouble_catches_up(discord, bot):
    await bot.start()
    troubles = [{"times": 1, "hang": True}, *({"times": 2, "status": n} for n in (503, 429))]
    pairs = await asyncio.gather(*(with_troubled_boards(discord, **each) for each in troubles))
    await until(lambda: all(caught_up(table) for pair in pairs for table in pair))


async def test_no_table_waits_for_one_in_trouble(discord, bot):
    await bot.start()
    healthy = await Table(discord).started()
    stuck = await with_troubled_boards(discord, times=1, held_until=(let_go := asyncio.Event()))
    await end_turn(healthy)
    await until(lambda: caught_up(healthy))
    assert not any(map(caught_up, stuck))
    let_go.set()
    await until(lambda: all(map(caught_up, stuck)))


async def test_a_global_limit_longer_than_our_timeout_does_not_stall_the_boards(discord, bot):
    await bot.start()
    table = await Table(discord).started()
    refuse_token(table)  # a token is outside the global limit
    limit = Fault(table.edits_by_channel, times=1, status=429, retry_after=10.5, is_global=True)
    discord.limits.faults.append(limit)
    await end_turn(table)
    await until(lambda: caught_up(table))
    assert limit.times == 0


async def test_a_dead_token_is_tried_once_and_the_player_is_reminded(discord, bot):
    await bot.start()
    table = await Table(discord).started()
    await until(lambda: len(table.people[0].messages) == 1)  # the host's older hand is removed
    discord.token_seconds = 0
    mover = table.in_turn
    [waiter] = [person for person in table.people if person is not mover]
    while mover.hand.screen.my_turn:
        await mover.move()
    await until(lambda: f"<@{waiter.id}>" in table.public[-1].screen)
    await until(lambda: f"### p{waiter.id}'s turn" in table.board.screen)
    await mover.press("More")
    tried = discord.expired_requests
    assert len(tried) >= 2  # for the waiter's hand, and for the board
    assert discord.errors == {50027: len(set(tried))}
    await waiter.press("Draw")
    await until(lambda: waiter.hand.screen.my_turn)


async def test_a_locked_database_refuses_moves_in_time_and_loses_nothing(discord, bot):
    await bot.start()
    await bot.ready()
    await until(lambda: bot.sql("SELECT 1 FROM synced_commands"))  # the last write of a start
    crowd = [Solo(Person(discord)) for _ in range(4)]
    await asyncio.gather(*(solo.step() for solo in crowd))
    before = [solo.person.hand.screen.cards for solo in crowd]
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        calls = await asyncio.gather(*(solo.person.press("Draw") for solo in crowd))
        assert {call.response for call in calls} - {7} == {6}  # those that queue are deferred
        await until(lambda: all("full or locked" in solo.person.hand.screen for solo in crowd))
    assert [solo.person.hand.screen.cards for solo in crowd] == before
    await asyncio.gather(*(solo.person.press("Draw") for solo in crowd))
    # A press that meets an edit under way is deferred, and shown after that edit.
    await until(lambda: not any("🚫" in solo.person.hand.screen for solo in crowd))
    assert [len(solo.person.hand.screen.cards) for solo in crowd] == [8] * 4


async def test_first_presses_of_the_daily_at_once_make_one_deal_and_one_try_each(discord, bot):
    await bot.start()
    people = [Person(discord) for _ in range(3)]
    await asyncio.gather(*(person.command("daily") for person in people * 2))
    await until(lambda: all(person.hand for person in people))
    assert len({tuple(person.hand.screen.cards) for person in people}) == 1
    assert bot.sql("SELECT count(*), count(DISTINCT seed) FROM deals") == [(3, 1)]


async def test_each_person_has_one_review_drawn_at_a_time(discord, bot):
    await bot.start()
    ann, bob = Person(discord), Person(discord)
    for person in (ann, bob):
        await person.command("solo")
        for label in ("More", "Leave", "Leave"):
            await person.press(label)
    calls = await asyncio.gather(*(person.command("review") for person in (ann, ann, ann, bob)))
    screens = [call.original.screen for call in calls]
    assert ["## Review" in screen for screen in screens] == [True, False, False, True]
    assert "still being drawn, so try again in a few seconds" in screens[1]
    assert calls[1].original.owner is ann
    assert "## Review" in (await ann.command("review")).original.screen


@pytest.mark.parametrize("trouble", ["expired", "refused"])
async def test_a_board_goes_on_through_the_channel_when_its_token_fails(discord, bot, trouble):
    await bot.start()
    table = await Table(discord).started()
    by_channel = Fault(table.edits_by_channel, times=100)  # which only counts them

    async def next_turn():
        await end_turn(table)
        await until(lambda: caught_up(table))

    await next_turn()
    discord.limits.faults.append(by_channel)
    await next_turn()
    assert by_channel.times == 100
    if trouble == "expired":
        discord.latest_press_on(table.board).sent_at -= discord.token_seconds
    else:
        refuse_token(table)
    await table.people[0].command("hand")  # the host's last one came with that token
    for _ in range(2):
        await next_turn()
    assert by_channel.times < 100
    assert bot.sql("SELECT stand_in_moves FROM deals") == [("",)]
