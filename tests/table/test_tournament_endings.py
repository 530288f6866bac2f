"""How a tournament's schedule, its organiser and its final can turn out."""

from dataclasses import replace

import pytest

from engine.rules import STANDARD
from engine.table.model import Ending, InTournament
from engine.table.refusal import Reason, Refusal, Refused
from engine.tournament import schedule
from engine.tournament.model import CHECK_IN_SECONDS, MOST_LATE_SECONDS, Finish, Stage, Weekly
from engine.tournament.refusal import TournamentReason
from engine.tournament.rounds import close_round, deal_round
from engine.tournament.step import (
    Attend,
    Begin,
    Cancel,
    CloseRound,
    DealRound,
    Enter,
    Forget,
    Withdraw,
    after_outage,
    opened,
    step,
)
from tests.table.test_tournament import (
    LATE,
    PEOPLE,
    first_round,
    ids,
    signed_up,
    stepped,
    won_by_first_seat,
)

START = 1_800_000_000
CHECK_IN = START - CHECK_IN_SECONDS


@pytest.fixture
def planned(chance):
    return opened(PEOPLE[0], STANDARD, 1, chance.luck, START, now=START - 3600)


@pytest.fixture
def final(chance):
    """Of five people, after one round. Its seats are in the order of the standings."""
    tournament, [table] = first_round(chance, 5, rounds=1)
    tournament = stepped(tournament, CloseRound((won_by_first_seat(table),)), chance.luck)
    tournament, [table] = deal_round(tournament, chance.luck)
    assert table.tournament == InTournament(tournament.id, 2, is_final=True)
    return tournament, table


def refusal(tournament, action, chance):
    with pytest.raises(Refused) as refused:
        step(tournament, action, chance.luck, now=0)
    return refused.value.refusal


def test_a_check_in_that_opens_late_never_makes_the_start_over_30_minutes_late(planned):
    latest = START + MOST_LATE_SECONDS
    assert schedule.open_check_in(planned, CHECK_IN + 5).starts_at == START
    assert schedule.open_check_in(planned, START).starts_at == START + CHECK_IN_SECONDS
    last_chance = schedule.open_check_in(planned, latest - 120)
    assert (last_chance.stage, last_chance.starts_at) == (Stage.CHECK_IN, latest)
    assert schedule.open_check_in(planned, latest - 119).finish is Finish.OUTAGE


def test_nobody_starts_or_inherits_a_scheduled_one_and_it_stays_open_while_empty(planned, chance):
    assert planned.entrants == ()
    planned = stepped(planned, Enter(PEOPLE[1]), chance.luck)
    for action in (Begin(PEOPLE[0]), Begin(PEOPLE[1], organiser_is_idle=True)):
        assert refusal(planned, action, chance) == Refusal(TournamentReason.STARTS_BY_ITSELF)
    actions = (Withdraw(PEOPLE[1]), Forget(PEOPLE[1]), Forget(PEOPLE[0]))
    after = [stepped(planned, action, chance.luck) for action in actions]
    assert [(t.organiser_id, t.over) for t in after] == [(1, False), (1, False), (None, False)]


@pytest.mark.parametrize(
    ("finish", "thin_before", "thin_after"),
    [
        (Finish.NO_TITLE, 1, 0),
        (Finish.OUTAGE, 0, 0),
        (Finish.TOO_FEW_CHECKED_IN, 0, 1),
        (Finish.TOO_FEW_CHECKED_IN, 1, None),
        (Finish.BY_ORGANISER, 0, None),
        (Finish.BY_MODERATOR, 0, None),
    ],
)
def test_what_stops_a_weekly_one(planned, finish, thin_before, thin_after):
    ended = replace(planned, weekly=Weekly(0, thin_weeks=thin_before)).cancelled(finish)
    following = schedule.next_week(ended, START + 7 * 86400, START)
    assert (following and following.weekly.thin_weeks) == thin_after


def test_a_finalists_place_holds_against_someone_who_comes_back(chance):
    tournament, [table] = first_round(chance, 5, rounds=1)
    tournament = stepped(tournament, CloseRound((won_by_first_seat(table),)), chance.luck)
    best, second = (PEOPLE[entrant.user_id - 1] for entrant in tournament.standings[:2])
    tournament = stepped(tournament, Withdraw(best), chance.luck)
    assert refusal(tournament, Enter(best), chance) == Refusal(TournamentReason.FINAL_IS_FULL)
    with_room = stepped(tournament, Withdraw(second), chance.luck)
    assert len(stepped(with_room, Enter(best), chance.luck).remaining) == 4


