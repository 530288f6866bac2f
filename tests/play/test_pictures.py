"""The drawn table: where it is, what it may show, and that it never costs a move."""

from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace

import discord
import pytest
from PIL import Image

from bot.art.portraits import avatar_from
from bot.art.scenes import jpeg
from bot.delivery import pictures as delivery
from bot.delivery.avatars import Avatars
from bot.screens.game import pictures
from bot.screens.kit.language import ENGLISH
from bot.screens.kit.layout import plain_message
from bot.screens.kit.scenes import Face, Sitter, TableScene, WinScene
from bot.tasks import Tasks
from engine import Card, Rank, Rules, Suit
from engine.cards import EVERY_CARD
from engine.table import lobby
from engine.table.log import Log
from engine.table.model import Person, Seat
from engine.table.view import table_view
from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win, win_solo
from tests.support.stacking import position

pytestmark = pytest.mark.real_pictures


def picture_of(club, shown):
    """Its bytes, or None. An attachment shows in a layout only if the layout refers to it."""
    attachments = shown.stored.attachments
    assert shown.content or len(attachments) == sum(part["type"] == 12 for part in shown.parts)
    return club.env.backend.cdn.get(attachments[0]["url"]) if attachments else None


def drawn_for(user_id, *hands, names=("Ann", "Bob", "Cat"), **options):
    deal = position(*hands, **options)
    seats = tuple(Seat(number, name) for number, name in enumerate(names[: len(hands)], 1))
    table = replace(lobby.shared(Person(1, "", 1, 1), Rules(), DAY), seats=seats, log=Log(1, deal))
    return pictures.of_table(ENGLISH, table_view(table, user_id))


async def test_a_solo_hand_has_a_new_picture_with_each_move_and_its_result_another(
    club, ann, stack
):
    stack_a_win(stack)
    hands = [await ann.slash("solo")]
    seen = [picture_of(club, hands[0])]
    for card in hands[0].cards:
        hands.append(await ann.press(card))
        seen.append(picture_of(club, hands[-1]))
    assert None not in seen and len(set(seen)) == 8
    described = [
        next(p for p in h.parts if p["type"] == 12)["items"][0]["description"] for h in hands
    ]
    assert described[1].endswith("Top card: 3 of Hearts")
    assert described[-1] == "Ann wears a crown. Winning card: 10 of Hearts"


@pytest.mark.parametrize(("clock", "hands_have_one"), [(60, False), (DAY, True)])
async def test_one_picture_is_in_view(club, ann, bob, stack, clock, hands_have_one):
    stack_a_win(stack)
    await club.table(ann, bob, clock=clock)
    for _ in range(2):
        assert picture_of(club, club.messages()[-1])
        assert bool(picture_of(club, bob.hand)) == hands_have_one
        if ann.hand.my_turn:
            await run_hearts(ann, bob)


async def test_a_screen_without_a_picture_drops_the_last_ones(club, ann):
    await ann.slash("solo")
    assert picture_of(club, await ann.press("Leave")) is None
    await ann.press("Stay")
    assert picture_of(club, await ann.play("More", "Words instead of pictures")) is None


@pytest.mark.parametrize("reader", [1, 2, None])
def test_two_deals_that_differ_only_in_hidden_cards_give_the_same_bytes(reader):
    def drawn(*hands, top="2H"):
        return jpeg(drawn_for(reader, *hands, top=top, under="9C").scene, {})

    assert drawn("3H 4H", "AS KS 8D", "5C") == drawn("JD 8S", "7H 7C 2D", "QH")
    assert drawn("3H 4H", "AS KS 8D", "5C") != drawn("3H 4H", "AS KS", "5C")
    assert drawn("3H 4H", "AS KS 8D", "5C") != drawn("3H 4H", "AS KS 8D", "5C", top="2C")


def test_seats_begin_with_the_readers_and_an_initial_is_ascii():
    scene = drawn_for(2, "3H", "4H 5H", "6H", top="2H", names=("éva", "🎲 Борис", "🎲")).scene
    assert [(seat.face.initial, seat.cards) for seat in scene.seats] == [
        ("B", 2),
        ("", 1),
        ("E", 1),
    ]
    assert scene.turn == 2


