"""The demo's page in the system's Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
MESSAGES = "#channel-message-list [data-message-id]"


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


async def settled(page):
    await page.wait_for_function("() => window.simcordPreview?.ready")


async def type_command(page, command, **choices):
    """`choices` are the command's options, each with the label to pick from its list."""
    box = page.locator("#channel-composer-input")
    await box.press_sequentially(command)
    await page.get_by_role("option", name=command).first.click()
    for option, label in choices.items():
        await page.locator(".command-ghost").click()  # "+3 options", which opens their list
        await page.get_by_role("option", name=option).click()
        await page.get_by_role("option", name=label).click()
    await page.locator("#send-message").click()
    await settled(page)
