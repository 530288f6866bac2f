"""Latecomers, rematches, and taking over as host."""

import pytest

from engine import Rules
from engine.ai import Level
from engine.table import actions, lobby
from engine.table.clock import Alarm, Clock, Instant, Wait
from engine.table.costs import Cost, Terms
from engine.table.model import Presence
from engine.table.refusal import Reason
from tests.support.deals import stack_a_win
from tests.table.sitting import ANN, ANYTHING, BOB, CAT, DAN, Sitting


def stacked(chance, rules="one"):
    stack_a_win(chance.stack)
    return Sitting.shared(chance, ANN, BOB, rules=rules)


def unseated(table):
    return [(seat.name, seat.presence.value) for seat in table.unseated]


def test_a_latecomer_is_dealt_in_at_the_next_deal_on_the_highest_total(chance):
    game = stacked(chance, "to=500")
    deal = game.table.log.deal
    game.do(actions.Join(CAT), actions.Join(CAT), actions.Look(CAT))
    assert (game.table.log.deal, unseated(game.table)) == (deal, [("Cat", "waiting")])
    game.run_hearts()
    assert [name for name, _, _ in game.results()] == ["Ann", "Bob"]
    table = game.do(actions.DealAgain())
    assert (table.totals, table.unseated, game.seat(CAT).here) == ((0, 95, 95), (), True)
    assert [len(hand) for hand in table.log.deal.hands] == [5, 5, 5]


def test_in_countdown_a_latecomer_starts_on_the_highest_count(chance):
    game = Sitting.shared(chance, ANN, BOB, rules="countdown")
    game.table = game.table.with_seat(0, total=3).with_seat(1, total=6)
    table = game.do(actions.Join(CAT), actions.DealAgain())
    assert table.log.deal.countdown == (3, 6, 6)


def test_a_latecomer_can_take_it_back_for_nothing(chance):
    game = stacked(chance, "to=500")
    game.do(actions.Join(CAT))
    assert game.do(actions.Leave(CAT, Terms(Cost.NOTHING))).unseated == ()
    assert game.refused(actions.Look(CAT)) is Reason.NOT_SEATED


def test_latecomers_count_toward_what_the_table_and_the_deck_can_take(chance):
    full = Sitting.shared(chance, ANN, computers=[Level.EASY] * 14)
    full.do(actions.Join(BOB))
    assert full.refused(actions.Join(CAT)) is Reason.TABLE_FULL
    short = Sitting.shared(chance, ANN, computers=[Level.EASY] * 8, rules="mau-mau,to=100")
    short.do(actions.Join(BOB))
    assert short.refused(actions.Join(CAT)) is Reason.TOO_MANY_SEATS
    assert Sitting.solo(chance).refused(actions.Join(BOB)) is Reason.TOO_LATE_TO_JOIN


def test_a_rematch_expects_those_who_were_there_and_deals_in_only_those_who_confirm(chance):
    game = stacked(chance)
    game.do(actions.Join(CAT))
    game.run_hearts()
    game.table = lobby.rematch(game.table, BOB)
    assert unseated(game.table) == [("Ann", "expected"), ("Cat", "expected")]
    assert game.refused(actions.Start(BOB)) is Reason.ALONE
    table = game.do(actions.Join(CAT), actions.Start(BOB))
    assert [seat.name for seat in table.seats] == ["Bob", "Cat"]
    again = lobby.rematch(game.do(actions.CloseIdle()), CAT)
    assert unseated(again) == [("Bob", "expected")]


def test_a_hosts_buttons_work_for_whoever_is_seated_once_the_host_is_idle(chance):
    game = Sitting.shared(chance, ANN, BOB, CAT, start=False)
    assert game.refused(actions.Start(BOB)) is Reason.NOT_HOST
    game.host_is_idle = True
    assert game.refused(actions.Start(DAN)) is Reason.NOT_HOST
    assert game.do(actions.Look(CAT)).host_id == ANN.user_id
    assert game.do(actions.AddComputer(CAT, Level.EASY)).host_id == CAT.user_id
    table = game.do(actions.Start(BOB))
    assert (table.host_id, table.deal_number) == (BOB.user_id, 1)


def test_in_a_match_they_do_once_the_host_is_away(chance):
    game = stacked(chance, "to=500")
    game.run_hearts()
    game.host_is_idle = True
    assert game.refused(actions.FinishMatch(BOB, ANYTHING)) is Reason.NOT_HOST
    game.table = game.table.with_seat(0, presence=Presence.AWAY)
    assert game.do(actions.FinishMatch(BOB, ANYTHING)).ending


def test_a_host_is_idle_after_two_minutes_without_a_press_of_their_own(chance):
    game = Sitting.shared(chance, ANN, BOB, start=False)
    at = lambda seconds: Instant(seconds, seconds)  # noqa: E731
    clock = Clock(Wait.of(game.table)).restarted(at(0))
    assert not clock.host_is_idle(at(500))  # the lobby has not been shown
    clock = (
        clock.mark_shown(clock, at(10)).pressed(ANN.user_id, at(50)).pressed(BOB.user_id, at(160))
    )
    assert [clock.host_is_idle(at(n)) for n in (169, 170)] == [False, True]
    game.host_is_idle = True
    taken = game.do(actions.OpenHostMenu(BOB))
    assert not clock.following(taken, at(170)).host_is_idle(at(171))


@pytest.mark.parametrize("rules", ["classic", "switch,to=200", "countdown"])
def test_a_clock_of_15_seconds_leaves_the_rules_alone(chance, rules):
    game = Sitting.shared(chance, ANN, BOB, start=False, rules=rules)
    assert game.refused(actions.SetClock(BOB, 15)) is Reason.NOT_HOST
    table = game.do(actions.SetClock(ANN, 15), actions.Start(ANN))
    assert (table.rules, table.turn_seconds) == (Rules.parse(rules), 15)
    clock = Clock(Wait.of(table)).restarted(Instant(0, 0))
    assert clock.mark_shown(clock, Instant(0, 0)).next_alarm() == Alarm(15, actions.TimeOut())
