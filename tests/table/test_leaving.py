"""Coming and going, what each costs, and for whom a deal counts."""

from dataclasses import replace

import pytest

from engine import Rules
from engine.ai import Level
from engine.table import actions, scoring
from engine.table.costs import Cost, Terms
from engine.table.log import Log, Turns
from engine.table.model import Ending, Moment, Presence, Seat
from engine.table.refusal import Reason
from engine.table.scoring import Result
from engine.table.step import Question, WelcomeBack
from tests.support.deals import MISFITS, SCORE, stack_a_win
from tests.support.stacking import played, position
from tests.table.sitting import ANN, ANYTHING, BOB, CAT, DAN, Sitting


def stacked(chance, rules="one"):
    stack_a_win(chance.stack)
    return Sitting.shared(chance, ANN, BOB, rules=rules)


def stacked_solo(chance, **options):
    stack_a_win(chance.stack)
    return Sitting.solo(chance, **options)


@pytest.mark.parametrize(
    ("rules", "cost"),
    [
        ("one", Cost.LOSS),
        ("hand=4", Cost.NOTHING),
        ("to=100", Cost.LOSS | Cost.MATCH_ENDS),
    ],
)
def test_leaving_a_solo_game_resigns_it(chance, rules, cost):
    game = Sitting.solo(chance, rules=rules)
    assert game.cost(actions.Leave(ANN, None)) == cost
    assert game.do(actions.Leave(ANN, Terms(cost, 1))).ending is Ending.RESIGNED
    assert game.results() == [("Ann", False, 0)] * (Cost.LOSS in cost)
    assert game.refused(actions.Leave(ANN, ANYTHING)) is Reason.GAME_OVER


def test_leaving_a_solo_match_between_deals_loses_no_deal(chance):
    game = stacked_solo(chance, rules="to=500")
    game.run_hearts()
    before = game.table
    assert game.cost(actions.Leave(ANN, None)) is Cost.MATCH_ENDS
    game.leave(ANN)
    assert game.table.ending is Ending.FINISHED_EARLY
    assert not scoring.brings_results(before, game.table)


def test_what_leaving_a_shared_table_costs(chance):
    game = stacked(chance, "to=500")
    assert game.cost(actions.Leave(BOB, None)) == Cost.STAND_IN | Cost.LOSS_IF_ABSENT
    game.run_hearts()
    assert game.cost(actions.Leave(BOB, None)) is Cost.STAND_IN
    game.leave(BOB)
    assert game.cost(actions.Leave(ANN, None)) == Cost.TABLE_CLOSES | Cost.MATCH_ENDS
    game.do(actions.DealAgain())
    assert game.cost(actions.Leave(ANN, None)) == Cost.TABLE_CLOSES | Cost.MATCH_ENDS | Cost.LOSS
    assert game.cost(actions.Leave(BOB, None)) is Cost.STAND_IN
    practice = Sitting.shared(chance, ANN, BOB, rules="hand=4")
    assert practice.cost(actions.Leave(ANN, None)) == Cost.STAND_IN | Cost.LOSS_IF_ABSENT


@pytest.mark.parametrize(
    ("agreed", "asks"),
    [
        (Terms(Cost.STAND_IN | Cost.LOSS_IF_ABSENT, 1), False),
        (Terms(Cost.STAND_IN | Cost.LOSS_IF_ABSENT | Cost.LOSS), False),
        (Terms(Cost.STAND_IN | Cost.LOSS_IF_ABSENT, 0), True),
        (Terms(Cost.STAND_IN, 1), True),
    ],
)
def test_a_confirmation_holds_only_for_its_deal_and_up_to_its_cost(chance, agreed, asks):
    game = stacked(chance)
    answer = game.ask(actions.Leave(BOB, agreed))
    assert (isinstance(answer, Question) and answer.is_repeated) == asks
    assert game.seat(BOB).here == asks


def test_resigning_holds_only_at_its_moment_and_only_alone(chance):
    shared = stacked(chance)
    assert shared.refused(actions.Resign(ANN, shared.moment(ANN))) is Reason.SOLO_ONLY
    game = stacked_solo(chance)
    assert game.refused(actions.Resign(ANN, Moment(1, 2))) is Reason.OUT_OF_DATE
    assert game.refused(actions.Resign(BOB, Moment(1, 0))) is Reason.NOT_SEATED
    assert game.do(actions.Resign(ANN, game.moment(ANN))).ending is Ending.RESIGNED
    assert game.refused(actions.Resign(ANN, Moment(1, 2))) is Reason.GAME_OVER


