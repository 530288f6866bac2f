"""People and invitations between two tournaments, and leaving one just before its final."""

from tests.play.test_tournament import begin, mentions, play_until
from tests.play.test_tournament_night import schedule, seconds_until


async def start_elsewhere(club, players):
    """Returns the players as they are in that other channel."""
    channel = club.guild.create_text_channel("other")
    organiser, *others = there = [player.at(channel) for player in players]
    await organiser.slash("tournament", rounds=1)
    for player in others:
        await player.press("Join", club.board_in(channel))
    await organiser.press("Start", club.board_in(channel))
    return there


async def test_an_invitation_outlasts_the_question_of_the_time(club, ann, bob):
    question = await ann.slash("tournament", time="8", invite=bob.actor)
    assert mentions(club) == []
    await ann.press("20:00", question)
    assert [shown.pinged for shown in mentions(club)] == [{bob.id}]


async def test_an_invitation_is_not_to_somebody_elses_tournament(club, ann, bob, cat):
    await cat.slash("tournament", time="20:00", day="saturday")
    question = await ann.slash("tournament", invite=bob.actor)
    assert mentions(club) == []
    await ann.press("Open another", question)
    assert "when the first round is dealt" in await bob.press("Join", mentions(club)[-1])

    await bob.slash("tournament", invite=cat.actor)
    assert "when the first round is dealt" in await cat.press("Join", mentions(club)[-1])


async def test_an_invitation_to_ones_own_goes_out_once(club, ann, bob, cat):
    await ann.slash("tournament", time="20:00")
    await ann.slash("tournament", time="20:00", invite=bob.actor)
    await ann.press("Open another", await ann.slash("tournament", invite=cat.actor))
    assert [shown.pinged for shown in mentions(club)] == [{bob.id}, {cat.id}]


async def test_those_who_play_elsewhere_hear_that_it_is_cancelled(club):
    players = [club.member(f"P{n}") for n in range(4)]
    start = await schedule(club, players)
    await club.wait(seconds_until(club, start - 60))
    for player in players:
        await player.press("Check in", club.board)
    await start_elsewhere(club, players)
    await club.wait(65)
    assert "were in another tournament" in mentions(club)[-1]
    assert mentions(club)[-1].pinged == {player.id for player in players}


async def test_coming_back_to_one_does_not_cost_a_seat_in_anothers_final(club):
    *players, torn = [club.member(f"P{n}") for n in range(8)]
    await begin(club, [*players[:4], torn], rounds=5)
    await torn.press("Leave", await torn.press("Leave", club.board))
    there = await start_elsewhere(club, [*players[4:], torn])
    while player := next((p for p in there if p.hand.my_turn), None):
        await player.move()
    assert "You are in the final" in there[-1].hand
    assert (await torn.press("Join", club.board)).cards
    await club.wait(22)
    assert there[-1].hand.cards


async def test_a_finalist_who_leaves_in_the_break_is_told_what_that_means(club):
    players = [club.member(f"P{n}") for n in range(5)]
    await begin(club, players, rounds=1)
    await play_until(club, players, "Play goes on")
    leader = next(player for player in players if "Place 1 " in player.hand)
    question = await leader.press("Leave", club.board)
    assert "You give up your seat in the final." in question
    assert "You are out of the tournament, so" in await leader.press("Leave", question)
