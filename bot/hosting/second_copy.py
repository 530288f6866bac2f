"""Tells the host when another process seems to be running on the same token."""

import logging
import re

import aiohttp

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = re.compile(rb'"code":\s*40060\b')


def warn_of_second_copy(trace: aiohttp.TraceConfig) -> None:
    """Discord sends each interaction to both copies, and refuses the later answer with 40060.

    This looks at the responses themselves, because many callers ignore an answer that fails.
    """
    warned = False

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        nonlocal warned
        refused = end.response.status == 400
        if refused and _ALREADY_ANSWERED.search(await end.response.read()) and not warned:
            warned = True
            log.error(
                "Discord says that an interaction was answered already (40060). If that goes on, "
                "a second copy of the bot is running on this token; stop it, or press Reset Token"
            )

    trace.on_request_end.append(answered)
