"""The real bot on a simulated Discord server, served to a browser on loopback."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.art import emojis
from bot.client import EightsBot
from bot.screens.kit.language import ENGLISH, Language, language_of
from bot.settings import Settings
from db import servers
from engine.table.lobby import TURN_SECONDS

# The first is a moderator.
MEMBERS = (
    *("Alex", "Blair", "Casey", "Drew", "Eden", "Finley"),
    *("Gray", "Harper", "Indigo", "Jules", "Kai", "Lane"),
)
_POLL_SECONDS = 0.5
_PACING_SECONDS = 1  # the most that a click can move the simulated clock, by waiting for the pacer

HOW_TO_START = "Type /solo, pick it from the list, and press the Send arrow at the right of the box"


class _DemoBot(EightsBot):
    """The page cannot enter a thread, and has no setting for its language."""

    can_open_threads = False

    def __init__(self, settings: Settings, lang: Language) -> None:
        super().__init__(settings)
        self._lang = lang

    def language_of(self, interaction: discord.Interaction) -> Language:
        return self._lang


@dataclass(frozen=True)
class Demo:
    settings: Settings
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    preview: simcord.Preview


@asynccontextmanager
async def demo(
    port: int | None = None, players: int = 3, lang: Language = ENGLISH, *, pictures: bool = True
) -> AsyncIterator[Demo]:
    with TemporaryDirectory(prefix="crazy-eights-") as folder:
        # Built without reading the environment, so that nothing of a real bot is touched.
        settings = Settings.model_construct(
            eights_database=Path(folder, "demo.db"), eights_shard_count=1, eights_pictures=pictures
        )
        bot = _DemoBot(settings, lang)
        async with simcord.run(bot) as env:
            try:
                env.backend.bot_user.name = "Crazy Eights"
                guild = env.create_guild("Card Room")
                channel = guild.create_text_channel("crazy-eights", topic=HOW_TO_START)
                powers = discord.Permissions(manage_guild=True, manage_messages=True)
                roles = [guild.create_role("Moderator", permissions=powers)]
                members = [
                    guild.add_member(
                        env.create_user(name), roles=roles if name == MEMBERS[0] else ()
                    )
                    for name in MEMBERS[:players]
                ]
                # One person is switching between all the seats.
                await bot.db.write(servers.change, guild.id, turn_seconds=TURN_SECONDS[-1])
                await env.settle()
                card_emojis = {
                    f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{name}.png", emojis.png(name))
                    for name, emoji in bot.delivery.faces.emojis.items()
                }
                locale = next(
                    n.value for n in discord.Locale if language_of(n.value).code == lang.code
                )
                async with env.preview(
                    channel,
                    viewers=members,
                    layout="channel",
                    assets=card_emojis,
                    port=port,
                    locale=locale,
                ) as preview:
                    yield Demo(settings, env, channel, members, preview)
            finally:
                await bot.close()


async def serve(
    port: int | None, players: int, lang: Language, ready: Callable[[str], None], *, pictures: bool
) -> None:
    async with demo(port, players, lang, pictures=pictures) as running:
        ready(running.preview.url)
        follower = asyncio.create_task(_follow_timers(running))
        try:
            await running.preview.wait_closed()
        finally:
            follower.cancel()


async def _follow_timers(running: Demo) -> None:
    """The page misses what a timer does until it is refreshed, and a refresh can lose a click.

    So it refreshes only when a message has changed while the simulated clock jumped, which that
    clock does only when a timer fires.
    """
    env = running.env
    time, messages = env.now(), _messages(running)
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        jumped = (env.now() - time).total_seconds() > _PACING_SECONDS
        with suppress(simcord.SetupError):  # a click is under way, so try again
            if jumped and _messages(running) != messages:
                await running.preview.refresh()
            time, messages = env.now(), _messages(running)


def _messages(running: Demo) -> str:
    stored = running.env.backend.messages[running.channel.id].values()
    return repr([(message.id, message.components) for message in stored])
