"""`crazy-eights demo` in a real browser, as a newcomer would use it."""

import asyncio
import re
import signal
from contextlib import asynccontextmanager

import pytest

from bot.screens.kit.language import language_of
from tests.fake_discord.process import PROGRAM

pytest.importorskip("playwright", reason="Playwright is not installed (the dev extra)")
from tests.support.browser import CHROMIUM, MESSAGES, browser, settled, type_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


async def next_button(hand, lang):
    """What a plain player would press, who calls the last card in time."""
    # The bracket tells it from a card whose picture has the same name.
    suit = hand.get_by_role("button", name=lang.say("Hearts") + " (")
    if await suit.count():
        return suit
    green = hand.locator("button.button-style-3")
    if not await green.count():
        return hand.get_by_role("button", name=re.compile("Draw|Pass|[Zz]iehen"))
    holds_two = await hand.locator("button[class*=button-style] img").count() == 2
    has_called = lang.say("You have called, so play {cards}.", cards="|").partition("|")[0]
    if holds_two and has_called not in await hand.inner_text():
        return hand.get_by_role("button", name=lang.say("Last card!"))
    return green.first


async def play_a_deal(page, lang):
    hand = page.locator(MESSAGES).first
    await hand.wait_for()
    await page.wait_for_function("() => document.querySelector('button img')?.naturalWidth > 0")
    await page.wait_for_function("() => [...document.images].some(i => i.naturalWidth == 720)")
    for _ in range(300):
        text = await hand.inner_text()
        assert not re.search("You did not press|Du hast vorher nicht", text)
        if lang.say("Play again") in text:
            return text
        await (await next_button(hand, lang)).click()
        await settled(page)
    raise AssertionError("the deal did not end")


@asynccontextmanager
async def demo_page(*options):
    """The demo must stop cleanly at Ctrl-C, and have complained of nothing."""
    pipe = asyncio.subprocess.PIPE
    demo = await asyncio.create_subprocess_exec(
        PROGRAM, "demo", "--no-browser", *options, stdout=pipe, stderr=pipe
    )
    greeting = await asyncio.wait_for(demo.stdout.readline(), 60)
    assert greeting, await demo.stderr.read()
    try:
        async with browser() as chromium:
            page = await chromium.new_page()
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0])
            await settled(page)
            yield page
    finally:
        demo.send_signal(signal.SIGINT)
        _, errors = await demo.communicate()
    assert (demo.returncode, errors) == (0, b"")


async def test_it_deals_a_private_hand_and_leaves_a_real_bots_settings_alone(tmp_path):
    (tmp_path / ".env").write_text("EIGHTS_DATABASE=real.db\nEIGHTS_SHARD_COUNT=nonsense\n")
    async with demo_page() as page:
        await type_command(page, "/solo")
        assert "Normal · Classic" in await page.locator(MESSAGES).first.inner_text()
        await page.select_option("#viewer-picker", label="Blair")
        await settled(page)
        assert "Normal · Classic" not in await page.locator("#channel-timeline").inner_text()
    assert not (tmp_path / "real.db").exists()


async def test_a_whole_deal_of_mau_mau_in_german_and_the_leaderboard():
    async with demo_page("--language", "de") as page:
        await type_command(page, "/solo", rules="Mau-Mau")
        end = await play_a_deal(page, language_of("de"))
        assert language_of("de").say("went out") in end
        assert "Solo gegen Normal · Mau-Mau" in end
        await type_command(page, "/leaderboard")
        board = await page.locator(MESSAGES).last.inner_text()
        assert ("Alex · 30" if "Du gewinnst" in end else "Noch niemand") in board
