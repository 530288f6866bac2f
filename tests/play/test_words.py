"""Words instead of pictures, for people who use a screen reader."""

from tests.support.deals import stack_a_win
from tests.support.screen import PICTURES

WORDS = "Words instead of pictures"


async def test_cards_are_spelled_out_and_the_playable_come_first(ann, stack):
    stack("3H QH 7C 8S 4D JD KS", "7D 9H 2C 5C 6S 10S AD", top="5D")
    await ann.slash("solo")
    hand = await ann.play("More", WORDS)
    assert "Your turn on 5 of Diamonds\nPlay Diamonds, 5 or a wild 8." in hand
    assert "You hold 7 cards. You can play 8 of Spades, 4 of Diamonds, or Jack of Diamonds." in hand
    assert hand.labels[:4] == ["8 of Spades", "4 of Diamonds", "Jack of Diamonds", "King of Spades"]
    assert "Bolt played 7 of Diamonds." in await ann.press("Jack of Diamonds")
    assert "4♦" in (await ann.play("More", "Pictures instead of words")).cards


async def test_the_choice_is_private_and_lasts_until_the_person_is_forgotten(club, ann, bob, stack):
    await bob.press(WORDS, await bob.slash("help"))
    await club.restart()
    stack_a_win(stack)
    await club.table(ann, bob)
    await ann.press("3♥")
    assert "Ann played 3 of Hearts." in bob.hand
    assert not PICTURES.search(repr(bob.hand.parts))
    assert "Ann played 3♥." in club.board and "You played 3♥." in ann.hand
    await bob.press("Delete my data", await bob.slash("forget-me"))
    assert WORDS in (await bob.slash("help")).labels


async def test_the_review_says_what_its_chart_would_show(ann, stack):
    await ann.press(WORDS, await ann.slash("help"))
    stack_a_win(stack)
    await ann.slash("solo")
    await ann.play(*(f"{rank} of Hearts" for rank in (3, 4, 5, 6, 7, 9, 10)))
    review = await ann.press("Review")
    assert "to 100%. It was highest after move 7, at 100%" in review
    assert not review.handle.attachments
