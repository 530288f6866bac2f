"""What the screens tell of a deal."""

import re
from random import Random
from unittest.mock import ANY

import pytest

from bot.screens.game.hand import hand
from bot.screens.game.hand_state import HandState
from bot.screens.game.table_top import BIG_TABLE
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import ENGLISH
from bot.screens.kit.markup import sentences
from engine import Card, Power
from engine.ai import Level, choose
from engine.table import actions
from engine.table.model import Phase
from engine.table.view import table_view
from tests.support.deals import MISFITS, run_hearts, stack_a_win, win_shared
from tests.support.luck import FixedLuck
from tests.support.rules import random_rules
from tests.support.screen import CARD, Screen, notation_of
from tests.table.sitting import ANN, BOB, Sitting

_WHO = r"(?P<who>Your|You|\w+)('?s? stand-in)?"
_CARDS = rf"(?:(?:{CARD.pattern}) ?)+"
TOLD = re.compile(
    r"… (?P<gap>\d+) more turns? …|(?P<reshuffled>The discards were shuffled)"
    rf"|{_WHO} (?P<verb>drew, then played|drew|played|passed) ?(?P<cards>{_CARDS})?"
    rf"|, (?P<also>\w+) (?P<theirs>{_CARDS})"
)


def turns_told(shown, reader, view):
    """Who moved, whether they drew, what they played and whether there was a reshuffle.

    A turn that a big table only counts is ANY.
    """
    lines = shown.text.split("\n")
    told = next((n for n in lines if re.search(r"(?<!Never) (drew|played|passed)\b", n)), "")
    told = re.sub(r"(so you took \d+ penalty cards?\.) You drew [^.]*\.", r"\1", told)
    found, reshuffled, drew_until = [], False, None
    for part in TOLD.finditer(told):
        who = reader.name if (part["who"] or "").startswith("You") else part["who"] or part["also"]
        verb = part["verb"] or "played"
        named = CARD.findall(part["cards"] or part["theirs"] or "") if "played" in verb else ()
        cards = tuple(Card.parse(notation_of(card)) for card in named)
        if part["gap"]:
            assert len(view.counts) > BIG_TABLE
            found += [ANY] * int(part["gap"])
        elif verb == "played" and drew_until == (who, told.rfind(".", 0, part.start())):
            found[-1] = (who, True, cards, found[-1][3])
        elif who:
            found.append((who, "drew" in verb, cards, reshuffled))
        reshuffled = bool(part["reshuffled"])
        drew_until = (who, told.find(".", part.start())) if verb == "drew" else None
    return found[:-1] if view.received and (view.deciding or view.laid) else found


@pytest.mark.parametrize("seed", range(40))
async def test_each_person_is_told_every_turn_in_order_and_no_hidden_card(seed):
    """They look only when it is their turn, and at the end. One turn in eight times out."""
    rng = Random(seed)
    computers = [Level.NORMAL] * rng.choice([0, 1, 2, 5])
    rules = random_rules(rng, len(computers) + 2).notation
    rules = rng.choice([rules, "action", "switch,until", "pesten", "black-jack"])
    chance = FixedLuck(seed, patch=lambda *_: None)
    game = Sitting.shared(chance, ANN, BOB, computers=computers, rules=rules)
    told = dict.fromkeys((ANN, BOB), 0)

    def look(person):
        log, seat = game.table.log, game.table.seat_of(person.user_id)
        view = table_view(game.table, person.user_id)
        shown = Screen(hand(ENGLISH, view, HandState(), Faces()).view.to_components())
        names = [seat.name for seat in game.table.seats]
        truth = [(names[t.seat], t.drew > 0, t.cards, t.reshuffled) for t in log.deal.history]
        story = turns_told(shown, person, view.deal)
        assert story == truth[len(truth) - len(story) :]
        untold = range(told[person], len(truth) - len(story))
        own = [
            n for n in untold if log.deal.history[n].seat == seat and n not in log.stand_in_turns
        ]
        assert [*untold] == own and len(own) <= 1  # they need not be told what they just did
        told[person] = len(truth)
        known = {card for turn in log.deal.history for card in (turn.top, *turn.cards)}
        known |= {*view.deal.laid, *log.deal.rules.powers.holders(*Power), *view.deal.answers}
        known |= {log.deal.top, *sum(log.deal.hands if log.deal.over else [view.deal.hand], ())}
        assert shown.cards_named() <= known, seat

    while game.table.phase is Phase.PLAYING:
        person = ANN if game.table.in_turn == ANN.user_id else BOB
        if rng.random() < 1 / 8 and not game.seat(person).missed:
            seat, history = game.table.seat_of(person.user_id), game.table.log.deal.history
            # A draw of their own was told in answer to it, and is not repeated without its cards.
            told[person] += any(t.seat == seat and t.drew for t in history[told[person] :][:1])
            game.do(actions.TimeOut())
            continue
        look(person)
        view = game.table.log.deal.view(game.table.log.deal.turn)
        move = choose(view, Level.EASY, rng) if rng.random() < 0.8 else rng.choice(view.moves)
        game.do(actions.MakeMove(person, game.moment(person), move))
    look(ANN)
    look(BOB)
    assert set(told.values()) == {len(game.table.log.deal.history)}


