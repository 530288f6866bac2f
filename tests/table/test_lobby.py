from dataclasses import replace

import pytest

from engine import Rules, RuleSet
from engine.ai import Level
from engine.table import actions, lobby
from engine.table.costs import Cost, Terms
from engine.table.kinds import SHARED, SOLO
from engine.table.model import Ending, Phase, Seat
from engine.table.refusal import Reason, Refused
from tests.table.sitting import ANN, BOB, CAT, Sitting

HOST_ONLY = [
    actions.OpenHostMenu,
    actions.Start,
    lambda person: actions.AddComputer(person, Level.EASY),
    lambda person: actions.Remove(person, BOB.user_id),
    lambda person: actions.SetRules(person, Rules()),
    lambda person: actions.SetClock(person, 30),
]


def names(table):
    return [seat.level.value if seat.level else seat.name for seat in table.seats]


def test_seats_fill_in_order_and_joining_twice_changes_nothing(chance):
    game = Sitting.shared(chance, ANN, BOB, computers=[Level.EASY], start=False)
    assert game.table.seats == (
        Seat(ANN.user_id, "Ann", host=True),
        Seat(BOB.user_id, "Bob"),
        Seat(name="Bolt", level=Level.EASY),
    )
    before = game.table
    assert (before.kind, before.guild_id, before.channel_id) == (SHARED, 10, 20)
    assert game.do(actions.Join(BOB), actions.OpenHostMenu(ANN), actions.Look(BOB)) is before
    assert game.refused(actions.Look(CAT)) is Reason.NOT_SEATED


@pytest.mark.parametrize("action", HOST_ONLY)
def test_only_the_host_of_an_open_lobby_sets_it_up(chance, action):
    game = Sitting.shared(chance, ANN, BOB, start=False)
    assert game.refused(action(BOB)) is game.refused(action(CAT)) is Reason.NOT_HOST
    game.do(actions.Start(ANN))
    assert game.refused(action(ANN)) is Reason.ALREADY_STARTED
    game.do(actions.CloseIdle())
    assert game.refused(action(ANN)) is Reason.GAME_OVER


def test_a_table_takes_2_to_16(chance):
    assert Sitting.shared(chance, ANN, start=False).refused(actions.Start(ANN)) is Reason.ALONE
    game = Sitting.shared(chance, ANN, computers=[Level.EASY] * 15, start=False)
    refusal = game.refusal(actions.Join(BOB))
    assert (refusal.reason, refusal.details) == (Reason.TABLE_FULL, {"most": 16})
    game.do(actions.Start(ANN))
    assert game.refused(actions.Join(BOB)) is Reason.TABLE_FULL
    game.do(actions.CloseIdle())
    assert game.refused(actions.Join(ANN)) is Reason.GAME_OVER


def test_removing_takes_that_person_or_computer(chance):
    levels = [Level.EASY, Level.EASY, Level.MASTER, Level.EASY]
    game = Sitting.shared(chance, ANN, BOB, CAT, computers=levels, start=False)
    game.do(actions.Remove(ANN, BOB.user_id), actions.Remove(ANN, "Rivet"))
    assert names(game.table) == ["Ann", "Cat", "easy", "easy", "master"]
    assert game.refused(actions.Remove(ANN, BOB.user_id)) is Reason.SEAT_GONE
    game.do(actions.Remove(ANN, ANN.user_id))
    assert game.seat(CAT).host


def test_computers_get_names_that_no_other_has(chance):
    game = Sitting.shared(chance, ANN, computers=[Level.EASY] * 3, start=False)
    game.do(actions.Remove(ANN, "Gizmo"), actions.AddComputer(ANN, Level.MASTER))
    assert [seat.name for seat in game.table.seats] == ["Ann", "Bolt", "Pixel", "Gizmo"]
    assert game.refused(actions.Remove(ANN, "Ann")) is Reason.SEAT_GONE


def test_a_set_that_cannot_seat_the_table_says_how_many_it_can(chance):
    game = Sitting.shared(chance, ANN, computers=[Level.EASY] * 10, start=False)
    refusal = game.refusal(actions.SetRules(ANN, Rules.parse("mau-mau")))
    assert (refusal.reason, refusal.details) == (Reason.TOO_MANY_SEATS, {"most": 10})


def test_a_new_set_keeps_the_other_choices_where_it_can():
    current = Rules.parse("until,must_play,skip=K,hand=6,deals=3")
    assert lobby.switched_to(RuleSet.SWITCH, current) == Rules.parse(
        "switch,until,must_play,hand=6,deals=3"
    )
    assert lobby.switched_to(RuleSet.COUNTDOWN, current) == Rules.parse("countdown,until,must_play")
    assert lobby.switched_to(RuleSet.CLASSIC, Rules(target=75)) == Rules(target=75)


def test_leaving_a_lobby_is_free_and_the_last_person_closes_it(chance):
    game = Sitting.shared(chance, ANN, BOB, computers=[Level.EASY], start=False)
    free = Terms(Cost.NOTHING, deal=0)
    assert game.cost(actions.Leave(ANN, None)) is Cost.NOTHING
    assert names(game.do(actions.Leave(ANN, free))) == ["Bob", "easy"]
    assert game.seat(BOB).host
    assert game.do(actions.Leave(BOB, free)).ending is Ending.DESERTED


def test_rules_must_be_dealable_when_they_are_set_and_at_the_start(chance):
    game = Sitting.shared(chance, ANN, computers=[Level.EASY] * 3, start=False)
    table = game.do(actions.SetRules(ANN, Rules(hand_size=10)), actions.SetClock(ANN, 120))
    assert (table.rules, table.turn_seconds) == (Rules(hand_size=10), 120)
    game.do(actions.Join(BOB))
    assert game.refused(actions.SetRules(ANN, Rules(hand_size=9))) is Reason.HANDS_TOO_BIG
    refusal = game.refusal(actions.Start(ANN))
    assert refusal.details == {"seats": 5, "size": 10, "most": 8}


def test_a_lobby_is_practice_only_with_hands_below_five(chance):
    assert not Sitting.shared(chance, ANN, start=False, rules="hand=5").table.practice
    assert Sitting.shared(chance, ANN, start=False, rules="hand=4").table.practice


def test_a_rematch_keeps_the_channel_the_rules_and_the_computers(chance):
    game = Sitting.shared(chance, ANN, BOB, computers=[Level.MASTER], rules="until")
    again = lobby.rematch(game.table, replace(BOB, channel_id=99))
    assert names(again) == ["Bob", "master"]
    assert (again.phase, again.channel_id, again.turn_seconds) == (Phase.LOBBY, 20, 60)
    assert again.rules == game.table.rules


def test_a_solo_game_is_dealt_at_once_and_can_be_described(chance):
    wanted = lobby.SoloGame(Level.EXPERT, 3, Rules(must_play=True))
    table = lobby.solo(ANN, wanted, chance.luck)
    assert (table.kind, table.phase, table.deal_number) == (SOLO, Phase.PLAYING, 1)
    assert lobby.SoloGame.of(table) == wanted
    with pytest.raises(Refused, match="SHARED_ONLY"):
        lobby.rematch(table, ANN)
    with pytest.raises(Refused, match="SOLO_ONLY"):
        lobby.SoloGame.of(Sitting.shared(chance, ANN, BOB).table)