@pytest.mark.parametrize("seats", [2, 3, 7, 11, 16])
def test_every_size_of_table_shows_each_thing_and_stays_small(seats):
    sitters = tuple(
        Sitter(Face(n, "W", is_computer=n % 2 > 0), 5, False, None) for n in range(seats)
    )
    plain = TableScene(sitters, 0, 1, EVERY_CARD[-3:], None, 0, 30)
    last = sitters[-1]
    changes = [
        *({"turn": 1}, {"named": Suit.SPADES}, {"debt": 12}, {"stock": 0}),
        *([{"direction": -1}] if seats > 2 else []),
        *(
            {"seats": (*sitters[:-1], last._replace(**change))}
            for change in ({"cards": 1}, {"cards": 103}, {"is_away": True}, {"wild": Rank.ACE})
        ),
    ]
    drawn = [jpeg(plain._replace(**change), {}) for change in ({}, *changes)]
    assert len(set(drawn)) == len(drawn)
    assert max(map(len, drawn)) <= 60_000
    assert len({Image.open(BytesIO(each)).size for each in drawn}) == 1


def test_each_card_and_each_computer_looks_like_no_other():
    assert len({jpeg(WinScene(Face(0), card), {}) for card in EVERY_CARD}) == len(EVERY_CARD)
    robots = (Face(number, is_computer=True) for number in range(len(lobby.COMPUTER_NAMES)))
    assert len({jpeg(WinScene(robot, None), {}) for robot in robots}) == 15


@pytest.mark.parametrize("download", [b"", b"<html>", b"\x89PNG\r\n\x1a\n" + bytes(40)])
def test_a_download_that_is_no_image_is_no_avatar(download):
    assert avatar_from(download) is None


async def test_an_avatar_is_shown_once_it_is_there_and_is_forgotten(club, stack, monkeypatch):
    async def white(_):
        Image.new("RGB", (128, 128), "white").save(file := BytesIO(), "PNG")
        return file.getvalue()

    monkeypatch.setattr(discord.Asset, "read", white)
    dan = club.member("Dan", user=club.env.create_user("dan", avatar="abc"))
    end = await win_solo(dan, stack)
    card, face = Card.parse("10H"), Face(-1, "D", dan.id)
    avatars = club.bot.delivery.pictures.avatars.by_user
    assert (
        picture_of(club, end)
        == jpeg(WinScene(face, card), avatars)
        != jpeg(WinScene(face, card), {})
    )
    await dan.press("Delete my data", await dan.slash("forget-me"))
    assert avatars == {}


async def test_a_channel_without_attach_files_gets_none_and_the_settings_say_so(club, mod, clients):
    allowed = discord.Permissions(view_channel=True, send_messages=True)
    clients.set(mod, app_permissions=str(allowed.value))
    assert picture_of(club, await mod.slash("solo")) is None
    await club.table(mod, computers=["Easy"])
    assert picture_of(club, club.board) is None
    assert "games here have no pictures" in await mod.slash("settings")


async def test_a_host_can_turn_them_off(club, ann, monkeypatch):
    monkeypatch.setenv("EIGHTS_PICTURES", "off")
    club.settings = type(club.settings)(**club.settings.model_dump(exclude={"eights_pictures"}))
    await club.restart()
    assert picture_of(club, await ann.slash("solo")) is None


async def test_refusals_in_three_channels_rest_them_for_ten_minutes(club, ann, bob, complaints):
    for name in "abc":
        there = ann.at(club.guild.create_text_channel(name))
        assert picture_of(club, await bob.slash("solo"))
        club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
        hand = await there.slash("solo")
        assert hand.cards and hand.buttons[0]["emoji"] and picture_of(club, hand) is None
    assert picture_of(club, await bob.slash("solo")) is None
    await club.wait(600)
    assert picture_of(club, await there.slash("solo"))
    assert complaints.take().count("Pictures rest for 10 minutes") == 1


@pytest.mark.parametrize(("a_second", "lasts"), [(40, 60), (47, 29), (120, 2), (1000, 0)])
async def test_more_than_forty_a_second_rest_them_and_the_sooner_the_more_there_are(
    monkeypatch, complaints, a_second, lasts
):
    now, sent = [1000.0], []
    monkeypatch.setattr(delivery, "time", SimpleNamespace(monotonic=lambda: 5))  # as in the demo
    monkeypatch.setattr(delivery, "perf_counter", lambda: now[0])
    monkeypatch.setattr(delivery, "jpeg", lambda *_: b"jpeg")
    attaching = delivery.Pictures(Avatars(Tasks()), are_on=True)
    screen = plain_message("text", [], picture=drawn_for(1, "3H", "4H", top="2H"))

    async def request(shown):
        sent.append(shown.upload is not None)

    for _ in range(60 * a_second):
        now[0] += 1 / a_second
        await attaching.send(screen, 1, request)
    assert sum(sent) / a_second == pytest.approx(lasts, abs=1)
    assert all(sent[:200]) and sent == sorted(sent, reverse=True)
    assert complaints.take().count("a second were asked for") == (lasts < 60)
