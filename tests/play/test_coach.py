import re
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.delivery.reply import Reply
from engine.shuffle import seed_hash
from tests.support.deals import HEARTS, MISFITS, lose_solo, stack_a_loss, stack_a_win
from tests.support.screen import RED


async def test_the_first_hint_asks_and_gives_up_the_win(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    question = await ann.press("Hint")
    assert question.button("Take the hint")["style"] == RED
    assert "💡" not in question
    assert "Hint taken" not in await ann.press("Back")
    hint = await ann.play("Hint", "Take the hint")
    advised = re.search(r"💡 (?:Play (\d+♥)|(Draw)) · \d\d?% to win", hint.text)
    assert hint.advised == [advised[1] or advised[2]]
    assert all(card in hint for card in HEARTS.split())
    await club.restart()
    assert "Hint taken" in await ann.press("3♥")
    assert "💡" not in ann.hand and "Hint" in ann.hand.labels
    assert "💡" in await ann.press("Hint")
    end = await ann.play(*HEARTS.split()[1:])
    assert "Not recorded" in end
    assert club.results() == []
    assert "Hint taken" not in await ann.press("Play again")


async def test_a_hint_stays_up_while_a_suit_is_named(club, ann, stack):
    stack("8C 3S 4S 5S 6S 9D KC", MISFITS, top="2H")
    await ann.slash("solo")
    hint = await ann.play("Hint", "Take the hint")
    suits = await ann.press("8♣")
    assert "💡 Name Spades" in suits and suits.advised == ["Spades (4)"]
    assert all(suit in suits for suit in ("Hearts", "Diamonds", "Clubs"))
    assert (await ann.press("Back")).text == hint.text


async def test_advice_to_take_a_debt_names_its_size(club, ann, stack):
    stack("3H 5C 6C 7C 9C 10C KC", "2H 4D 5D 6D 7D 9D 10D", top="4H")
    await ann.solo("twos_draw")
    assert "💡 Draw 2" in await ann.play("3♥", "Hint")


async def test_a_hinted_loss_is_still_a_loss(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    await ann.play("Hint", "Take the hint", "3♥", "Leave")
    await ann.press(ann.hand.labels[0])
    assert club.results() == [("Ann", 0, 0)]


async def test_a_hint_on_a_forced_move_is_free(club, ann, stack):
    stack_a_loss(stack)
    await ann.slash("solo")
    hint = await ann.press("Hint")
    assert "this hint is free" in hint and "Hint taken" not in hint
    assert club.sql("SELECT hinted FROM deals") == [(0,)]


async def test_later_deals_go_on_saying_that_the_match_will_not_count(club, ann, stack):
    stack_a_win(stack)
    await ann.solo("deals=3")
    await ann.play("Hint", "Take the hint", *HEARTS.split())
    assert "the match will not count" in await ann.press("Next deal")
    await club.restart()
    assert "the match will not count" in await ann.slash("hand")


async def test_there_is_no_hint_or_review_during_a_shared_deal(club, ann, bob):
    await club.table(ann, bob)
    hand = ann.hand
    assert "Hint" not in (await ann.press("More")).labels
    hint = (await ann.press("Back")).button("Draw")["custom_id"].replace("draw", "take_hint")
    assert "solo games only" in await ann.press_id(hint, hand)
    assert "once it is over" in await ann.press_id(f"review:{club.game_id}:1", hand)
    assert "no finished deal" in await ann.slash("review")


async def test_the_review_shows_a_chart_the_slips_and_the_promised_seed(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    commitment = await ann.press("Check the shuffle", await ann.slash("rules"))
    promised = re.search("[0-9a-f]{64}", commitment.text)[0]
    seed = (await club.deal()).seed
    await ann.play(*HEARTS.split()[:-1])
    await ann.play(*["Draw"] * 4)  # with the winning card in hand
    await ann.play_out()
    assert not any(seed.hex() in repr(shown.parts) for shown in ann.private)

    review = await ann.press("Review")
    assert review.private
    assert seed.hex() not in review
    revealed = await ann.press("Check the shuffle", review)
    assert revealed.private
    assert f"Seed `{seed.hex()}`\nHash `{promised}`" in revealed
    assert promised == seed_hash(seed)
    assert 1 <= review.text.count("Better:") <= 3
    assert review.labels[0] == "Play again" and review.labels[-1] == "Check the shuffle"
    [chart] = review.handle.attachments
    assert Image.open(BytesIO(await chart.read())).size == (720, 360)
    assert (await ann.slash("review")).text == review.text


async def test_the_seed_is_refused_during_the_deal_and_to_anyone_else(club, ann, bob, stack):
    stack_a_win(stack)
    hand, asking = await ann.slash("solo"), f"seed:{club.game_id}:1"
    assert "once it is over" in await ann.press_id(asking, hand)
    await ann.play(*HEARTS.split())
    assert "not playing" in await bob.press_id(asking, await bob.slash("help"))


async def test_a_review_says_so_when_it_finds_nothing(club, ann, stack):
    denied = {club.guild.me: discord.PermissionOverwrite(attach_files=False)}
    ann = ann.at(club.guild.create_text_channel("plain", overwrites=denied))
    await lose_solo(ann, stack)  # every move is forced
    review = await ann.slash("review")
    assert "No move was clearly better" in review
    assert not review.handle.attachments


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005), (403, 50013)])
async def test_a_review_whose_chart_is_refused_goes_out_without_it(
    club, ann, stack, complaints, monkeypatch, status, code
):
    def refuse(method, path):
        club.env.inject_error(method, path, status=status, code=code)

    def check(review):
        assert review.private
        assert "## Review" in review
        assert "Your chance to win, move by move" not in review
        assert not review.handle.attachments
        assert f"code {code}" in complaints.take()

    await lose_solo(ann, stack)
    refuse("POST", "/interactions/*")
    check(await ann.slash("review"))

    async def defer_first(reply, *what):
        await reply.acknowledge()
        return await send(reply, *what)

    send = Reply.send
    monkeypatch.setattr(Reply, "send", defer_first)
    refuse("PATCH", "/webhooks/*")
    check(await ann.slash("review"))
    refuse("POST", "/webhooks/*")
    check(await ann.press("Review"))


async def test_an_earlier_deal_of_a_match_is_reviewed_without_the_running_ones_seed(
    club, ann, stack
):
    stack_a_win(stack)
    await ann.solo("to=500")
    await ann.play(*HEARTS.split(), "Next deal")
    first, running = (seed.hex() for (seed,) in club.sql("SELECT seed FROM deals ORDER BY number"))
    revealed = await ann.press("Check the shuffle", await ann.slash("review"))
    assert first in revealed
    assert running not in revealed


async def test_help_lists_every_command(club, ann):
    listed = set(re.findall(r"/([a-z-]+)", (await ann.slash("help")).text))
    slash = club.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    assert listed | {"help"} == {command.name for command in slash}


async def test_a_hint_in_any_deal_gives_up_the_match(club, ann, stack):
    stack_a_win(stack)
    await ann.solo("to=100")
    assert "this deal or the match" in await ann.press("Hint")
    await ann.play("Take the hint", *HEARTS.split())
    stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
    assert "not counted: a hint was taken" in await ann.play("Next deal", *HEARTS.split())
    assert club.results() == [("Ann", 1, 30)]
    assert "Matches won" not in await ann.slash("stats")
