from dataclasses import replace

import pytest

from engine import Suit
from engine.ai import Level
from engine.ai.coach import Advice
from engine.moves import DRAW
from engine.table import actions
from engine.table.announcements import Told
from engine.table.costs import Cost, Terms
from engine.table.deadlines import next_deadline
from engine.table.log import Log, Mover, Turns
from engine.table.model import Ending, Moment, Phase, Presence
from engine.table.refusal import Reason, Refusal
from engine.table.step import NeedsSuit, play_on, step
from engine.table.view import table_view
from tests.support.deals import MISFITS, stack_a_win
from tests.support.stacking import position
from tests.table.sitting import ANN, ANYTHING, BOB, CAT, Sitting

WEEK = 7 * 24 * 3600


@pytest.fixture
def game(chance):
    stack_a_win(chance.stack)
    return Sitting.shared(chance, ANN, BOB)


@pytest.fixture
def match(chance):
    """Between its first two deals."""
    stack_a_win(chance.stack)
    game = Sitting.shared(chance, ANN, BOB, rules="to=500")
    game.run_hearts()
    return game


def test_a_move_needs_a_seat_the_turn_and_the_moment(game):
    now = game.moment(ANN)
    assert game.refused(actions.MakeMove(CAT, now, DRAW)) is Reason.NOT_SEATED
    assert game.refused(actions.MakeMove(BOB, game.moment(BOB), DRAW)) is Reason.NOT_YOUR_TURN
    for other in (now._replace(**{part: getattr(now, part) + 1}) for part in Moment._fields):
        assert game.refused(actions.MakeMove(ANN, other, DRAW)) is Reason.STALE
    assert game.refused(actions.PlayCard(ANN, now, 7)) is Reason.NO_SUCH_CARD
    game.do(actions.CloseIdle())
    assert game.refused(actions.MakeMove(ANN, now, DRAW)) is Reason.GAME_OVER


def test_no_move_is_made_between_deals(match):
    assert match.refused(match.action(BOB, "draw")) is Reason.STALE


