"""The figures that /metrics shows. No label may hold a name, an id or a card."""

import aiohttp
from prometheus_client import Counter, Gauge, Histogram

# Discord gives up on an interaction after 3 seconds, and the bot defers it after 1.5.
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)

INTERACTIONS = Counter(
    "eights_interactions", "Presses and commands that were handled.", ["kind", "outcome"]
)
INTERACTION_SECONDS = Histogram(
    "eights_interaction_seconds",
    "From taking up a press or a command until Discord has accepted the answer.",
    buckets=_SECONDS,
)
CHANNEL_WAIT = Gauge(
    "eights_channel_wait_seconds", "How long a redraw of a board would now wait for its turn."
)
OPEN_GAMES = Gauge("eights_open_games", "Games that have not ended, idle ones included.", ["kind"])
SERVERS = Gauge("eights_servers", "Servers that the bot is in.")
SHARDS = Gauge("eights_shards", "Shards, by whether they are connected.", ["state"])
DISCORD_ERRORS = Counter(
    "eights_discord_errors",
    "Requests that Discord refused, by HTTP status, or that it did not answer (none).",
    ["status"],
)
PICTURES = Counter(
    "eights_pictures", "Pictures that were sent, refused by Discord, or left_out.", ["outcome"]
)
PICTURE_RESTS = Counter("eights_picture_rests", "Times that all pictures were rested.")
LOOP_LAG = Histogram(
    "eights_loop_lag_seconds", "How late the event loop runs a timer.", buckets=_SECONDS
)
LAST_BACKUP = Gauge(
    "eights_last_backup_timestamp_seconds", "When the latest daily backup was made; 0 for never."
)


def count_discord_errors(trace: aiohttp.TraceConfig) -> None:
    """Counts each attempt, so also the ones that discord.py repeats without telling its caller."""

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status >= 400:
            DISCORD_ERRORS.labels(end.response.status).inc()

    async def unanswered(*_: object) -> None:
        DISCORD_ERRORS.labels("none").inc()

    trace.on_request_end.append(answered)
    trace.on_request_exception.append(unanswered)