async def test_a_missed_draw_is_told_before_the_replies_to_it(ann, stack):
    stack(MISFITS, "9H 2S 3S 4S 5S 6S 7S", top="2H", stock="9C")
    await ann.slash("solo")
    hand = await ann.press("Draw")
    assert "You drew 9♣. It did not fit. Bolt played 9♥." in hand
    assert hand.playable == ["9♣"]


async def test_of_a_long_draw_only_the_last_card_is_kept(ann, stack):
    stack(MISFITS, "9H 2S 3S 4S 5S 6S 7S", top="2H", stock="9C 10C KC KD KH")
    await ann.solo("until")
    assert "You drew 9♣ 10♣ K♣ K♦ K♥. You kept K♥." in await ann.play("Draw", "Pass")


async def test_the_result_shows_the_turns_that_decided_it(ann, stack):
    stack("3H AS AC AD JS JC JD", "QH QS QC QD 2D 2S 2C", top="KH", stock="4H 5H 6H 7H 9H")
    await ann.solo("queens_skip")
    end = await ann.press("3♥")
    assert end.text.count("You are skipped") == 4


async def test_time_running_out_is_not_carried_into_the_next_deal(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, target="500")
    for card in ("3♥", "4♥", "5♥", "6♥", "7♥"):
        await ann.press(card)
        await bob.press("Draw")
    await ann.press("9♥")
    await club.wait(61)
    assert "Time ran out" in bob.hand
    await ann.press("10♥")
    await club.wait(31)
    assert "Deal 2" in bob.hand
    assert "Time ran out" not in bob.hand


async def test_a_champion_who_lost_the_last_deal_is_told_what_counts_for_whom(
    club, ann, bob, stack
):
    await win_shared(club, stack, ann, bob, target="500")
    club.sql("UPDATE games SET rules = 'one,deals=2'")
    await club.restart()
    stack("3H 4H 5H 6H 7H 9H 10H", "AS AC AD 2S 2C 2D JS", top="KH", stock="QC QD KS KC KD JC")
    await club.wait(31)
    await ann.slash("hand")
    await bob.slash("hand")
    await run_hearts(bob, ann)
    assert "You win the match\nYou lead Bob 1–0\nBob wins deal 2!" in ann.hand
    assert "Deal 2 is recorded as your loss" in ann.hand and "score" not in ann.hand
    assert "+50 points to Bob for deal 2" in club.board


async def test_a_tie_at_the_target_is_explained(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    club.sql("UPDATE seats SET total = 500")
    await club.restart()
    assert "The lowest total is shared, so the match goes on" in club.board


async def test_a_resigned_deal_is_not_well_played(ann, stack):
    stack(MISFITS, "9H 2S 3S 4S 5S 6S 7S", top="2H", stock="9C")
    await ann.slash("solo")
    review = await ann.play("Draw", "Leave", "Leave", "Review")
    assert "cut short" in review
    assert "Well played" not in review


async def test_a_review_item_gives_the_position_and_a_reason(ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    await ann.play("3♥", "4♥", "5♥", "6♥", "7♥", "9♥", *["Draw"] * 4)
    await ann.play_out()
    review = await ann.press("Review")
    assert "Bolt drew. You held 10♥. Bolt held 13 cards." in review
    assert "Better: Play 10♥ (100%)\nThat wins the deal." in review


async def test_coming_or_going_between_deals_does_not_change_who_won(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    assert "You win deal 1!" in await ann.play("Leave", "Leave")
    stack("3H 4H 5H 6H 7H 9H 10H", MISFITS, top="2H", stock="QC QD KS KC KD 2S 2C")
    await bob.press("Next deal")
    await ann.press("Rejoin")
    await bob.play("Leave", "Leave")
    await ann.play_out()
    back = await bob.press("Rejoin")
    assert "Your stand-in wins deal 2!" in back
    assert "Your stand-in went out" in await bob.press("Review")


async def test_a_draw_is_not_told_again_without_its_card_after_the_stand_in(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, clock=60)
    assert "You drew" in await ann.press("Draw")
    await bob.move()
    await club.wait(61)
    assert "Your stand-in" in ann.hand and "You drew 1 card" not in ann.hand


def test_chinese_and_japanese_sentences_have_no_space_between_them():
    assert (
        sentences("引きました。", "勝ち！", "Ann.", None, "Bob.") == "引きました。勝ち！Ann. Bob."
    )
