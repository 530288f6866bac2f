"""`crazy-eights demo` in a real browser, as a newcomer would use it."""

import asyncio
import re
import signal

import pytest

from tests.fake_discord.process import PROGRAM

pytest.importorskip("playwright", reason="Playwright is not installed (the dev extra)")
from tests.support.browser import CHROMIUM, MESSAGES, browser, settled, type_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


async def next_button(hand):
    """What a plain player would press, who calls the last card in time."""
    suit = hand.get_by_role("button", name="Hearts")
    if await suit.count():
        return suit
    green = hand.locator("button.button-style-3")
    if not await green.count():
        return hand.get_by_role("button", name=re.compile("Draw|Pass"))
    holds_two = await hand.locator("button img").count() == 2
    if holds_two and "you have called" not in await hand.inner_text():
        return hand.get_by_role("button", name="Last card!")
    return green.first


async def play_a_deal(page):
    hand = page.locator(MESSAGES).first
    await hand.wait_for()
    await page.wait_for_function("() => document.querySelector('button img')?.naturalWidth > 0")
    for _ in range(300):
        text = await hand.inner_text()
        assert "You did not press" not in text
        if "Play again" in text:
            return text
        await (await next_button(hand)).click()
        await settled(page)
    raise AssertionError("the deal did not end")


async def test_a_whole_deal_of_mau_mau_and_the_leaderboard(tmp_path):
    (tmp_path / ".env").write_text("EIGHTS_DATABASE=real.db\nEIGHTS_SHARD_COUNT=nonsense\n")
    pipe = asyncio.subprocess.PIPE
    demo = await asyncio.create_subprocess_exec(
        PROGRAM, "demo", "--no-browser", stdout=pipe, stderr=pipe
    )
    try:
        greeting = await asyncio.wait_for(demo.stdout.readline(), 60)
        async with browser() as chromium:
            page = await chromium.new_page()
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())[0])
            await settled(page)
            await type_command(page, "/solo", rules="Mau-Mau")
            end = await play_a_deal(page)
            assert "Score" in end
            assert "Solo against Normal · Mau-Mau" in end

            await page.select_option("#viewer-picker", label="Blair")
            await settled(page)
            assert "Play again" not in await page.locator("#channel-timeline").inner_text()
            await type_command(page, "/leaderboard")
            board = await page.locator(MESSAGES).last.inner_text()
            assert ("Alex · 30" if "You win" in end else "Nobody yet") in board
    finally:
        demo.send_signal(signal.SIGINT)
        _, errors = await demo.communicate()
    assert (demo.returncode, errors) == (0, b"")
    assert not (tmp_path / "real.db").exists()