@pytest.mark.parametrize(
    ("hand", "rules", "stock", "before", "move", "reason"),
    [
        ("3H 4S", {}, None, "", "4S", Reason.DOES_NOT_FIT),
        ("3H 4S", {}, None, "", "call", Reason.NO_TIME_TO_CALL),
        ("3H 4S 5S", {"call": True}, None, "", "call", Reason.NO_TIME_TO_CALL),
        ("3H 4S", {"call": True}, None, "call", "draw", Reason.HAS_CALLED),
        ("3H 4S", {}, None, "", "pass", Reason.MUST_DRAW),
        ("3H 4S", {}, "9H", "draw", "3H", Reason.ONLY_THE_DRAWN_CARD),
        ("3H 4S", {}, "9H", "draw", "draw", Reason.ONLY_THE_DRAWN_CARD),
        ("3H 4S", {}, "", "", "draw", Reason.NOTHING_TO_DRAW),
        ("3H 4S", {"must_play": True}, "9H", "", "draw", Reason.MUST_PLAY),
        ("3C 4S", {"must_play": True}, "9H", "draw", "pass", Reason.MUST_PLAY),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(game, hand, rules, stock, before, move, reason):
    game.change(log=Log(1, position(hand, "AS", top="7H", stock=stock, **rules)))
    game.play(ANN, before)
    assert game.refused(game.action(ANN, move)) is reason


def test_only_a_two_answers_a_two(game):
    game.change(log=Log(1, position("2H 4S", "3H 8S", top="7H", twos_draw=True)))
    game.play(ANN, "2H")
    assert game.refused(game.action(BOB, "3H")) is Reason.CARDS_OWED


def test_a_call_out_of_turn_is_told_when_to_call(game):
    assert game.refused(game.action(BOB, "call")) is Reason.NO_TIME_TO_CALL
    assert game.refused(actions.CallLastCard(CAT, game.moment(ANN))) is Reason.NOT_SEATED


def test_a_wild_card_waits_for_its_suit(game):
    game.change(log=Log(1, position("8C 4S", "AS", top="7H")))
    before = game.table
    assert game.ask(actions.PlayCard(ANN, game.moment(ANN), 1)) == NeedsSuit(1)
    assert game.table is before
    game.play(ANN, "8C>D")
    assert game.ask(game.action(BOB, "AS")) == Refusal(
        Reason.NOT_THE_NAMED_SUIT, {"suit": Suit.DIAMONDS}
    )


def test_step_applies_only_the_action_and_play_on_the_computers_turns(chance):
    stack_a_win(chance.stack)
    game = Sitting.solo(chance)
    moved = step(game.table, game.action(ANN, "3H"), game.luck).table
    assert list(map(str, moved.log.moves)) == ["3H"]
    replied = play_on(moved, game.luck)
    assert (list(map(str, replied.log.moves)), replied.log.stand_in_moves) == (["3H", "draw"], ())
    assert play_on(replied, game.luck) is replied


def test_a_computer_plays_at_its_own_level(chance):
    chance.stack(MISFITS, "8S 3H 4C 5C 6C 7C 9C", top="2H", stock="KS")
    for level, expected in ((Level.NORMAL, "3H"), (Level.EASY, None)):
        game = Sitting.solo(chance, level)
        game.change(log=Log(1, position(MISFITS, "8S 3H 4C", top="2H", stock="KS KC")))
        seen = set()
        for _ in range(20):
            table = play_on(step(game.table, game.action(ANN, "draw"), game.luck).table, game.luck)
            seen.add(str(table.log.moves[1].card))
        assert seen == ({expected} if expected else {"3H", "8S"})


def test_a_time_out_plays_one_whole_turn_and_two_running_make_a_player_away(chance):
    chance.stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="KH QC")
    game = Sitting.shared(chance, ANN, BOB)
    log = game.do(actions.TimeOut()).log
    assert (list(map(str, log.moves)), log.stand_in_moves) == (["draw", "KH"], (0, 1))
    assert (log.turns_of(0), log.turns_of(1)) == (Turns(1, 1), Turns(0, 0))
    assert (game.seat(ANN).missed, game.seat(ANN).presence) == (1, Presence.PRESENT)
    game.play(BOB, "3H")
    game.do(actions.TimeOut())
    assert game.seat(ANN).presence is Presence.AWAY
    game.play(BOB, "4H")
    assert game.table.in_turn == BOB.user_id


def test_a_move_in_between_clears_a_missed_turn(game):
    game.do(actions.TimeOut())
    game.run_hearts(cards=1)
    assert game.seat(ANN).missed == 0


def test_a_stored_log_replays_to_the_same(game):
    game.do(actions.TimeOut())
    game.run_hearts(cards=2)
    log = game.table.log
    steps = list(log.replay())
    assert tuple(move for _, move in steps) == log.moves
    assert steps[-1][0].after(steps[-1][1]) == log.deal
    movers = dict.fromkeys(log.stand_in_moves, Mover.STAND_IN)
    assert Log(1, steps[0][0]).after_all(log.moves, movers) == log


def test_a_single_deal_closes_the_table(game):
    game.run_hearts()
    assert game.table.ending is Ending.PLAYED_OUT
    assert game.table.in_turn is None


def test_a_match_goes_on_when_all_who_are_present_are_ready(match):
    assert [seat.total for seat in match.table.seats] == [0, 95]
    assert [seat.turns for seat in match.table.seats] == [Turns(7, 0), Turns(6, 0)]
    first = match.table
    assert match.do(actions.Ready(ANN, 2)) is first
    assert match.do(actions.Ready(ANN, 1)).phase is Phase.BETWEEN_DEALS
    second = match.do(actions.Ready(BOB, 1))
    assert (second.deal_number, second.log.deal.dealer) == (2, 0)
    assert second.log.deal.seed != first.log.deal.seed
    assert not any(seat.ready for seat in second.seats)
    assert match.do(actions.Ready(ANN, 2)) is second


def test_nobody_waits_for_someone_who_has_left_to_be_ready(match):
    match.leave(BOB)
    assert match.refused(actions.Ready(BOB, 1)) is Reason.HAS_LEFT
    assert match.refused(actions.Ready(CAT, 1)) is Reason.NOT_SEATED
    assert match.do(actions.Ready(ANN, 1)).deal_number == 2
    assert [seat.took_part for seat in match.table.seats] == [True, False]


def test_nothing_is_dealt_or_played_with_nobody_present(match):
    away = tuple(replace(seat, presence=Presence.AWAY) for seat in match.table.seats)
    for table in (match.table, match.do(actions.DealAgain())):
        table = replace(table, seats=away)
        assert play_on(table, match.luck) is table


def test_only_the_host_finishes_a_match_and_only_between_deals(match):
    assert match.refused(actions.FinishMatch(BOB, ANYTHING)) is Reason.NOT_HOST
    assert match.cost(actions.FinishMatch(ANN, None)) == Cost.TABLE_CLOSES | Cost.MATCH_ENDS
    finished = step(match.table, actions.FinishMatch(ANN, ANYTHING), match.luck).table
    assert finished.ending is Ending.FINISHED_EARLY
    match.do(actions.DealAgain())
    assert match.refused(actions.FinishMatch(ANN, ANYTHING)) is Reason.NOT_BETWEEN_DEALS


def test_the_first_hint_of_a_deal_asks(chance, game):
    assert game.refused(actions.TakeHint(ANN, ANYTHING, game.moment(ANN))) is Reason.SOLO_ONLY
    solo = Sitting.solo(chance)
    free = actions.TakeHint(ANN, Terms(Cost.NOTHING), solo.moment(ANN))
    assert solo.cost(free) is Cost.NO_WIN
    assert isinstance(solo.ask(replace(free, agreed=Terms(Cost.NO_WIN))), Advice)
    hinted = solo.table
    assert isinstance(solo.ask(free), Advice)
    assert solo.table is hinted


def test_a_hint_in_practice_costs_nothing(chance):
    solo = Sitting.solo(chance, rules="hand=4")
    assert isinstance(
        solo.ask(actions.TakeHint(ANN, Terms(Cost.NOTHING), solo.moment(ANN))), Advice
    )


def test_a_game_expires_unrecorded_after_seven_days(chance):
    solo = Sitting.solo(chance)
    solo.change(active_at=1000)
    deadline = next_deadline(solo.table, Told())
    assert deadline.at == 1000 + WEEK
    assert solo.do(deadline.action).ending is Ending.EXPIRED
    assert solo.results() == []


def test_a_view_has_only_its_own_seats_cards_until_the_deal_is_over(game):
    hands = game.table.log.deal.hands
    mine, public = table_view(game.table, BOB.user_id, 5.0), table_view(game.table, None)
    assert (mine.me, mine.deal.hand, mine.revealed, mine.deadline) == (1, hands[1], (), 5.0)
    assert (public.me, public.deal.hand, public.revealed) == (None, (), ())
    assert table_view(game.table, CAT.user_id) == public
    game.run_hearts()
    assert table_view(game.table, None).revealed == game.table.log.deal.hands
