"""Small rules of the table that the tests of whole games do not pin down."""

from dataclasses import replace

import pytest

from engine import Card, Deal, Rank, Rules
from engine.ai import Level
from engine.moves import DRAW
from engine.table import actions, lobby, scoring
from engine.table.costs import Cost
from engine.table.events import events_from, last_turn_by
from engine.table.kinds import SHARED
from engine.table.log import Log, Turns
from engine.table.model import Award, Ending, Moment, Phase
from engine.table.refusal import Reason, Refusal, Refused
from engine.table.scoring import Uncounted
from engine.table.view import table_view
from tests.support.deals import stack_a_win
from tests.support.stacking import cards, played, position
from tests.table.sitting import ANN, ANYTHING, BOB, CAT, Sitting


def hint(game, agreed=ANYTHING):
    return actions.TakeHint(ANN, agreed, game.moment(ANN))


def win_a_deal(game):
    """Ann goes out, and leaves the other seat one point."""
    game.change(log=game.table.log._replace(deal=position("3H", "AS", top="2H")))
    game.play(ANN, "3H")


def deal_again(game):
    game.do(actions.Ready(ANN, game.table.deal_number))


# Setting up


def test_computers_have_names_of_their_own_and_keep_them_in_a_rematch(chance, now=0):
    solo = lobby.solo(ANN, lobby.SoloGame(Level.EASY, 3, Rules()), chance.luck)
    assert [seat.name for seat in solo.seats] == ["Ann", "Bolt", "Gizmo", "Pixel"]
    shared = Sitting.shared(chance, ANN, computers=[Level.EASY, Level.EXPERT]).table
    assert [seat.name for seat in lobby.rematch(shared, BOB).seats] == [
        "Bob",
        "Bolt",
        "Gizmo",
    ]


def test_a_solo_game_needs_cards_for_exactly_its_seats(chance):
    rules = Rules.parse("short,hand=10")
    one_opponent = lobby.SoloGame(Level.EASY, 1, rules)
    assert lobby.SoloGame.of(lobby.solo(ANN, one_opponent, chance.luck)) == one_opponent
    with pytest.raises(Refused, match="HANDS_TOO_BIG"):
        lobby.solo(ANN, replace(one_opponent, opponents=2), chance.luck)


def test_a_host_who_is_alone_may_choose_rules_that_only_two_can_play(chance):
    game = Sitting.shared(chance, ANN, start=False)
    rules = Rules.parse("short,hand=10")
    assert game.do(actions.SetRules(ANN, rules)).rules == rules


def test_a_table_too_big_for_its_set_is_told_the_most_seats():
    refusal = lobby.undealable(Rules.parse("mau-mau"), 16)
    assert refusal == Refusal(Reason.TOO_MANY_SEATS, {"most": 10})


def test_the_next_level_is_one_up_and_master_has_none():
    following = [lobby.next_level(level) for level in (*Level, None)]
    assert following == [Level.NORMAL, Level.EXPERT, Level.MASTER, None, None]


# Playing


def test_the_deal_passes_to_the_left(chance):
    game = Sitting.shared(chance, ANN, BOB, CAT, rules="to=500")
    dealers = [game.table.log.deal.dealer]
    dealers += [game.do(actions.DealAgain()).log.deal.dealer for _ in range(2)]
    assert dealers == [2, 0, 1]


def test_a_new_deal_drops_the_awards_of_the_last(chance):
    game = Sitting.solo(chance, rules="to=500")
    win_a_deal(game)
    game.change(awards=(Award(ANN.user_id, True, 30, None, 1),))
    deal_again(game)
    assert game.table.awards == ()


def test_a_card_refused_under_a_debt_is_told_the_rank_that_answers(chance):
    game = Sitting.shared(chance, ANN, BOB, rules="mau-mau")
    deal = position("7H 9C 10C", "9H KS", top="KH", rules="mau-mau")
    game.change(log=Log(1, played(deal, "7H")))
    assert game.ask(game.action(BOB, "9H")) == Refusal(
        Reason.CARDS_OWED, {"answers": (Rank.SEVEN,)}
    )


