"""A fake Discord server that also opens threads, and counts the requests made for one member."""

from collections import Counter
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.fake_discord.limits import Limits, answer
from tests.fake_discord.server import FakeDiscord
from tools.bench.typical_server import thread


class _ObservedLimits(Limits):
    """Reports each request first, so those that then get a 429 are seen too."""

    def __init__(self, on_request: Callable[[web.Request], None]) -> None:
        super().__init__()
        self._on_request = on_request

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._on_request(request)
        return await super().middleware(request, handler)


class CountingDiscord(FakeDiscord):
    """A request is the member's if it uses one of their tokens, or a channel that only they use."""

    def __init__(self, guilds: int) -> None:
        super().__init__(guilds)
        self.limits = _ObservedLimits(self._count)
        self.member_id = self.snowflake()
        self.member_channels: set[int] = set()
        self.requests: Counter[str] = Counter()  # the member's, by what they are for
        self.uploads = 0  # those of them that carry a picture
        self.threads_opened = 0

    def _count(self, request: web.Request) -> None:
        match request.path.split("/")[1:]:
            case ["interactions", _, token, *_] if self._is_members(token):
                purpose = "answers"
            case ["webhooks", _, token, *_] if self._is_members(token):
                purpose = {"POST": "follow-ups", "PATCH": "edits"}.get(request.method, "deletions")
            case ["channels", channel, *_] if int(channel) in self.member_channels:
                purpose = "in their channels and threads"
            case _:
                return
        self.requests[purpose] += 1
        self.uploads += request.content_type.startswith("multipart")

    def _is_members(self, token: str) -> bool:
        return token in self._calls and self._calls[token].person.id == self.member_id

    async def _application(self, request: web.Request) -> web.Response:
        """The base class sends here whatever has no route of its own."""
        match request.method, request.path.split("/")[1:]:
            case "POST", ["channels", parent_id, "threads"]:
                thread_id = self.snowflake()
                self.member_channels.add(thread_id)  # nobody else asks for one
                self.threads_opened += 1
                return answer(thread(str(thread_id), self.guild_ids[0], parent_id))
        return await super()._application(request)
