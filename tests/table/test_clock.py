import pytest

from engine.ai import Level
from engine.table import actions
from engine.table.clock import Alarm, Clock, Instant, Wait
from engine.table.model import Ending, Presence
from tests.support.deals import MISFITS, stack_a_win
from tests.table.sitting import ANN, BOB, Sitting

WALL = 1_000_000


def at(seconds, slept=0):
    return Instant(WALL + seconds + slept, seconds)


def started(table, seconds=100):
    return Clock(Wait.of(table)).restarted(at(seconds))


def shown(table, seconds=100):
    clock = started(table, seconds)
    return clock.mark_shown(clock, at(seconds))


def alarms(clock):
    """The reminder, if there is one, and then the alarm that changes the table."""
    first = clock.next_alarm()
    return (
        [first]
        if first.action != actions.Remind()
        else [first, clock.after_reminder().next_alarm()]
    )


@pytest.fixture
def game(chance):
    stack_a_win(chance.stack)
    return Sitting.shared(chance, ANN, BOB, rules="to=500")


def test_a_turn_has_a_reminder_at_a_third_and_then_times_out(game):
    clock = shown(game.table)
    assert alarms(clock) == [Alarm(120, actions.Remind()), Alarm(160, actions.TimeOut())]
    assert alarms(clock.pressed(ANN.user_id, at(150))) == alarms(clock)
    assert (clock.deadline(at(150)), clock.wait.timed_turn) == (WALL + 160, "1.0")


def test_time_runs_from_when_the_turn_is_shown(game):
    clock = started(game.table)
    assert alarms(clock) == [Alarm(100 + 1800, actions.CallOff(Ending.NOT_SHOWN))]
    late = clock.mark_shown(clock, at(130))
    assert (alarms(late)[1].at, late.deadline(at(131))) == (190, WALL + 190)
    assert late.mark_shown(clock, at(140)) is late


def test_the_deadline_on_the_screens_stays_if_it_is_only_a_moment_early(game):
    clock = started(game.table)
    assert [clock.deadline(at(n)) - WALL for n in (100, 102, 103)] == [160, 160, 163]
    prompt = clock.mark_shown(clock, at(102))
    assert (prompt.deadline(at(150)), alarms(prompt)[1].at) == (WALL + 160, 162)


def test_a_picture_of_an_earlier_turn_or_from_before_an_outage_starts_nothing(game):
    old = started(game.table)
    game.play(ANN, "3H")
    for clock in (old.following(game.table, at(100)), old.restarted(at(105)), old.stopped()):
        assert clock.mark_shown(old, at(110)) is clock
    assert old.stopped().mark_shown(old.stopped(), at(110)).shown_at is None


def test_a_new_turn_has_its_own_time_and_reminder_but_a_draw_does_not(chance):
    chance.stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="KH")
    game = Sitting.shared(chance, ANN, BOB)
    clock = shown(game.table).after_reminder()
    game.play(ANN, "draw")
    assert clock.following(game.table, at(150)) is clock
    game.play(ANN, "KH")
    assert clock.following(game.table, at(150)) == started(game.table, 150)


def test_a_stopped_clock_has_no_alarm_and_no_deadline_whatever_happens(game):
    clock = shown(game.table).stopped()
    game.play(ANN, "3H")
    later = clock.following(game.table, at(200)).pressed(ANN.user_id, at(200))
    assert later == Clock(Wait.of(game.table))
    assert (later.running, later.next_alarm(), later.deadline(at(200))) == (False, None, None)


def test_a_restart_gives_the_full_time(game):
    assert shown(game.table).after_reminder().restarted(at(500)) == started(game.table, 500)


@pytest.mark.parametrize(
    ("now", "suspended"),
    [
        (at(160), False),
        (at(165), False),
        (at(165.1), True),  # the process was stopped
        (at(160, slept=5), False),
        (at(160, slept=5.1), True),  # the machine slept
        (at(160, slept=-5.1), True),  # the wall clock was set back
    ],
)
def test_a_timer_that_is_out_by_over_five_seconds_shows_a_suspension(game, now, suspended):
    clock = shown(game.table).after_reminder()
    assert clock.was_suspended(clock.next_alarm(), now) is suspended


def test_the_next_deal_comes_after_30_seconds_unless_nobody_is_present(game):
    game.run_hearts()
    clock = shown(game.table)
    assert (alarms(clock), clock.wait.timed_turn) == ([Alarm(130, actions.DealAgain())], None)
    table = game.table.with_seat(0, presence=Presence.AWAY)
    assert alarms(shown(table)) == alarms(clock)
    assert (
        alarms(shown(table.with_seat(1, presence=Presence.AWAY)))[1].action == actions.CloseIdle()
    )


@pytest.mark.parametrize(("start", "seconds"), [(False, 3600), (True, 1800)])
def test_a_lobby_or_one_person_is_not_hurried_but_closes_when_idle(chance, start, seconds):
    clock = shown(Sitting.shared(chance, ANN, computers=[Level.EASY], start=start).table)
    assert (clock.deadline(at(100)), clock.wait.timed_turn) == (None, None)
    assert alarms(clock) == [
        Alarm(100 + seconds / 3, actions.Remind()),
        Alarm(100 + seconds, actions.CloseIdle()),
    ]
    assert alarms(clock.pressed(ANN.user_id, at(400)))[1].at == 400 + seconds


def test_a_closed_table_has_no_alarm(game):
    assert shown(game.table).following(game.do(actions.CloseIdle()), at(110)).next_alarm() is None