@pytest.mark.parametrize(("busy", "finish"), [({2}, None), ({2, 3}, Finish.PLAYING_ELSEWHERE)])
def test_whoever_plays_in_another_is_left_out(chance, busy, finish):
    begun = stepped(signed_up(chance, 4), Begin(PEOPLE[0]), chance.luck)
    dealt = stepped(begun, DealRound(frozenset(busy)), chance.luck)
    assert (dealt.finish, {user_id for user_id, _ in dealt.left_out}) == (finish, busy)
    assert not busy & {entrant.user_id for entrant in dealt.entrants}


def test_a_refusal_names_its_cause(chance):
    full = Refusal(TournamentReason.TOURNAMENT_FULL, {"most": 48})
    assert refusal(signed_up(chance, 48), Enter(LATE), chance) == full
    begun, _ = first_round(chance, 4)
    assert refusal(begun, Begin(PEOPLE[0]), chance) == Refusal(Reason.ALREADY_STARTED)
    over = stepped(begun, Cancel(Finish.BY_MODERATOR), chance.luck)
    assert refusal(over, Enter(LATE), chance) == Refusal(TournamentReason.TOURNAMENT_OVER)
    assert refusal(over, Cancel(Finish.BY_MODERATOR), chance) == Refusal(
        TournamentReason.TOURNAMENT_OVER
    )


def test_after_an_outage_each_person_is_excused_until_they_press(chance):
    begun = stepped(signed_up(chance, 4), Begin(PEOPLE[0]), chance.luck)
    waiting = after_outage(begun, ended_at=1)
    assert waiting.waits_for_a_press
    assert stepped(waiting, Attend(LATE), chance.luck) is waiting
    going = stepped(waiting, Attend(PEOPLE[1]), chance.luck)
    assert not going.waits_for_a_press
    assert stepped(going, Attend(PEOPLE[1]), chance.luck) is going
    _, [table] = deal_round(going, chance.luck)
    assert {seat.user_id for seat in table.seats if seat.excused} == {1, 3, 4}


@pytest.mark.parametrize(("staying", "stage"), [(3, Stage.PLAYING), (0, Stage.DECIDED)])
def test_three_people_are_a_table_and_nobody_is_no_champion(chance, staying, stage):
    tournament = stepped(signed_up(chance, 4), Begin(PEOPLE[0]), chance.luck)
    for person in PEOPLE[staying:4]:
        tournament = stepped(tournament, Withdraw(person), chance.luck)
    tournament, _ = deal_round(tournament, chance.luck)
    assert (tournament.stage, tournament.champion_id) == (stage, None)


def test_the_final_places_its_players_by_its_cards_and_changes_no_figure(final):
    tournament, table = final
    table = won_by_first_seat(replace(table, seats=table.seats[::-1]))
    decided = close_round(tournament, [table])
    assert decided.finish is Finish.WENT_OUT
    assert [e.final_place for e in decided.standings] == [1, 2, 3, 4, None]
    assert [e.user_id for e in decided.standings[:4]] == ids(table)
    assert [e.value for e in decided.entrants] == [e.value for e in tournament.entrants]


def test_a_final_that_is_stopped_goes_to_the_lowest_value(final):
    tournament, table = final
    values = [table.rules.value_of(hand) for hand in table.log.deal.hands]
    decided = close_round(tournament, [replace(table, ending=Ending.STOPPED)])
    assert decided.finish is Finish.LOWEST_VALUE
    assert values[table.seat_of(decided.champion_id)] == min(values)


def test_a_final_that_cannot_be_loaded_goes_by_the_standings(final):
    tournament, _ = final
    decided = close_round(tournament, [])
    assert decided.finish is Finish.FINAL_CALLED_OFF
    assert decided.champion_id == tournament.standings[0].user_id


def test_entering_again_brings_a_new_name(chance):
    renamed = stepped(signed_up(chance, 4), Enter(replace(PEOPLE[1], name="Zoe")), chance.luck)
    assert [entrant.name for entrant in renamed.entrants] == ["P1", "Zoe", "P3", "P4"]
