import pytest

from engine import Rules
from engine.match import next_deal, opening_totals, totals_after, winner_of
from tests.support.stacking import played, position


def test_penalties_add_up_by_the_rules_in_force():
    deal = played(position("3H", "JD 8D", "AS", top="7H", rules="wild=J,deals=3"), "3H")
    assert opening_totals(deal.rules, 3) == (0, 0, 0)
    assert totals_after(deal, (10, 20, 30)) == (10, 78, 31)


def test_in_countdown_the_total_is_the_count_and_sizes_the_next_hand():
    deal = played(position("3H", "KD", top="7H", rules="countdown", counts=(4, 6)), "3H")
    assert opening_totals(deal.rules, 2) == (8, 8)
    assert totals_after(deal, (4, 6)) == (3, 6)
    assert next_deal(deal.rules, (3, 6), bytes(32), 0).view(None).counts == (3, 6)


def test_a_stalemate_changes_no_count():
    deal = played(position("3C", "AS", top="7H", stock="", rules="countdown"), "pass " * 1000)
    assert totals_after(deal, (8, 8)) == (8, 8)


@pytest.mark.parametrize(
    ("words", "totals", "deals", "winner"),
    [
        ("to=200", (199, 0), 9, None),
        ("to=200", (200, 150), 1, 1),
        ("to=200", (200, 40, 40), 3, None),
        ("to=200", (210, 205), 3, 1),
        ("deals=3", (900, 0), 2, None),
        ("deals=3", (10, 20), 3, 0),
        ("deals=3", (10, 10, 20), 3, None),
        ("deals=3", (15, 10, 25), 4, 1),
        ("countdown", (1, 8), 7, None),
        ("countdown", (3, 0), 13, 1),
        ("classic", (0, 500), 1, None),
    ],
)
def test_who_has_won_the_match(words, totals, deals, winner):
    assert winner_of(Rules.parse(words), totals, deals) == winner
