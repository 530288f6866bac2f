"""The card pictures, which are application emojis that Discord can lose or refuse."""

import pytest

from bot.art.emojis import PICTURED
from tests.support.deals import stack_a_win
from tests.support.screen import SUIT_PICTURES

pytestmark = pytest.mark.first_start


def uploaded(club):
    return {emoji.name: emoji.id for emoji in club.env.backend.application_emojis.values()}


def on_buttons(shown):
    return {int(button["emoji"]["id"]) for button in shown.buttons if button.get("emoji")}


def refuse_once(club, path):
    """A hand with a drawn table is first sent again without that."""
    club.env.inject_error("*", path, status=400, code=50035, times=1 + ("interactions" in path))


async def test_card_pictures_are_used_once_uploaded_and_never_uploaded_twice(club, ann):
    hand = await ann.slash("solo")
    assert all(b["emoji"]["name"] in SUIT_PICTURES for b in hand.buttons[:7])
    await club.restart()
    uploads = [
        r for r in club.env.http_requests if r.method == "POST" and r.path.endswith("/emojis")
    ]
    assert len(uploads) == 53 + 4


def test_pictures_are_named_in_words():
    assert {"hearts", "seven_of_hearts", "eight_of_spades", "joker"} < PICTURED.keys()


async def test_the_game_is_playable_in_text_when_the_upload_fails(club, ann, complaints):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=403, times=None)
    await club.restart()
    assert "card pictures" in complaints.take()
    assert "<:" not in (await ann.slash("solo")).raw_text
    assert "Play again" in (await ann.play_out()).labels


@pytest.mark.parametrize("deleted", [[], ["hearts", "four_of_hearts"]], ids=["rejected", "deleted"])
async def test_a_refused_hand_is_sent_as_text_and_its_pictures_are_replaced(
    club, ann, stack, complaints, deleted
):
    stack_a_win(stack)
    await ann.slash("solo")
    before = uploaded(club)
    for name in deleted:
        del club.env.backend.application_emojis[before[name]]
    refuse_once(club, "/interactions/*")
    hand = await ann.press("3♥")
    assert "Your turn on 3♥" in hand and hand.my_turn
    assert "<:" not in hand.raw_text and not on_buttons(hand)
    assert "refused a card picture" in complaints.take()

    after = uploaded(club)
    assert after.keys() == PICTURED.keys()
    assert {name for name in after if after[name] != before[name]} == {"hearts", *deleted}
    assert on_buttons(await ann.press("4♥")) == {after["hearts"]}


async def test_a_deleted_card_face_is_back_within_an_hour(club):
    before = uploaded(club)
    del club.env.backend.application_emojis[before["three_of_hearts"]]
    await club.wait(3600)
    after = uploaded(club)
    assert {name for name in before if after.get(name) != before[name]} == {"three_of_hearts"}
    assert club.bot.delivery.faces.emojis["three_of_hearts"].id == after["three_of_hearts"]


async def test_a_refused_redraw_is_sent_as_text_too(club, ann, bob, stack, complaints):
    stack_a_win(stack)
    await club.table(ann, bob)
    refuse_once(club, "/webhooks/*")
    await ann.press("3♥")
    assert bob.hand.my_turn and not on_buttons(bob.hand)
    assert "refused a card picture" in complaints.take()


async def test_pictures_that_are_refused_again_wait_ten_minutes(club, ann, stack, complaints):
    stack_a_win(stack)
    await ann.slash("solo")
    for card in ("3♥", "4♥"):
        refuse_once(club, "/interactions/*")
        await ann.press(card)
    assert not on_buttons(await ann.press("5♥"))
    await club.wait(600)
    assert on_buttons(await ann.press("6♥"))
    assert complaints.take().count("refused a card picture") == 2
