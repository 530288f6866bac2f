"""Tables and tournaments come back from their rows as they were, and are found by them."""

from dataclasses import replace

import pytest

from bot.tables import store
from db import preferences
from db.play import due, find, games, posts, tournaments
from db.play.damaged import Damaged
from db.play.posts import Posting, Posts
from db.preferences import Preferences
from engine import Deal, Rules
from engine.ai import Level
from engine.rules import STANDARD
from engine.table import lobby
from engine.table.announcements import Announcement, Failures, News, Told
from engine.table.deadlines import EXPIRES_AFTER_SECONDS
from engine.table.kinds import SHARED, SOLO, TOURNAMENT
from engine.table.log import Log, Mover, Turns
from engine.table.model import Ending, InTournament, Presence, Seat, Table
from engine.tournament.model import Absence, Entrant, Finish, Holder, Stage, Tournament, Weekly
from tests.table.sitting import ANN, BOB

NOW = 1_800_000_000.0
A_DAY = lobby.SLOW_TURN_SECONDS[0]
SEATS = (Seat(ANN.user_id, "Ann", host=True), Seat(BOB.user_id, "Bob"))
# Every field differs from its default, so one that is not stored shows.
ODD_SEAT = Seat(
    user_id=3,
    name="Cat",
    host=True,
    presence=Presence.AWAY,
    missed=2,
    ready=True,
    took_part=False,
    excused=True,
    saw_the_end=False,
    total=6,
    turns=Turns(9, 4),
)
ODD_ENTRANT = Entrant(3, "Cat", 0.25, 2, True, True, 4, 51, Turns(9, 4), True, ("1.0", "2.1"), 3)


def dealt(rules=STANDARD, number=1, counts=None):
    """Ann is in turn."""
    return Log(number, Deal.start(rules, 2, bytes(32), 1, counts))


def table(kind=SHARED, **changes):
    plain = Table(kind, ANN.guild_id, ANN.channel_id, STANDARD, 60, SEATS, active_at=NOW)
    return replace(plain, **changes)


async def stored(db, new):
    new = replace(new, id=await db.write(games.create, new))
    await db.write(games.save, None, new)
    return new


async def loaded(db, game, number=None):
    found = await db.look_up(games.load, game.id, number)
    return found and found[0]


async def test_a_slow_lobby_comes_back_whole(db):
    game = table(
        rules=Rules.parse("party"),
        turn_seconds=A_DAY,
        seats=(ODD_SEAT, Seat(name="Bolt", level=Level.MASTER)),
        unseated=(Seat(4, "Dan", presence=Presence.EXPECTED),),
        language="pl",
        parent_id=77,
        has_bot=False,
        caused_by=1,
        deadline=NOW + 9,
        host_seen_at=NOW - 9,
    )
    game = await stored(db, game)
    assert await loaded(db, game) == game


async def test_a_deal_comes_back_with_its_counts_its_time_and_who_moved(db):
    rules = Rules.parse("countdown")
    log = dealt(rules, counts=(7, 5))
    for mover in (Mover.STAND_IN, Mover.AUTOMATIC, Mover.STAND_IN):
        log = log.after(log.deal.legal_moves()[0], mover)
    part_of = InTournament((await stored_tournament(db, signed_up())).id, round=4, is_final=True)
    game = table(TOURNAMENT, rules=rules, log=log, tournament=part_of, seconds_played=12.5)
    game = await stored(db, game)
    assert await loaded(db, game) == game


async def test_each_deal_of_a_match_keeps_its_own_seats_and_tells_of_an_earlier_hint(db):
    rules = Rules(deals=3)
    first = await stored(db, table(rules=rules, log=dealt(rules)._replace(hinted=True)))
    second = replace(first, log=dealt(rules, 2), seats=(SEATS[0], ODD_SEAT), hinted_earlier=True)
    await db.write(games.save, first, second)
    assert [await loaded(db, first, n) for n in (None, 1, 2, 3)] == [second, first, second, None]


async def test_a_deal_can_be_reviewed_once_it_has_ended_even_with_no_move(db):
    game = await stored(db, table(log=dealt()))
    assert await db.look_up(find.last_finished_deal, ANN, 0) is None
    await db.write(games.save, game, replace(game, ending=Ending.MODERATOR))
    assert await db.look_up(find.last_finished_deal, ANN, 0) == (game.id, 1)


