"""Logging in, and what must hold before a shard may connect."""

import asyncio
import logging
import math

import discord

from bot.delivery.requests import request_timeout
from bot.settings import BadSettings

log = logging.getLogger(__name__)

# Of the sessions that Discord allows in a day, usually 1,000.
_FEW_SESSIONS = 200
_SESSIONS_FOR_RECONNECTING = 20

_SHARD_CONNECT_SECONDS = 30  # discord.py would wait three minutes in silence for a shard's hello


async def log_in(client: discord.Client, token: str) -> discord.AppInfo:
    """Also names the settings of the Developer Portal that are in the bot's way."""
    async with request_timeout():
        await client.login(token)
    application = client.application
    assert application
    if application.interactions_endpoint_url:
        raise BadSettings(
            "Discord sends every command to the application's Interactions Endpoint URL, and none "
            "to this bot; clear that field under General Information in the Developer Portal."
        )
    if application.bot_require_code_grant:
        log.warning(
            "The invite link does not work while Requires OAuth2 Code Grant is on; "
            "turn it off under Bot in the Developer Portal"
        )
    return application


async def prepare_shards(client: discord.AutoShardedClient) -> None:
    """Waits if the day's sessions are running out, since using them up resets the token.

    A start takes one for each shard, so a bot that keeps crashing and being restarted would get
    there. The last starts are spread over the time until Discord renews the allowance.
    """
    async with request_timeout():
        advised, _, sessions = await client.http.get_bot_gateway()
    client.shard_count = client.shard_count or advised
    client.shard_connect_timeout = _SHARD_CONNECT_SECONDS
    left = sessions["remaining"] - client.shard_count
    if left < _FEW_SESSIONS:
        more_starts = max(0, left - _SESSIONS_FOR_RECONNECTING) // client.shard_count
        seconds = sessions["reset_after"] / 1000 / (more_starts + 1)
        log.warning(
            "Discord allows only %d more connections today, and resets the token after that. "
            "Waiting %d min before connecting; if the bot keeps restarting, the log above says why",
            sessions["remaining"],
            math.ceil(seconds / 60),
        )
        await asyncio.sleep(seconds)
