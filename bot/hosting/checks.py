"""`crazy-eights check`: whether `run` could start, and what Discord says about the token."""

import asyncio
from typing import NamedTuple

import discord
from aiohttp import web

from bot.client import invite_link, use_api_base
from bot.delivery.requests import request_trace
from bot.hosting import connection_errors, login, monitoring
from bot.settings import Settings
from db.file import files
from db.file.lock import sole_use


class Application(NamedTuple):
    bot_name: str
    is_public: bool
    invite_link: str
    privacy_policy_url: str | None
    has_contact: bool


def check(settings: Settings) -> bool:
    """Raises unless `run` could start, and returns whether there is a database already.

    It changes no data and connects nowhere.
    """
    settings.token()
    path = settings.eights_database
    files.check_writable(path)
    if path.exists():
        with sole_use(path):
            pass  # held no longer, so that a `run` which starts meanwhile is not turned away
    version = files.check_contents(path, thorough=True)
    files.check_not_lost(path)
    if settings.eights_metrics_port:
        asyncio.run(_try_metrics_port(settings))
    return version > 0


async def look_up_application(settings: Settings) -> Application:
    """Logs in with a bare client, which reads the bot's user and application and does no more."""
    token = settings.token()
    use_api_base(settings)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with connection_errors.explained(settings):
        client = discord.Client(intents=discord.Intents(guilds=True), http_trace=request_trace())
        async with client:
            application = await login.log_in(client, token)
    assert client.user
    return Application(
        client.user.name,
        application.bot_public,
        invite_link(application.id),
        application.privacy_policy_url,
        bool(application.description.strip()),
    )


async def _try_metrics_port(settings: Settings) -> None:
    async with monitoring.listening(web.Application(), settings):
        pass
