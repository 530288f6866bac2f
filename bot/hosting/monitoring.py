"""The HTTP server for /metrics and /healthz."""

import asyncio
import errno
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot import metrics
from bot.client import EightsBot
from bot.hosting.daily_backups import last_backup_time
from bot.settings import BadSettings, Settings, Unreachable
from db.play import counts
from engine.table.kinds import KINDS

_LAG_SAMPLE_SECONDS = 0.25


def pages(bot: EightsBot, database: Path) -> web.Application:
    """`bot` must have logged in, which opens its database."""
    show_metrics = make_aiohttp_handler()

    async def metrics_page(request: web.Request) -> web.StreamResponse:
        await _read_gauges(bot, database)
        return await show_metrics(request)

    async def health_page(_: web.Request) -> web.Response:
        if _shards_down(bot):
            return web.Response(status=503, text="A shard is not connected, or does not answer.\n")
        if not await bot.db.takes_writes():
            return web.Response(status=503, text="The database does not take writes.\n")
        return web.Response(text="OK\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics_page), web.get("/healthz", health_page)])
    return app


@asynccontextmanager
async def listening(app: web.Application, settings: Settings) -> AsyncIterator[None]:
    host, port = settings.eights_metrics_host, settings.eights_metrics_port
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, str(host), port).start()
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                raise BadSettings(
                    f"Port {port} cannot be opened ({os.strerror(error.errno)}); "
                    "set EIGHTS_METRICS_PORT to another."
                ) from None
            # An address can also be missing because its network is not up yet.
            raise Unreachable(
                f"{host} is not an address of this machine; check EIGHTS_METRICS_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()


async def measure_loop_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_SAMPLE_SECONDS
        await asyncio.sleep(_LAG_SAMPLE_SECONDS)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - due))


async def _read_gauges(bot: EightsBot, database: Path) -> None:
    open_games = await bot.db.report(counts.open_games)
    for kind in KINDS:
        metrics.OPEN_GAMES.labels(kind).set(open_games.get(kind, 0))
    metrics.SERVERS.set(len(bot.guilds))
    metrics.SHARDS.labels("ready").set((bot.shard_count or 1) - _shards_down(bot))
    metrics.SHARDS.labels("down").set(_shards_down(bot))
    metrics.CHANNEL_WAIT.set(bot.delivery.pacer.delay())
    metrics.LAST_BACKUP.set(await asyncio.to_thread(last_backup_time, database))


def _shards_down(bot: EightsBot) -> int:
    """Those that are cut off or silent. Until Discord has advised a number, there is one."""
    return sum(not bot.services.uptime.is_up(n) for n in bot.connections.carrying(None))
