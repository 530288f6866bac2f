"""A slow game's deadlines and announcements, as pure functions of the table and what was told."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine.table import actions, announcements
from engine.table.announcements import Announcement, Failures, News, Told
from engine.table.deadlines import after_outage, next_deadline, shown_deadline, with_deadline
from engine.table.model import Ending
from tests.support.deals import stack_a_win
from tests.table.sitting import ANN, BOB, Sitting

HOUR, DAY = 3600, 24 * 3600
TURN, LAST_CALL = Announcement(News.TURN), Announcement(News.LAST_CALL)


@pytest.fixture
def game(chance):
    """Ann's turn began at the time 0."""
    stack_a_win(chance.stack)
    game = Sitting.shared(chance, ANN, BOB, start=False)
    game.do(actions.SetClock(ANN, DAY), actions.Start(ANN))
    game.table = with_deadline(None, game.table)
    return game


def at(hours, game, action):
    old = game.table
    game.ask(action)
    game.table = with_deadline(old, replace(game.table, active_at=hours * HOUR))
    return game.table


def test_only_a_new_turn_moves_the_deadline(game):
    assert at(1, game, actions.Look(replace(ANN, name="Anna"))).deadline == DAY
    assert at(2, game, actions.Look(replace(BOB, name="Rob"))).deadline == DAY
    assert at(3, game, game.action(ANN, "3H")).deadline == DAY + 3 * HOUR


@pytest.mark.parametrize(
    ("told", "hours"),
    [
        (Told(), None),
        (Told(TURN, 20 * HOUR), None),
        (Told(Announcement(News.LAST_CALL, 7), 18 * HOUR), None),
        (Told(LAST_CALL, 18 * HOUR), 24),
        (Told(LAST_CALL, 40 * HOUR), 46),
    ],
)
def test_a_timeout_comes_a_quarter_of_a_turn_after_the_last_call(game, told, hours):
    expected = hours and (hours * HOUR, actions.TimeOut())
    assert next_deadline(game.table, told) == expected


def test_the_deadline_on_a_screen_is_never_past_while_the_last_call_is_owed(game):
    shown = [shown_deadline(game.table, Told(TURN), hours * HOUR) for hours in (0, 18, 20, 50)]
    assert shown == [DAY, DAY, 26 * HOUR, 56 * HOUR]


def test_a_deadline_that_is_put_off_brings_another_last_call_but_not_the_turn_again(game):
    table, told = after_outage(game.table, 23 * HOUR), Told(LAST_CALL, 18 * HOUR)
    owed = [announcements.is_owed(table, told, hours * HOUR) for hours in (23, 28.9, 29)]
    assert owed == [False, False, True]


def test_the_pauses_grow_to_four_hours_and_seven_days_end_the_game(game):
    told, attempts = Told().after_failure(0), [0]
    while not told.failures.are_final:
        assert next_deadline(game.table, told) is None
        attempts.append(told.failures.retry_at)
        told = told.after_failure(attempts[-1])
    pauses = [later - earlier for earlier, later in pairwise(attempts)]
    assert pauses == sorted(pauses) and (pauses[0], pauses[-1]) == (5, 4 * HOUR)
    assert 7 * DAY <= attempts[-1] < 7 * DAY + 4 * HOUR
    assert told.failures == Failures(0, attempts[-1])
    assert next_deadline(game.table, told).action == actions.CallOff(Ending.NOT_SHOWN)
