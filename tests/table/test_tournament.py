from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine import Rules
from engine.table import actions, scoring
from engine.table.clock import Alarm, Clock, Instant, Wait
from engine.table.costs import Cost
from engine.table.log import Log, Mover, Turns
from engine.table.model import Ending, Person, Presence
from engine.table.refusal import Refused
from engine.tournament.model import Finish, Stage
from engine.tournament.rounds import as_it_stands, close_round, deal_round, title_points
from engine.tournament.seating import seated, table_sizes
from engine.tournament.step import (
    Begin,
    Cancel,
    Enter,
    Forget,
    Withdraw,
    opened,
    step,
)
from tests.support.stacking import played, position
from tests.table.sitting import Sitting

PEOPLE = [Person(number, f"P{number}", 10, 20) for number in range(1, 51)]
LATE = PEOPLE[-1]


def stepped(tournament, action, luck):
    return step(tournament, action, luck, now=0).tournament


def signed_up(chance, people, rounds=2, rules="one"):
    tournament = opened(PEOPLE[0], Rules.parse(rules), rounds, chance.luck)
    for person in PEOPLE[1:people]:
        tournament = stepped(tournament, Enter(person), chance.luck)
    return tournament


def first_round(chance, people, **options):
    tournament = stepped(signed_up(chance, people, **options), Begin(PEOPLE[0]), chance.luck)
    return deal_round(tournament, chance.luck)


def won_by_first_seat(table, *, by_stand_in=()):
    """Each other seat has had a turn, and is left with a card worth 2, 3, 4 or 5."""
    hands = ["9H", *(f"{rank}S" for rank in range(2, len(table.seats) + 1))]
    log = Log(1, position(*hands, top="10H", stock="")._replace(turn=1))
    for seat in [*range(1, len(hands)), 0]:
        log = log.after(
            log.deal.legal_moves()[0], Mover.STAND_IN if seat in by_stand_in else Mover.OWNER
        )
    return replace(table, log=log, ending=Ending.PLAYED_OUT)


def ids(table):
    return [seat.user_id for seat in table.seats]