def test_one_card_under_the_top_is_still_something_to_draw(chance):
    game = Sitting.shared(chance, ANN, BOB, rules="must_play")
    deal = position("3H 4C", "5S", top="2H", under="9D", stock="", must_play=True)
    game.change(log=Log(1, deal))
    assert game.refused(game.action(ANN, "draw")) is Reason.MUST_PLAY


def test_the_turns_played_for_someone_who_left_are_the_stand_ins(chance):
    stack_a_win(chance.stack)
    game = Sitting.shared(chance, ANN, BOB)
    game.play(ANN, "3H")
    game.leave(BOB)
    assert game.table.log.turns_of(0) == Turns(total=1, by_stand_in=0)
    assert game.table.log.turns_of(1) == Turns(total=1, by_stand_in=1)
    assert table_view(game.table, ANN.user_id).stand_in_turns == (1,)


def test_a_computers_own_turns_are_not_a_stand_ins(chance):
    stack_a_win(chance.stack)
    game = Sitting.solo(chance)
    game.play(ANN, "3H")
    assert game.table.log.turns_of(1) == Turns(total=1, by_stand_in=0)


def test_a_player_can_resign_while_deciding_about_a_drawn_card(chance):
    game = Sitting.solo(chance)
    game.change(log=Log(1, position("3C 4C", "5S", top="2H", stock="9H 10H")))
    game.play(ANN, "draw")
    assert game.do(actions.Resign(ANN, game.moment(ANN))).ending is Ending.RESIGNED


def test_a_later_deal_of_countdown_replays_with_its_counts():
    start = Deal.start(Rules.parse("countdown"), 2, bytes(32), 0, (8, 5))
    assert list(Log(4, start).after(DRAW).replay()) == [(start, DRAW)]


# Scoring


def test_a_match_of_two_deals_ends_after_the_second(chance):
    game = Sitting.solo(chance, rules="deals=2")
    win_a_deal(game)
    assert (game.table.phase, scoring.champion(game.table)) == (Phase.BETWEEN_DEALS, None)
    deal_again(game)
    assert scoring.champion(game.table) is None
    win_a_deal(game)
    assert game.table.ending is Ending.PLAYED_OUT
    assert scoring.credited_champion(game.table).name == "Ann"


def test_a_computer_that_wins_a_match_is_not_credited(chance):
    game = Sitting.solo(chance, rules="to=50")
    game.change(log=Log(1, position("3H 8S", "4H", top="2H")))
    game.play(ANN, "3H")
    assert scoring.champion(game.table) == 1
    assert scoring.credited_champion(game.table) is None


def test_a_loss_is_recorded_against_the_level_that_was_played(chance):
    game = Sitting.solo(chance, Level.EXPERT)
    game.leave(ANN)
    assert scoring.results(game.table) == [scoring.Result(ANN.user_id, "Ann", Level.EXPERT)]


def test_seven_cards_each_at_two_seats_is_classic_and_can_be_a_best_result(chance):
    game = Sitting.solo(chance, rules="hand=7")
    win_a_deal(game)
    assert [result.best for result in scoring.results(game.table)] == [1]


def test_a_game_that_is_over_when_first_stored_brings_its_results(chance):
    game = Sitting.solo(chance)
    win_a_deal(game)
    assert scoring.brings_results(None, game.table)


def test_a_hint_in_one_deal_leaves_the_next_deal_to_be_won(chance):
    game = Sitting.solo(chance, rules="to=500")
    assert not table_view(game.table, ANN.user_id).hinted
    game.ask(hint(game))
    assert table_view(game.table, ANN.user_id).hinted
    win_a_deal(game)
    deal_again(game)
    assert not table_view(game.table, ANN.user_id).hinted
    assert game.cost(hint(game, agreed=None)) == Cost.NO_WIN


# What a screen is given


