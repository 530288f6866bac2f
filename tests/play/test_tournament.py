import pytest

from db.record import totals
from tests.support.club import DAY


@pytest.fixture
def four(ann, bob, cat, club):
    return [ann, bob, cat, club.member("Dan")]


async def begin(club, players, **options):
    await players[0].slash("tournament", **options)
    for player in players[1:]:
        await player.press("Join", club.board)
    await players[0].press("Start", club.board)


def mentions(club):
    return [shown for shown in club.messages() if shown.content]


async def play_until(club, players, text):
    """They press My hand only when mentioned, and otherwise rely on their hands' redraws."""
    answered, start = set(), club.env.now()
    while text not in club.board:
        assert (club.env.now() - start).total_seconds() < 1800, club.board
        for message in mentions(club):
            for player in players:
                is_called = player.id in message.stored.ping_user_ids and "your turn" in message
                if is_called and (message.id, player.id) not in answered:
                    answered.add((message.id, player.id))
                    await player.press("My hand", message)
        movers = [player for player in players if player.hand.my_turn]
        for player in movers:
            await player.move()
        if not movers:
            await club.wait(10)


def in_turn(players):
    return next(player for player in players if player.hand.my_turn)


async def test_nine_people_play_to_a_champion_with_one_idle_one_late_and_a_restart(club):
    idle, late, *rest = (club.member(f"P{number}") for number in range(9))
    await begin(club, [*rest, idle], rounds=2)
    assert "Round 1 of 2" in club.board
    assert "mentioned for round 2" in await late.press("Join", club.board)
    await play_until(club, rest, "Play goes on")
    assert "~~P0" in club.board
    await club.restart()
    await play_until(club, [], "Round 2 of 2")
    assert idle.id not in mentions(club)[-1].stored.ping_user_ids
    playing = [*rest, late]
    for player in playing:
        await player.press("My hand", club.board)
    await play_until(club, playing, "is the champion")

    [(name, points)] = club.sql("SELECT name, points FROM titles JOIN players USING (user_id)")
    assert f"{name} is the champion\nThat is title number 1 in this server.\n+175" in club.board
    assert points == 175
    champion = next(player for player in playing if player.name == name)
    assert "Tournaments won 1" in await champion.slash("stats")
    assert len(club.results()) == 8 + 8 + 4
    assert (await idle.press("Standings", club.board)).text.count("\n`") == 1 + 9
    kept = club.sql("SELECT * FROM totals")
    await club.bot.db.write(totals.rebuild, club.guild.id)
    assert club.sql("SELECT * FROM totals") == kept

    await champion.press("Delete my data", await champion.slash("forget-me"))
    assert str(champion.id) not in club.dump()
    await club.restart(after=31 * DAY)
    assert club.sql("SELECT * FROM entrants") == club.sql("SELECT * FROM tournaments") == []


async def test_hands_fill_by_themselves_and_a_round_is_announced_once(club, four):
    await begin(club, four, rounds=1)
    hands = [player.hand.id for player in four]
    assert all(len(player.hand.cards) == 5 for player in four)
    await play_until(club, four, "Play goes on")
    await club.wait(18)
    assert not any(player.hand.cards for player in four)
    await club.wait(2)
    everything = club.env.backend.messages[club.channel.id]
    assert not everything.keys() & hands
    assert all(len(player.private) == 1 for player in four)
    assert all(player.hand.id > club.messages()[-1].id for player in four)
    assert all("Tournament final" in player.hand for player in four)
    await club.restart()
    first, final, *_ = mentions(club)
    assert first.content.startswith("Round 1 is dealt")
    assert sorted(final.stored.ping_user_ids) == sorted(player.id for player in four)
    assert sum("is dealt" in shown for shown in mentions(club)) == 2


async def test_without_a_hand_a_turn_starts_30_seconds_after_one_gathered_mention(club):
    players = [club.member(f"P{number}") for number in range(8)]
    await begin(club, players)
    awaited = {player.id for player in players if player.hand.my_turn}
    await club.restart()
    assert set(mentions(club)[-1].stored.ping_user_ids) == awaited
    moves = "SELECT count(*) FROM deals WHERE moves != ''"
    await club.wait(59)
    assert (club.sql(moves), len(mentions(club))) == ([(0,)], 2)
    sent = len(club.env.http_requests)
    await club.wait(2)
    assert club.sql(moves) == [(2,)]
    await club.wait(13)
    assert sum(request.method == "POST" for request in club.env.http_requests[sent:]) == 1


async def test_a_player_with_a_hand_gets_30_seconds_and_no_reminder(club, four):
    await begin(club, four)
    first = in_turn(four)
    await club.wait(29)
    assert first.hand.my_turn
    await club.wait(2)
    assert "Time ran out" in first.hand
    assert len(mentions(club)) == 1