def test_hosting_passes_to_someone_present_before_someone_away(chance):
    game = Sitting.shared(chance, ANN, BOB, CAT, DAN)
    game.table = game.table.with_seat(1, presence=Presence.AWAY)
    game.leave(ANN)
    assert [seat.host for seat in game.table.seats] == [False, False, True, False]
    game.do(actions.Join(ANN))
    game.leave(DAN)
    assert [seat.host for seat in game.table.seats] == [False, False, True, False]


def test_a_table_stays_open_for_someone_who_is_away(chance):
    game = stacked(chance)
    game.table = game.table.with_seat(1, presence=Presence.AWAY)
    game.leave(ANN)
    assert (game.table.ending, game.seat(BOB).host, game.table.log.moves) == (None, True, ())


def test_any_press_ends_being_away_but_only_joining_ends_having_left(chance):
    game = stacked(chance)
    game.table = game.table.with_seat(1, presence=Presence.AWAY, missed=2, took_part=False)
    game.ask(actions.Start(replace(BOB, name="Robert", channel_id=99)))
    assert game.seat(BOB) == replace(stacked(chance).seat(BOB), name="Robert")
    assert game.table.channel_id == BOB.channel_id
    game.leave(BOB)
    game.do(actions.Look(BOB))
    assert not game.table.is_present(BOB.user_id)
    assert game.refused(game.action(BOB, "draw")) is Reason.HAS_LEFT
    assert game.do(actions.Join(BOB)).is_present(BOB.user_id)


def test_the_press_that_brings_someone_back_is_no_error(chance):
    game = stacked(chance)
    away = game.table.with_seat(1, presence=Presence.AWAY)
    for action in (
        actions.Look(BOB),
        game.action(BOB, "draw"),
        game.action(BOB, "call"),
        actions.PlayCard(BOB, Moment(1, 9), 0),
    ):
        game.table = away
        assert game.ask(action) == WelcomeBack()
    game.table = away
    assert isinstance(game.ask(actions.Leave(BOB, None)), Question)


def test_coming_back_between_deals_is_no_part_in_the_last_one(chance):
    game = stacked(chance, "to=500")
    game.run_hearts()
    game.table = game.table.with_seat(1, presence=Presence.LEFT, took_part=False)
    game.do(actions.Join(BOB))
    assert not game.seat(BOB).took_part


def test_a_solo_game_follows_its_player_until_it_is_over(chance):
    game = Sitting.solo(chance)
    assert game.do(actions.Look(replace(ANN, channel_id=99))).channel_id == 99
    closed = game.do(actions.CloseIdle())
    assert game.do(actions.Look(replace(ANN, name="Anne"))) is closed


def test_forgetting_takes_the_name_off_a_seat_that_stays_in_play(chance):
    game = stacked(chance)
    seat = game.do(actions.Forget(BOB)).seats[1]
    assert (seat.user_id, seat.name, seat.presence) == (None, "", Presence.LEFT)
    assert game.do(actions.Forget(ANN)).ending is Ending.DESERTED
    lobby = Sitting.shared(chance, ANN, BOB, start=False)
    assert [seat.name for seat in lobby.do(actions.Forget(ANN)).seats] == ["Bob"]


@pytest.mark.parametrize(
    ("action", "ending", "losers"),
    [
        (actions.CloseIdle(), Ending.IDLE, []),
        (actions.CallOff(Ending.NOT_SHOWN), Ending.NOT_SHOWN, []),
        (actions.EndTable(CAT, ANYTHING), Ending.MODERATOR, []),
        (actions.EndTable(BOB, ANYTHING), Ending.MODERATOR, ["Bob"]),
    ],
)
def test_who_loses_a_deal_that_is_cut_short(chance, action, ending, losers):
    game = stacked(chance)
    before = game.table
    assert game.do(action).ending is ending
    assert scoring.brings_results(before, game.table)
    assert game.results() == [(name, False, 0) for name in losers]
    assert game.refused(action) is Reason.GAME_OVER


def test_only_a_seated_moderator_is_told_of_a_loss(chance):
    game = stacked(chance)
    assert game.cost(actions.EndTable(CAT, None)) is Cost.TABLE_CLOSES
    assert game.cost(actions.EndTable(BOB, None)) == Cost.TABLE_CLOSES | Cost.LOSS


@pytest.mark.parametrize(
    ("level", "points"),
    [(Level.EASY, 10), (Level.NORMAL, 30), (Level.EXPERT, 100), (Level.MASTER, 250)],
)
def test_a_solo_win_earns_the_levels_points_and_a_best_result(chance, level, points):
    game = stacked_solo(chance, level=level)
    game.run_hearts()
    [result] = scoring.results(game.table)
    assert result == Result(ANN.user_id, "Ann", level, True, points, SCORE, level_points=points)


