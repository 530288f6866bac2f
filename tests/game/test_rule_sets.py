"""`Rules` as a value: its notation, the named sets, and what it refuses."""

from dataclasses import replace

import pytest

from engine import JOKER, Card, Cause, Contradiction, DrawRule, Power, Rank, Rules, RuleSet

MAU_MAU = RuleSet.MAU_MAU.rules


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("classic", "one"),
        ("action", "queens_skip,twos_draw,aces_reverse"),
        ("mau-mau", "call,draw2=7,skip=8,wild=J,short"),
        ("switch", "call,reverse=J,draw2=2,skip=8,wild=A"),
        ("party", "call,stack=any,draw4=JK,draw2=2,reverse=A,skip=Q,jokers"),
        ("pesten", "call,stack=any,draw5=JK,draw2=2,again=7,reverse=A,skip=8,wild=J,jokers"),
        ("huit", "call,draw5=JK,draw2=A,again=10,reverse=J,skip=7,jokers,stack=rank"),
        ("black-jack", "call,multi,cancel=JD+JH,draw5=JC+JS,draw2=2,reverse=K,skip=8,wild=A"),
        ("countdown", "countdown=8"),
    ],
)
def test_a_named_set_equals_its_words_in_any_order(name, words):
    assert Rules.parse(name) == Rules.parse(words) == RuleSet(name).rules
    assert RuleSet.of(Rules.parse(words)) is RuleSet(name)
    assert RuleSet.of(Rules.parse(f"{name},until")) is None


def test_words_after_a_name_change_the_set():
    changed = replace(MAU_MAU, draw=DrawRule.UNTIL_PLAYABLE, target=200)
    assert Rules.parse("Mau-Mau, until, to=200") == changed
    assert Rules.parse("mau-mau,queens_skip").rank_with(Power.SKIP) is Rank.QUEEN
    assert Rules.parse("action,skip=k").power_of(Rank.QUEEN) is None


@pytest.mark.parametrize(
    ("switch", "word"),
    [("queens_skip", "skip=Q"), ("twos_draw", "draw2=2"), ("aces_reverse", "reverse=A")],
)
def test_a_named_house_rule_is_a_power_on_its_rank(switch, word):
    rules = Rules.parse(word)
    assert {rules} == {Rules(**{switch: True})}
    assert Rules.parse(switch).notation == f"one,{word}"
    assert replace(Rules(**{switch: True}), call=True) == Rules.parse(f"{word},call")
    assert Rules(**{switch: True}).with_power(Power(word.partition("=")[0]), None) == Rules()


def test_a_power_moves_to_a_rank_or_to_none():
    assert MAU_MAU.with_power(Power.SKIP, Rank.QUEEN) == replace(MAU_MAU, queens_skip=True)
    assert MAU_MAU.with_power(Power.SKIP, None) == Rules.parse("short,wild=J,draw2=7,call")
    assert Rules.parse("wild=J").with_power(Power.WILD, Rank.EIGHT) == Rules()
    assert (MAU_MAU.power_of(Rank.JACK), MAU_MAU.power_of(Rank.KING)) == (Power.WILD, None)