async def test_a_slow_deal_is_stopped_and_counts_only_in_the_standings(club, four):
    await begin(club, four)
    start = club.env.now()
    while "Play goes on" not in club.board:
        player = in_turn(four)
        await club.wait(25)
        if player.hand.my_turn:
            await player.press("Draw")
        if player.hand.my_turn:
            await player.press("Pass")
    assert 480 <= (club.env.now() - start).total_seconds() < 480 + 25
    assert all("Time is up for this deal\nIt goes to" in player.hand for player in four)
    assert club.results() == []
    assert club.sql("SELECT sum(wins) FROM entrants") == [(1,)]


async def test_leaving_a_deal_asks_and_drops_out(club, four):
    await begin(club, four)
    await four[1].press("Join", club.board)
    question = await four[1].press("Leave", club.board)
    assert "out of the tournament until you join it again" in question
    await four[1].press("Leave", question)
    await play_until(club, four, "Play goes on")
    question = await four[2].press("Leave", club.board)
    assert "Leave the tournament?" in question
    assert club.sql("SELECT sum(dropped) FROM entrants") == [(1,)]
    assert "You are out of the tournament" in await four[2].press("Leave", question)
    await club.wait(21)
    [(best,)] = club.sql("SELECT max(wins) FROM entrants WHERE NOT dropped")
    assert ("Fewer than three were left" if best else "A title needs a deal won") in club.board


@pytest.mark.parametrize("by", ["organiser", "moderator"])
async def test_cancelling_asks_and_keeps_finished_deals(club, four, mod, by):
    await begin(club, four)
    await play_until(club, four, "Round 2")
    assert "organiser" in await four[1].press("Cancel", club.board)
    player = four[0] if by == "organiser" else mod
    question = await (mod.slash("end") if player is mod else player.press("Cancel", club.board))
    assert "Round 2" in club.board
    await player.press("Cancel the tournament", question)
    for shown in (club.board, four[1].hand):
        assert "was cancelled" in shown
        assert f"{by} called it off" in shown
    assert club.results()[4:] == [("Ann", 0, 0)] * (by == "organiser")
    assert len(club.results()) == 4 + (by == "organiser")
    assert "You are in" in await four[1].slash("tournament")


async def test_what_tournament_refuses(club, ann, bob):
    assert "cannot be Countdown or another match" in await ann.slash(
        "tournament", rules="countdown"
    )
    await ann.slash("tournament", rules="mau-mau")
    assert "Tournaments in this channel" in await bob.slash("tournament")
    assert "at least 4 people" in await ann.press("Start", club.board)
    assert "You are in" in await ann.slash("hand")
    assert len(club.messages()) == 1
    await club.wait(3601)
    assert any("was cancelled\nNobody started it" in shown for shown in club.messages())


async def test_a_round_waits_for_a_locked_database(club, four, complaints):
    await begin(club, four)
    await play_until(club, four, "Play goes on")
    with club.locked():
        await club.wait(25)
    assert "waits for the database" in complaints.take()
    await club.wait(10 + 20)  # until the next try of the database, and then a whole pause
    assert "Round 2" in club.board


@pytest.mark.parametrize("lost", ["channel", "server"])
async def test_a_tournament_that_loses_its_channel_ends_unrecorded(club, four, lost):
    await begin(club, four)
    backend = club.env.backend
    backend.remove_guild(club.guild.id) if lost == "server" else backend.delete_channel(
        club.channel.id
    )
    await club.wait(1)
    assert club.sql("SELECT stage FROM tournaments") == [("cancelled",)]
    assert club.sql("SELECT ending FROM games") == [("cancelled",)]
    assert club.results() == []
    if lost == "server":
        await club.restart(after=31 * DAY)
        assert str(club.guild.id) not in club.dump()


async def test_a_refused_mention_starts_no_clock_and_is_tried_again(club, four):
    await begin(club, four)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    await club.restart()
    assert len(mentions(club)) == 1
    await club.wait(15 + 59)
    assert (len(mentions(club)), await club.turns()) == (2, 0)
    await club.wait(2)
    assert await club.turns() == 1


async def test_a_mention_stays_for_as_long_as_its_player_is_awaited(club):
    players = [club.member(f"P{number}") for number in range(8)]
    await begin(club, players)
    prompt, _ = (player for player in players if player.hand.my_turn)
    await club.restart()
    first = mentions(club)[-1]
    await prompt.press("My hand", first)
    while prompt.hand.my_turn:
        await prompt.move()
    await club.wait(16)
    assert [shown.id for shown in mentions(club)][1:-1] == [first.id]
    await club.wait(90)
    assert first.id not in [shown.id for shown in mentions(club)]


async def test_while_another_table_plays_the_board_and_the_hands_stay_true(club):
    players = [club.member(f"P{number}") for number in range(8)]
    await begin(club, players)
    first_table = "SELECT user_id FROM seats WHERE game_id = (SELECT min(id) FROM games)"
    leaver, *rest = (player for player in players if (player.id,) in club.sql(first_table))
    await leaver.play("Leave", "Leave")
    while "Table 1: 4 playing" in club.board:
        await in_turn(rest).move()
    assert "out of the tournament" in await leaver.press("My hand", club.board)
    for player in (leaver, *rest):
        await player.press("Delete my data", await player.slash("forget-me"))
        assert player.name not in club.board
