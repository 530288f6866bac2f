"""Screenshots every screen from the demo, at desktop and phone width, into build/screenshots."""

import asyncio
import shutil
from pathlib import Path

from bot.demo import demo
from tests.support.browser import MESSAGES, browser, settled
from tests.support.club import Club, Player
from tests.support.deals import HEARTS, MISFITS, stack_a_win, win_solo
from tests.support.luck import FixedLuck

FOLDER = Path("build/screenshots")
WIDTHS = {"desktop": 1100, "phone": 390}
HEIGHT = 1100
IN_THE_README = ("hand", "board", "review")


class Camera:
    def __init__(self, running, page):
        self.running, self.page = running, page

    async def __call__(self, name, player, shown, *, form=None):
        """With `form`, it presses that button in the page and shoots the form that opens."""
        page = self.page
        # The page draws every message again each time, so it is shown only the one.
        messages = self.running.env.backend.messages[shown.stored.channel_id]
        everything = messages.copy()
        for message_id in everything.keys() - {shown.id}:
            del messages[message_id]
        await self.running.preview.refresh()
        if await page.input_value("#viewer-picker") != str(player.id):
            await page.select_option("#viewer-picker", str(player.id))
            await settled(page)
        await page.click("#refresh")
        target = page.locator(f'{MESSAGES}[data-message-id="{shown.id}"]')
        if form:
            await target.get_by_role("button", name=form).click()
            target = page.locator(".modal-dialog")
        for device, width in WIDTHS.items():
            await settled(page)
            await page.set_viewport_size({"width": width, "height": HEIGHT})
            await page.wait_for_function(
                "width => Math.abs(simcordPreview.presentation.viewport.width - width) < 300",
                arg=width,
            )
            await settled(page)
            await page.mouse.move(0, 0)
            await target.screenshot(path=FOLDER / f"{name}-{device}.png")
        if form:
            await target.get_by_role("button", name="Cancel").click()
            await settled(page)
        messages.clear()
        messages.update(everything)
        print(name, flush=True)


async def solo(shoot, alex, stack):
    await shoot("help", alex, await alex.slash("help"))
    await shoot("leaderboard-empty", alex, await alex.slash("leaderboard"))
    stack("3H QH 7C 8S 4D JD KS", "7D 9H 2C 5C 6S 10S AD", top="5D", stock="7H 9S 2S 3S")
    await alex.slash("solo", level="expert")
    await shoot("hand", alex, await alex.press("4♦"))
    await shoot("rules", alex, await alex.slash("rules"))
    await shoot("hand-refusal", alex, await alex.press("K♠"))
    await shoot("hand-suits", alex, await alex.press("8♠"))
    await alex.press("Back")
    await shoot("hand-drawn", alex, await alex.press("Draw"))
    await shoot("hint-question", alex, await alex.press("Hint"))
    await shoot("hint", alex, await alex.press("Take the hint"))
    await shoot("resume-or-resign", alex, await alex.slash("solo", level="master"))
    await shoot("leave", alex, await alex.press("Leave"))
    await alex.press("Stay")
    await shoot("solo-end", alex, await alex.play_out())
    await shoot("review", alex, await alex.press("Review"))
    await shoot("solo-won", alex, await win_solo(alex, stack, level="master"))
    await shoot("milestone", alex, alex.club.board)

    others = [f"{rank}{suit}" for suit in "SDC" for rank in "A2345679JQ"]
    stack(
        " ".join(others[:7]), "AH 2H 3H 4H 5H 6H 7H", top="KH", stock=" ".join([*others[7:], "KC"])
    )
    await alex.slash("solo", rules="choose")
    await alex.fill(draw="until")
    await alex.press("Draw")
    await shoot("hand-paged", alex, await alex.press("Next"))
    await alex.play("Leave", "Leave")


async def shared(shoot, club, alex, blair, casey, stack):
    stack("8C 2H 9D KS 4S", "2D QC 5H 6H JS", "AH 3D 7S 10C KD", "3C 4C 9H JH 6D", top="QH")
    specials = ["queens_skip", "twos_draw", "aces_reverse"]
    await club.table(alex, blair, casey, computers=["Master"], start=False, switches=specials)
    await shoot("lobby", alex, club.board)
    await shoot("form", alex, club.board, form="Rules")
    await shoot("hand-waiting", blair, blair.hand)
    await shoot("levels", alex, await alex.press("Add computer", club.board))
    await alex.press("Rules", club.board)
    await shoot("form-refused", alex, await alex.fill(target="abc"))
    await alex.press("Start", club.board)
    await alex.press("2♥")
    await shoot("hand-debt", blair, blair.hand)
    await blair.press("2♦")
    await casey.press("Draw")
    await alex.play("8♣", "Spades")
    await shoot("board", blair, club.board)
    await shoot("hand-out-of-turn", casey, casey.hand)
    await club.wait(101)
    await shoot("reminder", blair, club.reminders[0])
    await shoot("hand-left", casey, await casey.play("Leave", "Leave"))
    await shoot("end-question", alex, question := await alex.slash("end"))
    await alex.press("End the game", question)
    await shoot("board-closed", alex, club.board)

    stack_a_win(stack)
    await club.table(blair, casey, target="150")
    for deal in ("between-deals", "match-end"):
        for card in HEARTS.split():
            if casey.hand.my_turn:
                await casey.press("Draw")
            await blair.press(card)
        await shoot(f"board-{deal}", blair, club.board)
        await shoot(f"hand-{deal}", blair, blair.hand)
        stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
        await club.wait(31)


async def records(shoot, alex):
    await shoot("leaderboard", alex, await alex.slash("leaderboard"))
    await shoot("stats", alex, await alex.slash("stats"))
    await shoot("settings", alex, settings := await alex.slash("settings"))
    await shoot("new-season", alex, await alex.press("New season", settings))
    await shoot("forget-me", alex, await alex.slash("forget-me"))


async def main():
    shutil.rmtree(FOLDER, ignore_errors=True)
    stack = FixedLuck("screenshots").stack
    async with demo() as running, browser() as chromium:
        club = Club(running.env, running.channel)
        alex, blair, casey = (Player(club, member, club.channel) for member in running.members)
        page = await chromium.new_page(device_scale_factor=1.5)
        await page.goto(running.preview.url)
        await settled(page)
        shoot = Camera(running, page)
        await solo(shoot, alex, stack)
        await shared(shoot, club, alex, blair, casey, stack)
        await records(shoot, alex)


if __name__ == "__main__":
    asyncio.run(main())
    for name in IN_THE_README:
        shutil.copy(FOLDER / f"{name}-phone.png", f"docs/images/{name}.png")
