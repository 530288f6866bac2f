"""Screenshots every screen of the demo at phone width, dark and light, into build/screenshots.

`python -m tools.screenshots de` does so in German, and leaves the README's pictures alone. Names
after the language, such as `lobby 'hand*'`, choose the screens.
"""

import asyncio
import shutil
import sys
from contextlib import asynccontextmanager
from fnmatch import fnmatch
from pathlib import Path

from pytest import MonkeyPatch

from bot.demo import demo
from bot.screens.kit.language import ENGLISH, language_of
from tests.support import quick_simcord
from tests.support.browser import MESSAGES, browser, settled
from tests.support.club import Club, Player
from tests.support.luck import FixedLuck
from tests.support.tour import tour
from tests.support.translated import remember_english

FOLDER = Path("build/screenshots")
PHONE = {"width": 390, "height": 1800}
# SimCord's page has only a dark theme, so the light one is an approximation of Discord's.
THEMES = {
    "dark": "",
    "light": """color: #2e3338; --discord-bg: #fff; --discord-text: #2e3338;
        --discord-muted: #5c5e66; --discord-subtle: #4e5058; --component-surface: #f6f6f7;
        --component-border: #dcdde1; --discord-border: #dcdde1; --button-alt: #6d6f78;
        --code-surface: #e8e9ec; --input-surface: #ebedef;
        --modal-surface: #fff; --entity-text: #2e3338""",
}
IN_THE_README = ("hand", "board", "review")


class Camera:
    def __init__(self, running, page, lang, names):
        self.running, self.page, self.lang, self.names = running, page, lang, names

    @asynccontextmanager
    async def showing(self, player, shown):
        """The page draws every message again each time, so it is given only the one."""
        page, messages = self.page, self.running.env.backend.messages[shown.stored.channel_id]
        everything = messages.copy()
        for message_id in everything.keys() - {shown.id}:
            del messages[message_id]
        await self.running.preview.refresh()
        if await page.input_value("#viewer-picker") != str(player.id):
            await page.select_option("#viewer-picker", str(player.id))
            await settled(page)
        await page.click("#refresh")
        target = page.locator(f'{MESSAGES}[data-message-id="{shown.id}"]')
        await target.wait_for()
        await settled(page)
        yield target
        messages.clear()
        messages.update(everything)

    async def __call__(self, name, player, shown, *, form=None):
        """With `form`, it presses that button in the page and shoots the form that opens."""
        if self.names and not any(fnmatch(name, pattern) for pattern in self.names):
            return
        async with self.showing(player, shown) as target:
            await self._shoot(name, target, form)
        print(name, flush=True)

    async def _shoot(self, name, target, form):
        page = self.page
        if form:
            await target.get_by_role("button", name=self.lang.say(form)).click()
            target = page.locator(".modal-dialog")
            await settled(page)
        await page.mouse.move(0, 0)
        for theme, colours in THEMES.items():
            await page.evaluate("css => document.documentElement.style.cssText = css", colours)
            await target.screenshot(path=FOLDER / f"{name}-{theme}.png")
        if form:
            await target.get_by_role("button", name="Cancel").click()
            await settled(page)


@asynccontextmanager
async def studio(lang=ENGLISH, names=(), *, players=3, pictures=True):
    """Yields a camera on the demo, its club, its players, and a way to stack the deck."""
    remember_english()
    quick_simcord.speed_up(MonkeyPatch().setattr)  # or its clock would jump during a shot
    stack = FixedLuck("screenshots").stack
    async with demo(None, players, lang, pictures=pictures) as running, browser() as chromium:
        club = Club(running.env, running.channel, running.settings)
        running.env.settle_timeout = 60  # the stand-ins of twelve tables play at once
        page = await chromium.new_page(viewport=PHONE, device_scale_factor=1.5)
        await page.goto(running.preview.url)
        await settled(page)
        people = [Player(club, member, club.channel) for member in running.members]
        yield Camera(running, page, lang, names), club, people, stack


async def main(lang, names):
    shutil.rmtree(FOLDER, ignore_errors=True)
    async with studio(lang, names) as (camera, club, people, stack):
        await tour(camera, club, *people, stack)


if __name__ == "__main__":
    language = language_of(sys.argv[1]) if sys.argv[1:] else ENGLISH
    asyncio.run(main(language, sys.argv[2:]))
    for name in IN_THE_README if language is ENGLISH and not sys.argv[2:] else ():
        shutil.copy(FOLDER / f"{name}-dark.png", f"docs/images/{name}.png")