@pytest.mark.parametrize("people", range(3, 49))
def test_tables_differ_by_one_seat_at_most(people):
    sizes = table_sizes(people)
    assert (sum(sizes), len(sizes)) == (people, 1 if people == 5 else -(-people // 4))
    assert 3 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 5)


@pytest.mark.parametrize("rules", ["countdown", "to=100", "deals=3"])
def test_a_match_is_refused(chance, rules):
    with pytest.raises(Refused, match="NO_MATCHES"):
        signed_up(chance, 4, rules=rules)


@pytest.mark.parametrize(
    ("people", "action", "reason"),
    [
        (3, Begin(PEOPLE[0]), "TOO_FEW"),
        (4, Cancel(Finish.BY_ORGANISER, PEOPLE[1]), "NOT_ORGANISER"),
        (4, Begin(PEOPLE[1]), "ORGANISER_IS_ACTIVE"),
        (4, Begin(LATE, organiser_is_idle=True), "NOT_ENTERED"),
        (4, Withdraw(LATE), "NOT_ENTERED"),
        (48, Enter(LATE), "TOURNAMENT_FULL"),
    ],
)
def test_what_signing_up_refuses(chance, people, action, reason):
    with pytest.raises(Refused, match=reason):
        stepped(signed_up(chance, people), action, chance.luck)


def test_seats_go_by_lot_and_then_by_the_standings(chance):
    tournament, tables = first_round(chance, 8)
    order = ids(tables[0]) + ids(tables[1])
    assert sorted(order) == [*range(1, 9)] != order
    assert close_round(tournament, [won_by_first_seat(tables[0]), tables[1]]) is tournament
    tournament = close_round(tournament, [*map(won_by_first_seat, tables)])
    assert [(e.wins, e.value) for e in tournament.standings] == [
        *[(1, 0)] * 2, *[(0, 2)] * 2, *[(0, 3)] * 2, *[(0, 4)] * 2
    ]  # fmt: skip
    _, second = deal_round(tournament, chance.luck)
    assert set(ids(second[0])) == {*ids(tables[0])[:2], *ids(tables[1])[:2]}


def pairs(companies):
    return {frozenset(pair) for company in companies for pair in combinations(company, 2)}


@pytest.mark.parametrize("people", [9, 16, 48])
def test_people_who_have_met_are_kept_apart_among_their_neighbours(chance, people):
    """Nine can always be kept apart. With more, nearness can leave a pair or two together."""
    tournament, tables = first_round(chance, people)
    met = pairs(map(ids, tables))
    for seed in range(30):
        standings = Random(seed).sample(tournament.entrants, people)
        companies = seated(standings)
        again = met & pairs([e.user_id for e in company] for company in companies)
        assert len(again) <= (0 if people == 9 else 2)
        order = [entrant for company in companies for entrant in company]
        assert all(abs(seat - standings.index(e)) <= 8 for seat, e in enumerate(order))
        assert len(set(order)) == people


def test_a_deal_that_the_stand_in_mostly_played_is_a_missed_round(chance):
    tournament, [table] = first_round(chance, 4)
    closed = close_round(tournament, [won_by_first_seat(table, by_stand_in=[1])])
    assert [closed.entrant(n).value for n in ids(table)] == [0, 4, 3, 4]
    assert closed.standings[-1].user_id == ids(table)[1]
    excused = won_by_first_seat(table.with_seat(1, excused=True), by_stand_in=[1])
    assert close_round(tournament, [excused]).entrant(ids(table)[1]).value == 2


def test_the_seat_says_who_is_in_until_they_choose_after_the_deal(chance):
    tournament, [table] = first_round(chance, 4)
    person = PEOPLE[ids(table)[1] - 1]
    left = table.with_seat(1, presence=Presence.LEFT)
    assert len(as_it_stands(tournament, [left]).remaining) == 3
    assert len(as_it_stands(tournament, [table]).remaining) == 4
    back = stepped(tournament, Enter(person), chance.luck)
    assert len(close_round(back, [won_by_first_seat(left)]).remaining) == 4
    gone = stepped(tournament, Withdraw(person), chance.luck)
    assert len(close_round(gone, [won_by_first_seat(table)]).remaining) == 3


def test_a_title_needs_a_rival_who_played(chance):
    tournament, [table] = first_round(chance, 4, rounds=1)
    alone = {"by_stand_in": (1, 2, 3)}
    tournament, [final] = deal_round(
        close_round(tournament, [won_by_first_seat(table, **alone)]), chance.luck
    )
    decided = close_round(tournament, [won_by_first_seat(final, **alone)])
    assert (decided.champion_id, decided.finish) == (None, Finish.NO_TITLE)


def test_a_missed_round_counts_as_its_highest_value(chance):
    tournament, tables = first_round(chance, 4, rounds=3)
    during = stepped(tournament, Enter(LATE), chance.luck)
    closed = close_round(during, [*map(won_by_first_seat, tables)])
    after = stepped(closed, Enter(PEOPLE[-2]), chance.luck)
    assert [entrant.value for entrant in after.entrants[-2:]] == [4, 4]
    assert [len(table.seats) for table in deal_round(after, chance.luck)[1]] == [3, 3]


def test_a_whole_round_away_drops_a_person_until_they_join_again(chance):
    tournament, [table] = first_round(chance, 5)
    table = won_by_first_seat(table, by_stand_in=(0, 1, 2))
    table = table.with_seat(0, presence=Presence.AWAY).with_seat(1, presence=Presence.AWAY)
    table = table.with_seat(3, presence=Presence.AWAY).with_seat(4, presence=Presence.LEFT)
    rejoined = stepped(tournament, Enter(PEOPLE[ids(table)[1] - 1]), chance.luck)
    closed = close_round(rejoined, [table])
    assert [closed.entrant(n).dropped for n in ids(table)] == [True, False, False, False, True]
    assert closed.entrant(ids(table)[0]).wins == 0  # a stand-in wins nothing
    back = stepped(closed, Enter(PEOPLE[ids(table)[0] - 1]), chance.luck)
    assert len(back.remaining) == 4


def test_with_fewer_than_three_the_standings_decide(chance):
    tournament, [table] = first_round(chance, 4)
    tournament = close_round(tournament, [won_by_first_seat(table)])

    def without(*seats):
        left = tournament
        for seat in seats:
            left = stepped(left, Withdraw(PEOPLE[ids(table)[seat] - 1]), chance.luck)
        decided, tables = deal_round(left, chance.luck)
        assert (decided.stage, tables) == (Stage.DECIDED, [])
        return decided.champion_id, decided.finish

    assert without(1, 2) == (ids(table)[0], Finish.TOO_FEW_LEFT)
    assert without(0, 2) == (None, Finish.NO_TITLE)  # neither of the others has won a deal


@pytest.mark.parametrize(("people", "points"), [(4, 75), (9, 200), (12, 200)])
def test_the_top_four_play_a_final_whose_winner_is_champion(chance, people, points):
    tournament, tables = first_round(chance, people, rounds=1)
    tournament = close_round(tournament, [*map(won_by_first_seat, tables)])
    with pytest.raises(Refused, match="ONLY_THE_FINAL"):
        stepped(tournament, Enter(LATE), chance.luck)
    top = [entrant.user_id for entrant in tournament.standings[:4]]
    tournament, [final] = deal_round(tournament, chance.luck)
    assert (ids(final), final.tournament.is_final) == (top, True)
    final = replace(final, seats=final.seats[::-1])
    decided = close_round(tournament, [won_by_first_seat(final)])
    assert (decided.champion_id, title_points(decided)) == (top[-1], points)
    assert [entrant.user_id for entrant in decided.standings[:4]] == top[::-1]
    passed_on = close_round(tournament, [won_by_first_seat(final, by_stand_in=[0])])
    has_won = tournament.entrant(top[-2]).wins
    assert (passed_on.champion_id, passed_on.finish) == (
        (top[-2], Finish.BEST_IN_PERSON) if has_won else (None, Finish.NO_TITLE)
    )
    assert title_points(decided.with_entrant(top[-1], turns=Turns(9, 5))) is None
    assert title_points(decided.with_entrant(top[0], turns=Turns(9, 5))) == min(
        25 * (people - 2), 200
    )
    assert stepped(decided, Forget(PEOPLE[top[-1] - 1]), chance.luck).champion_id is None


def test_a_stopped_deal_goes_to_the_lowest_value_then_the_fewest_cards_then_by_lot(chance):
    _, [table] = first_round(chance, 4)
    deal = position("KS", "2S 3S", "5D", "5C", top="10H")
    firsts = {
        scoring.placings(replace(table, log=Log(1, deal._replace(seed=bytes([n]) * 32))))[0]
        for n in range(20)
    }
    assert firsts == {2, 3}
    assert scoring.placings(replace(table, log=Log(1, played(deal, ""))))[2:] == [1, 0]


def test_a_deal_is_stopped_after_eight_minutes_of_turns_that_were_shown(chance):
    game = Sitting(chance, first_round(chance, 4)[1][0])
    at = lambda seconds: Instant(seconds, seconds)  # noqa: E731
    clock = Clock(Wait.of(game.table)).restarted(at(0))
    assert clock.add_turn_time(game.table, at(100)) is game.table
    clock = clock.mark_shown(clock, at(100))
    assert clock.add_turn_time(game.table, at(110)) is game.table  # the turn goes on
    game.do(actions.TimeOut())
    assert [clock.add_turn_time(game.table, at(n)).seconds_played for n in (112, 999)] == [12, 30]
    game.change(seconds_played=470)
    last = Clock(Wait.of(game.table)).restarted(at(0))
    alarm = last.mark_shown(last, at(0)).next_alarm()
    assert alarm == Alarm(10, actions.CallOff(Ending.STOPPED))
    game.do(alarm.action)
    assert game.results() == []


def test_a_tournaments_table_waits_for_nobody(chance):
    game = Sitting(chance, first_round(chance, 4)[1][0])
    seated = [PEOPLE[user_id - 1] for user_id in ids(game.table)]
    assert Cost.DROPS_OUT in game.cost(actions.Leave(seated[0], None))
    for person in seated[1:]:
        game.leave(person)
    assert Wait.of(game.table).limit == 30
    game.leave(seated[0])
    assert game.table.ending is Ending.PLAYED_OUT


def test_a_deal_that_a_fault_called_off_changes_nobodys_standing(chance):
    tournament, [table] = first_round(chance, 4, rounds=1)
    tournament = close_round(tournament, [replace(table, ending=Ending.NOT_SHOWN)])
    assert {(entrant.wins, entrant.value) for entrant in tournament.entrants} == {(0, 0)}
    tournament, [final] = deal_round(tournament, chance.luck)
    decided = close_round(tournament, [replace(final, ending=Ending.NOT_SHOWN)])
    assert (decided.champion_id, decided.finish) == (None, Finish.NO_TITLE)
    leader = ids(final)[0]
    decided = close_round(
        tournament.with_entrant(leader, wins=1).with_entrant(ids(final)[1], turns=Turns(5, 0)),
        [replace(final, ending=Ending.NOT_SHOWN)],
    )
    assert (decided.champion_id, decided.finish) == (leader, Finish.FINAL_CALLED_OFF)


def test_a_final_that_everyone_left_has_no_champion(chance):
    tournament, [table] = first_round(chance, 4, rounds=1)
    tournament, [final] = deal_round(
        close_round(tournament, [won_by_first_seat(table)]), chance.luck
    )
    seats = tuple(replace(seat, presence=Presence.LEFT) for seat in final.seats)
    decided = close_round(tournament, [won_by_first_seat(replace(final, seats=seats))])
    assert (decided.champion_id, title_points(decided)) == (None, None)


def test_the_organiser_is_replaced_on_leaving_before_the_start(chance):
    tournament = stepped(signed_up(chance, 2), Withdraw(PEOPLE[0]), chance.luck)
    assert tournament.organiser_id == 2
    tournament = stepped(tournament, Forget(PEOPLE[1]), chance.luck)
    assert (tournament.stage, tournament.finish) == (Stage.CANCELLED, Finish.EVERYONE_LEFT)


def test_an_idle_organiser_can_be_replaced_until_they_press(chance):
    begun = stepped(signed_up(chance, 4), Begin(PEOPLE[2], organiser_is_idle=True), chance.luck)
    assert (begun.organiser_id, begun.stage) == (3, Stage.BREAK)
