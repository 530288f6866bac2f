"""Discord's rate limits as far as they are known, and faults to put in a request's way."""

import asyncio
import json
import re
import time
from collections import Counter, deque
from dataclasses import dataclass

from aiohttp import web

GLOBAL_A_SECOND = 50
# Requests, and the seconds of their window, for each channel, token or application.
BUCKETS = {"channels": (5, 5.0), "webhooks": (5, 2.0), "applications": (30, 1.0)}


def answer(body, status=200, headers=None):
    """discord.py reads JSON only under exactly this content type."""
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code):
    return answer({"message": "refused by the fake Discord server", "code": code}, status)


def too_many(seconds, is_global):
    body = {"message": "rate limited", "retry_after": seconds, "global": is_global}
    return answer(body, 429, {"Via": "1.1 fake"})


@dataclass
class Fault:
    """Meets the requests whose "METHOD /path" matches `pattern`, `times` times."""

    pattern: str
    times: float = float("inf")
    delay: float = 0
    held_until: asyncio.Event | None = None
    status: int | None = None  # a 429 lasts `retry_after`
    retry_after: float = 1
    is_global: bool = False
    hang: bool = False
    only_uploads: bool = False


class Limits:
    def __init__(self):
        self.faults = []
        self.refused = Counter()  # 429s by kind, without the injected ones
        self.busiest_second = 0  # of the requests that count toward the global limit
        self._recent = deque()
        self._windows = {}

    @web.middleware
    async def middleware(self, request, handler):
        if self.faults and (refusal := await self._fault(request)):
            return refusal
        now = time.monotonic()
        _, kind, *rest = request.path.split("/")
        if kind not in ("interactions", "webhooks", "ws", "avatars"):
            while self._recent and self._recent[0] <= now - 1:
                self._recent.popleft()
            if len(self._recent) >= GLOBAL_A_SECOND:
                self.refused["global"] += 1
                return too_many(self._recent[0] + 1 - now, True)
            self._recent.append(now)
            self.busiest_second = max(self.busiest_second, len(self._recent))
        if kind not in BUCKETS:
            return await handler(request)

        limit, seconds = BUCKETS[kind]
        key = (request.method, *rest[:2])
        ends, used = self._windows.get(key, (0, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        if used >= limit:
            self.refused[kind] += 1
            return too_many(ends - now, False)
        self._windows[key] = (ends, used + 1)
        response = await handler(request)
        response.headers["X-RateLimit-Bucket"] = f"{request.method} {kind}"
        response.headers["X-RateLimit-Limit"] = str(limit)
        response.headers["X-RateLimit-Remaining"] = str(limit - used - 1)
        response.headers["X-RateLimit-Reset-After"] = f"{ends - now + 0.001:.3f}"
        return response

    async def _fault(self, request):
        for fault in self.faults:
            is_upload = request.content_type.startswith("multipart")
            if fault.only_uploads and not is_upload:
                continue
            if fault.times > 0 and re.match(fault.pattern, f"{request.method} {request.path}"):
                fault.times -= 1
                await (request.post() if is_upload else request.read())
                await asyncio.sleep(fault.delay)
                if fault.held_until:
                    await fault.held_until.wait()
                # A hang lasts until the bot gives up.
                while fault.hang and request.transport:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                if fault.status == 429:
                    return too_many(fault.retry_after, fault.is_global)
                return error(fault.status or 504, 0) if fault.status or fault.hang else None
        return None