@pytest.mark.parametrize(
    ("words", "cause", "holder", "powers"),
    [
        ("skip=8", Cause.SHARED_RANK, Rank.EIGHT, (Power.WILD, Power.SKIP)),
        ("action,reverse=2", Cause.SHARED_RANK, Rank.TWO, (Power.DRAW_TWO, Power.REVERSE)),
        ("short,twos_draw", Cause.MISSING_RANK, Rank.TWO, (Power.DRAW_TWO,)),
        ("short,wild=6", Cause.MISSING_RANK, Rank.SIX, (Power.WILD,)),
        ("skip=4+5,again=5", Cause.SHARED_RANK, Rank.FIVE, (Power.SKIP, Power.AGAIN)),
        ("skip=QS,draw5=QS", Cause.SHARED_CARD, Card.parse("QS"), (Power.SKIP, Power.DRAW_FIVE)),
        ("cancel=8H", Cause.SHARED_CARD, Card.parse("8H"), (Power.WILD, Power.CANCEL)),
        ("party,draw5=JK", Cause.SHARED_CARD, JOKER, (Power.DRAW_FOUR, Power.DRAW_FIVE)),
        ("short,draw5=2S", Cause.MISSING_CARD, Card.parse("2S"), (Power.DRAW_FIVE,)),
        ("draw4=JK", Cause.NO_JOKERS, JOKER, (Power.DRAW_FOUR,)),
        ("jokers,skip=JK", Cause.JOKER_POWER, JOKER, (Power.SKIP,)),
        *((f"jokers,wild={wild}", Cause.ONE_WILD_RANK, None, ()) for wild in ("8+J", "JS", "JK")),
        ("to=200,deals=3", Cause.TARGET_AND_DEALS, None, ()),
        *(
            (f"countdown,{word}", Cause.COUNTDOWN_COMBINED, None, ())
            for word in ("wild=J", "skip=Q", "short", "call", "hand=5", "to=200", "deals=3")
        ),
        *(
            (f"countdown,{word}", Cause.COUNTDOWN_COMBINED, None, ())
            for word in ("jokers", "multi", "stack=any", "again=7", "draw5=QS")
        ),
    ],
)
def test_a_contradiction_carries_its_cause(words, cause, holder, powers):
    with pytest.raises(Contradiction) as caught:
        Rules.parse(words)
    assert (caught.value.cause, caught.value.holder, caught.value.powers) == (cause, holder, powers)


def test_a_contradiction_names_the_words_that_clash():
    with pytest.raises(Contradiction, match=r"two powers \(wild=8, cancel=8H\)") as caught:
        Rules.parse("cancel=8H")
    assert caught.value.rank is Rank.EIGHT


@pytest.mark.parametrize("words", ["skip=", "skip=4+", "skip=1S", "draw6=2", "stack=all", "stack"])
def test_a_malformed_word_is_refused(words):
    with pytest.raises(ValueError, match="is not a"):
        Rules.parse(words)


def test_a_power_is_written_with_its_ranks_and_then_its_cards():
    rules = Rules.parse("skip=qs + k + 4")
    assert rules == Rules().with_power(Power.SKIP, Rank.KING, Card.parse("QS"), Rank.FOUR)
    assert (rules.notation, rules.rank_with(Power.SKIP)) == ("one,skip=4+K+QS", Rank.FOUR)
    assert Rules.parse("draw5=QS").rank_with(Power.DRAW_FIVE) is None


def test_a_later_word_replaces_only_the_same_power():
    assert Rules.parse("skip=4+5,skip=6") == Rules.parse("skip=6")
    assert Rules.parse("draw2=2,draw3=3").power_of(Rank.TWO) is Power.DRAW_TWO


def test_the_wild_cannot_be_removed_nor_set_in_countdown():
    with pytest.raises(Contradiction, match="must be wild"):
        Rules().with_power(Power.WILD, None)
    with pytest.raises(Contradiction, match="countdown combines"):
        Rules(countdown=8).with_power(Power.WILD, Rank.EIGHT)


@pytest.mark.parametrize(
    ("words", "standard", "practice", "match"),
    [
        ("classic", True, False, False),
        ("hand=7,to=200", True, False, True),
        ("deals=3", True, False, True),
        ("hand=5", False, False, False),
        ("hand=4", False, True, False),
        ("wild=J", False, False, False),
        ("mau-mau", False, False, False),
        ("countdown,until,must_play", False, False, True),
        ("countdown=7", False, True, True),
    ],
)
def test_what_kind_of_game_two_players_have(words, standard, practice, match):
    rules = Rules.parse(words)
    assert (rules.is_standard(2), rules.is_practice(2)) == (standard, practice)
    assert rules.is_match == match


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_only_hands_below_five_are_practice_whatever_the_seats(seats):
    assert [size for size in range(3, 11) if Rules(hand_size=size).is_practice(seats)] == [3, 4]


def test_the_short_deck_keeps_the_usual_order_and_doubles_from_five_players():
    deck = MAU_MAU.deck(4)
    assert " ".join(map(str, deck[:9])) == "AS 7S 8S 9S 10S JS QS KS AH"
    assert (len(deck), MAU_MAU.deck(5)) == (32, deck * 2)


@pytest.mark.parametrize(("name", "most"), [("mau-mau", 10), ("countdown", 11)])
def test_a_set_seats_as_many_as_leave_a_stock(name, most):
    assert list(filter(Rules.parse(name).can_deal, range(2, 17))) == list(range(2, most + 1))