def test_a_view_of_a_lobby_has_its_settings_and_no_deal(chance):
    game = Sitting.shared(chance, ANN, BOB, start=False, rules="hand=3")
    game.change(id=7)
    view = table_view(game.table, BOB.user_id)
    assert (view.id, view.channel_id, view.kind, view.guild_id) == (7, 20, SHARED, 10)
    assert (view.rules, view.turn_seconds, view.practice) == (Rules(hand_size=3), 60, True)
    assert (view.seats, view.me, view.phase) == (game.table.seats, 1, Phase.LOBBY)
    assert (view.deal, view.stand_in_turns, view.revealed) == (None, (), ())
    assert view.moment == game.moment(BOB) == Moment(0, 0)


def test_a_view_of_a_finished_match_says_why_its_win_does_not_count(chance):
    game = Sitting.solo(chance, rules="to=50")
    game.ask(hint(game))
    game.change(log=game.table.log._replace(deal=position("3H", "8S", top="2H")))
    game.play(ANN, "3H")
    view = table_view(game.table, ANN.user_id)
    assert (view.ending, view.champion, view.awards) == (Ending.PLAYED_OUT, 0, ())
    assert view.uncounted_deal is view.uncounted_match is Uncounted.HINT


def test_an_onlooker_is_not_given_the_hand_of_a_seat_without_a_user(chance):
    view = table_view(Sitting.shared(chance, ANN, computers=[Level.EASY]).table, None)
    assert (view.me, view.deal.hand) == (None, ())


@pytest.mark.parametrize(
    ("rules", "drawn", "moves", "could_have_played", "did_not_fit"),
    [
        ("one", "9H", "draw pass", True, False),
        ("one", "9D", "draw", False, True),
        ("pass", "9H", "draw", False, False),
    ],
)
def test_only_the_seat_that_drew_is_told_the_card_and_whether_it_fitted(
    rules, drawn, moves, could_have_played, did_not_fit
):
    deal = position("3C 4C", "5H 6S", top="2H", stock=f"{drawn} KS", rules=rules)
    deal = played(deal, f"{moves} 5H")
    own, reply = events_from(0, deal.view(0), ())
    assert own.drawn == cards(drawn)
    assert (own.could_have_played, own.did_not_fit) == (could_have_played, did_not_fit)
    assert (reply.turn.card, reply.drawn) == (Card.parse("5H"), ())
    for reader in (1, None):
        event = events_from(0, deal.view(reader), ())[0]
        assert (event.drawn, event.could_have_played, event.did_not_fit) == ((), False, False)


def test_cards_drawn_for_a_debt_neither_fit_nor_miss():
    deal = position("2H 4C", "5H 6S", top="3H", stock="9H 10H KS", rules="action")
    event = events_from(0, played(deal, "2H draw").view(1), ())[-1]
    assert event.drawn == cards("9H 10H")
    assert (event.could_have_played, event.did_not_fit) == (False, False)


def test_a_card_just_drawn_is_not_told_as_part_of_the_turn_before():
    deal = position("3H 4C 5C", "5H 6S", top="2H", stock="9H KS")
    view = played(deal, "3H 5H draw").view(0)
    assert [event.drawn for event in events_from(0, view, ())] == [(), ()]


def test_the_cards_of_a_penalty_are_told_to_the_seat_that_took_them():
    deal = played(position("3H 4C", "5H 6S", top="2H", stock="9D KS QS", rules="call"), "3H")
    assert events_from(0, deal.view(0), ())[0].penalty_cards == cards("9D KS")
    assert events_from(0, deal.view(1), ())[0].penalty_cards == ()


def test_the_story_starts_at_the_last_turn_played_in_person():
    deal = position("3H 4H 5H 6H", "7H 9H 10H JH", top="2H")
    view = played(deal, "3H 7H 4H 9H 5H").view(0)
    assert last_turn_by([0], view, ()) == 4
    assert last_turn_by([0], view, [4]) == 2
    assert last_turn_by([1], view, [1, 3]) == 0
    assert [event.by_stand_in for event in events_from(2, view, [4])] == [False, False, True]
    assert len(events_from(-3, view, ())) == 5


def test_a_printed_table_tells_nothing_of_its_moves(chance):
    game = Sitting.shared(chance, ANN, BOB)
    game.play(ANN, "draw")
    assert "log=<Log of deal 1>," in repr(game.table)