async def test_a_closed_game_comes_back_with_its_awards(db):
    game = await stored(db, table(log=dealt()))
    closed = (await db.write(store.change, game, replace(game, ending=Ending.DESERTED))).table
    assert [(award.user_id, award.won) for award in closed.awards] == [(1, False), (2, False)]
    assert await loaded(db, game) == closed


async def test_an_open_solo_game_without_its_deal_is_damaged(db):
    game = await stored(db, table(SOLO))
    with pytest.raises(Damaged, match="ValueError"):
        await loaded(db, game)


async def test_a_solo_game_is_due_when_it_expires_and_a_board_at_once(db):
    solo, shared = [await stored(db, table(kind, log=dealt())) for kind in (SOLO, SHARED)]
    assert await db.look_up(due.up_to, "games", NOW) == [(shared.id, ANN.guild_id)]
    assert await db.look_up(due.first_after, "games", NOW) == NOW + EXPIRES_AFTER_SECONDS
    assert await db.look_up(find.own_game, ANN.guild_id, ANN.user_id, SOLO) == solo.id


async def test_slow_games_and_challenges_await_a_person_and_live_tables_do_not(db):
    await stored(db, table(log=dealt()))
    assert await db.look_up(find.next_awaiting, ANN, 0) is None
    slow = await stored(db, table(log=dealt(), turn_seconds=A_DAY))
    challenge = await stored(db, lobby.challenge(ANN, SEATS[1], STANDARD, 60))
    assert await db.look_up(find.next_awaiting, ANN, 0) == slow.id
    assert await db.look_up(find.next_awaiting, ANN, slow.id) is None
    assert await db.look_up(find.next_awaiting, BOB, 0) == challenge.id


async def test_a_games_messages_come_back(db):
    told = Told(Announcement(News.TURN, 3), 7.5, Failures(8, 9))
    messages = Posts(1, told, Posting(Announcement(News.LAST_CALL, 3), 9), "ab", 2, "1.3", (4, 5))
    game = await stored(db, table())
    await db.write(posts.save, "games", game.id, messages)
    assert await db.look_up(games.load, game.id) == (game, messages)


def signed_up(**changes):
    return replace(Tournament(10, 20, ANN.user_id, STANDARD, 3, active_at=NOW), **changes)


async def stored_tournament(db, new):
    new = replace(new, id=await db.write(tournaments.create, new))
    await db.write(tournaments.save, new)
    return new


async def test_a_tournament_comes_back_whole(db):
    tournament = signed_up(
        rules=Rules.parse("pesten"),
        language="ja",
        entrants=(ODD_ENTRANT, Entrant(1, "Ann", 0.5)),
        stage=Stage.DECIDED,
        round=4,
        missed_value=80,
        champion_id=3,
        finish=Finish.LOWEST_VALUE,
        scheduled_for=int(NOW),
        starts_at=int(NOW) + 600,
        weekly=Weekly(5, 4, 1, Holder(3, "Cat")),
        left_out=((9, Absence.NO_SHOW),),
    )
    tournament = await stored_tournament(db, tournament)
    assert await db.look_up(tournaments.load, tournament.id) == (tournament, Posts())


async def test_ids_go_on_rising_when_the_clock_is_set_back(db):
    later = await stored_tournament(db, signed_up(stage=Stage.CANCELLED))
    earlier = await stored_tournament(db, signed_up(active_at=NOW - 60))
    assert earlier.id == later.id + 1


async def test_a_preference_leaves_a_persons_others_alone(db):
    rules = Rules.parse("huit")
    await db.write(preferences.set_rules, ANN.user_id, rules)
    assert await db.look_up(preferences.load, ANN.user_id) == Preferences(rules=rules)
    computers = (Seat(name="Bolt", level=Level.EXPERT),) * 2
    await db.write(preferences.note_solo_game, table(SOLO, seats=(SEATS[0], *computers)))
    await db.write(preferences.change, ANN.user_id, reminders=False, challenges=False)
    expected = Preferences(Level.EXPERT, 2, reminders=False, challenges=False, rules=rules)
    assert await db.look_up(preferences.load, ANN.user_id) == expected
    assert await db.look_up(preferences.load, BOB.user_id) == Preferences()