@pytest.mark.parametrize(("level", "points"), [(Level.EASY, (50, 0)), (Level.MASTER, (250, 200))])
def test_what_people_bring_is_not_limited_because_a_computer_sits_in(chance, level, points):
    game = stacked(chance)
    game.run_hearts()
    table = replace(game.table, seats=(*game.table.seats, Seat(level=level)))
    win, _ = scoring.results(table)
    assert (win.points, win.level_points) == points


def test_a_best_result_needs_a_solo_game_and_standard_rules(chance):
    house = stacked_solo(chance, rules="must_play")
    house.run_hearts()
    assert scoring.results(house.table)[0].best == 0
    shared = stacked(chance)
    shared.run_hearts()
    assert scoring.results(shared.table) == [
        Result(ANN.user_id, "Ann", None, True, 50, 0),
        Result(BOB.user_id, "Bob", None),
    ]


def test_the_toughest_computer_sets_the_prize_only_for_someone_alone(chance):
    levels = [Level.EASY, Level.EXPERT, Level.NORMAL]
    assert scoring.opposition(Sitting.shared(chance, ANN, computers=levels).table) is Level.EXPERT
    assert scoring.opposition(Sitting.shared(chance, ANN, BOB, computers=levels).table) is None


def test_a_stalemate_counts_for_nobody(chance):
    game = stacked(chance)
    game.change(log=Log(1, played(position("3C", "AS", top="7H", stock=""), "pass " * 999)))
    game.play(BOB, "pass")
    assert (game.table.ending, game.results()) == (Ending.PLAYED_OUT, [])


@pytest.mark.parametrize(("by_stand_in", "counts"), [(3, True), (4, False)])
def test_a_win_needs_half_of_the_seats_seven_turns(chance, by_stand_in, counts):
    game = stacked(chance, "to=50")
    for _ in range(by_stand_in):
        game.do(actions.TimeOut())
        game.ask(actions.Look(ANN))
        game.play(BOB, "draw")
    game.run_hearts()
    assert game.results() == [("Ann", True, 50)] * counts + [("Bob", False, 0)]
    assert scoring.champion(game.table) == 0
    assert scoring.credited_champion(game.table) == (game.seat(ANN) if counts else None)


def test_exactly_half_is_enough():
    assert Turns(6, 3).mostly_own
    assert Turns(6, 3).plus(Turns(1, 1)) == Turns(7, 4)


def test_a_seat_that_goes_out_without_its_person_is_their_loss(chance):
    game = stacked(chance, "to=50")
    game.run_hearts(cards=6)
    game.leave(ANN)
    game.play(BOB, "draw")
    assert game.results() == [("Ann", False, 0), ("Bob", False, 0)]
    assert scoring.credited_champion(game.table) is None


@pytest.mark.parametrize("hinted_deal", [1, 2])
def test_a_hint_gives_up_its_deal_and_the_match(chance, hinted_deal):
    game = stacked_solo(chance, rules="to=100")
    for number in (1, 2):
        if number == hinted_deal:
            game.ask(actions.TakeHint(ANN, ANYTHING, game.moment(ANN)))
        game.run_hearts()
        assert len(game.results()) == (number != hinted_deal)
        chance.stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
        game.ask(actions.Ready(ANN, 1))
    assert (scoring.champion(game.table), scoring.credited_champion(game.table)) == (0, None)


@pytest.mark.parametrize(("people", "points"), [(0, 30), (1, 50), (3, 150), (4, 200), (5, 200)])
def test_a_win_earns_50_for_each_other_person_who_played(people, points):
    assert scoring.prize(Rules(), people) == points


def test_someone_whose_stand_in_played_adds_nothing_to_the_prize(chance):
    game = stacked(chance)
    game.leave(BOB)
    game.run_hearts()
    assert game.results() == [("Ann", True, 30), ("Bob", False, 0)]


@pytest.mark.parametrize(
    ("deals", "own", "other", "bonus"),
    [(3, 0, 3, 100), (2, 0, 0, 0), (3, 4, 0, 0), (3, 0, 4, 0)],
)
def test_the_match_bonus_needs_three_deals_and_two_people_who_played(
    chance, deals, own, other, bonus
):
    game = stacked(chance, "to=50")
    game.run_hearts()
    game.change(log=game.table.log._replace(number=deals))
    table = game.table.with_seat(0, turns=Turns(7, own)).with_seat(1, turns=Turns(6, other))
    assert scoring.match_bonus(table) == bonus
