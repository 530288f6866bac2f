"""`crazy-eights demo` in a real browser, as a newcomer would use it."""

import asyncio
import re
import signal

import pytest

from tests.fake_discord.process import PROGRAM

pytest.importorskip("playwright", reason="Playwright is not installed (the dev extra)")
from tests.support.browser import CHROMIUM, MESSAGES, browser, settled, type_command

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


async def play_a_deal(page):
    hand = page.locator(MESSAGES).first
    await hand.wait_for()
    await page.wait_for_function("() => document.querySelector('button img')?.naturalWidth > 0")
    for _ in range(300):
        if await hand.get_by_role("button", name="Play again").count():
            return await hand.inner_text()
        suits = hand.get_by_role("button", name=re.compile("Hearts"))
        green = hand.locator("button.button-style-3")
        other = hand.get_by_role("button", name=re.compile("Draw|Pass"))
        await (
            suits if await suits.count() else green if await green.count() else other
        ).first.click()
        await settled(page)
    raise AssertionError("the deal did not end")


async def test_a_whole_deal_and_the_leaderboard(tmp_path):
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
            await type_command(page, "/solo")
            end = await play_a_deal(page)
            assert "Score" in end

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
