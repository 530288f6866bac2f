"""The fake Discord server: messages, interactions, and the REST routes that the bot uses."""

import asyncio
import json
import secrets
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from bot.art.emojis import PICTURED
from tests.fake_discord import payloads
from tests.fake_discord.gateway import Gateway
from tests.fake_discord.limits import Limits, answer, error
from tests.support.screen import Screen

ANSWER_SECONDS = 3
_FOLLOW_UPS_IN_A_GROUP_DM = 5  # for each interaction
_DISCORD_EPOCH = 1420070400


@dataclass(eq=False)
class Message:
    id: int
    channel_id: int
    owner: object  # the person who sees an ephemeral one
    components: list
    nonce: str | None = None
    drawn_at: float = 0
    content: str | None = None
    upload: bytes | None = None

    @property
    def screen(self):
        return Screen(self.components, self.content)


@dataclass(eq=False)
class Call:
    """An interaction."""

    id: int
    person: object
    pressed: Message | None
    token: str = field(default_factory=lambda: secrets.token_urlsafe(120))
    sent_at: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float | None = None  # until the answer; None if there was none in time
    response: int | None = None  # Discord's callback type
    original: Message | None = None
    follow_ups: list[int] = field(default_factory=list)  # their ids


class FakeDiscord:
    def __init__(self, guilds=1, shards=1):
        self.guild_ids = [(1000 + number) << 22 for number in range(guilds)]
        self.gateway = Gateway(self.guild_ids, shards)
        self.limits = Limits()
        self.token_seconds = 15 * 60
        self.channels = defaultdict(dict)  # the public messages of each, by id
        self.group_dms = {}  # by channel id, the id of the one person who has installed the app
        self.requests_to_group_dms = []  # all refused, since the bot is no member of one
        self.expired_requests = []  # those with a token that was too old
        self.errors = Counter()  # by Discord's code
        self.on_draw = lambda message: None
        self.emojis = []
        self.avatars = {}  # by user id, the bytes to serve, or None for a failure
        self.application = dict(payloads.APPLICATION)
        self.commands = []
        self.session_limit = {"total": 1000, "remaining": 1000, "reset_after": 0}
        self.answered_elsewhere = False  # as by a second copy of the bot, which is quicker
        self._calls = {}
        self._last_id = 0

    async def __aenter__(self):
        middlewares = [_quiet_if_cut_off, self._keep_out_of_group_dms, self.limits.middleware]
        app = web.Application(middlewares=middlewares)
        token, channel = "/webhooks/{app}/{token}", "/channels/{channel}/messages"
        app.add_routes(
            [
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch(token + "/messages/{message}", self._by_token),
                web.delete(token + "/messages/{message}", self._by_token),
                web.post(token, self._by_token),
                web.get("/channels/{channel}", self._channel),
                web.post(channel, self._post),
                web.patch(channel + "/{message}", self._by_channel),
                web.delete(channel + "/{message}", self._by_channel),
                web.get("/avatars/{user}/{file}", self._avatar),
                web.get("/ws", self.gateway.serve),
                web.route("*", "/{rest:.*}", self._application),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = f"ws{self.url.removeprefix('http')}/ws"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def calls(self):
        return list(self._calls.values())

    def keep_card_pictures(self):
        """As after a first start, which saves the bot from drawing and uploading them."""
        self.emojis = [{"id": str(n), "name": name} for n, name in enumerate(PICTURED, 1)]

    def latest_press_on(self, message):
        return [call for call in self.calls if call.pressed is message][-1]

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int((time.time() - _DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    async def interact(self, person, data, pressed=None):
        """Returns once it is answered, or Discord would have said that it failed."""
        installer_id = self.group_dms.get(person.channel_id)
        assert pressed or installer_id in (None, person.id), "a guest has no commands"
        call = Call(self.snowflake(), person, pressed)
        self._calls[call.token] = call
        event = payloads.interaction(call, data, installer_id)
        if person.id in self.avatars:
            event.get("member", event)["user"]["avatar"] = "abc"
        if await self.gateway.send(person.guild_id, "INTERACTION_CREATE", event):
            timer = asyncio.get_running_loop().call_later(ANSWER_SECONDS, call.answered.set)
            await call.answered.wait()
            timer.cancel()
        return call

    @web.middleware
    async def _keep_out_of_group_dms(self, request, handler):
        match request.path.split("/")[1:]:
            case ["channels", channel_id, *_] if int(channel_id) in self.group_dms:
                self.requests_to_group_dms.append(f"{request.method} {request.path}")
                return self._refuse(403, 50001)
        return await handler(request)

    def _refuse(self, status, code):
        self.errors[code] += 1
        return error(status, code)

    def _draw(self, message, body):
        message.components, message.drawn_at = body.get("components", []), time.monotonic()
        message.content = body.get("content")
        if "attachments" in body:
            message.upload = body.get("upload")
        self.on_draw(message)
        return payloads.message(message)

    def create(self, channel_id, person, body):
        owner = person if body.get("flags", 0) & payloads.EPHEMERAL else None
        message = Message(self.snowflake(), channel_id, owner, [], body.get("nonce"))
        (owner.messages if owner else self.channels[channel_id])[message.id] = message
        self._draw(message, body)
        return message

    async def _callback(self, request):
        body = await _body(request)
        call = self._calls.get(request.match_info["token"])
        if call and (call.response or self.answered_elsewhere):
            call.answered.set()
            return self._refuse(400, 40060)
        if call is None or time.monotonic() - call.sent_at > ANSWER_SECONDS:
            return self._refuse(404, 10062)
        call.response, call.seconds = body["type"], time.monotonic() - call.sent_at
        call.original = call.pressed
        if call.response in (4, 5):
            call.original = self.create(call.person.channel_id, call.person, body.get("data", {}))
        elif call.response == 7:
            self._draw(call.pressed, body["data"])
        call.answered.set()
        result = {"interaction": {"id": str(call.id)}}
        if call.response in (4, 7):
            result["interaction"]["response_message_id"] = str(call.original.id)
            result["resource"] = {"type": call.response, "message": payloads.message(call.original)}
        return answer(result)

    async def _by_token(self, request):
        call = self._calls.get(request.match_info["token"])
        if call is None or not call.response:
            return self._refuse(404, 10015)
        if time.monotonic() - call.sent_at > self.token_seconds:
            self.expired_requests.append(f"{request.method} {request.path}")
            return self._refuse(401, 50027)
        person = call.person
        if request.method == "POST":
            return self._follow_up(call, await _body(request))
        which = request.match_info["message"]
        message_id = call.original.id if which == "@original" else int(which)
        if message_id not in (call.original.id, *call.follow_ups):
            return self._refuse(404, 10008)
        home = (
            person.messages if message_id in person.messages else self.channels[person.channel_id]
        )
        return await self._change(request, home, message_id)

    def _follow_up(self, call, body):
        channel_id = call.person.channel_id
        if channel_id in self.group_dms and len(call.follow_ups) >= _FOLLOW_UPS_IN_A_GROUP_DM:
            return self._refuse(400, 40094)
        message = self.create(channel_id, call.person, body)
        call.follow_ups.append(message.id)
        return answer(payloads.message(message))

    async def _by_channel(self, request):
        home = self.channels[int(request.match_info["channel"])]
        return await self._change(request, home, int(request.match_info["message"]))

    async def _change(self, request, home, message_id):
        body = await _body(request) if request.method == "PATCH" else None
        if message_id not in home:
            return self._refuse(404, 10008)
        if body is None:
            del home[message_id]
            return web.Response(status=204)
        return answer(self._draw(home[message_id], body))

    async def _avatar(self, request):
        avatar = self.avatars[int(request.match_info["user"])]
        return web.Response(status=500) if avatar is None else web.Response(body=avatar)

    async def _channel(self, request):
        channel_id = request.match_info["channel"]
        last = max(self.channels[int(channel_id)], default=0)
        return answer({"id": channel_id, "type": 0, "last_message_id": str(last)})

    async def _post(self, request):
        channel_id, body = int(request.match_info["channel"]), await _body(request)
        for earlier in self.channels[channel_id].values():
            if body.get("enforce_nonce") and earlier.nonce == body["nonce"]:
                return answer(payloads.message(earlier))
        return answer(payloads.message(self.create(channel_id, None, body)))

    async def _application(self, request):
        if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
            return error(401, 0)
        match request.method, request.path.rsplit("/", 2)[1:]:
            case "GET", ["users", _]:
                return answer(payloads.BOT)
            case "GET", ["applications", "@me"]:
                return answer(self.application)
            case "GET", ["gateway", "bot"]:
                shards = self.gateway.shards
                return answer(
                    {
                        "url": self.gateway.url,
                        "shards": shards,
                        "session_start_limit": self.session_limit,
                    }
                )
            case "GET", [_, "commands"]:
                return answer(self.commands)
            case "PUT", [_, "commands"]:
                return self._replace_commands(await _body(request))
            case "GET", [_, "emojis"]:
                return answer({"items": self.emojis})
            case "POST", [_, "emojis"]:
                name = (await _body(request))["name"]
                self.emojis.append({"id": str(self.snowflake()), "name": name})
                return answer(self.emojis[-1])
        return error(404, 0)

    def _replace_commands(self, commands):
        had, has = (any(c["type"] == 4 for c in each) for each in (self.commands, commands))
        if had and not has:
            return self._refuse(400, 50240)  # an Entry Point command cannot be removed this way
        stored = {"application_id": str(payloads.APPLICATION_ID), "description": ""}
        self.commands = [stored | {"id": str(self.snowflake())} | command for command in commands]
        return answer(self.commands)


@web.middleware
async def _quiet_if_cut_off(request, handler):
    """A bot that is killed in mid-request would otherwise leave a traceback."""
    try:
        return await handler(request)
    except ConnectionResetError:
        return web.Response(status=499)


async def _body(request):
    if request.content_type.startswith("multipart"):
        form = await request.post()
        body = json.loads(form["payload_json"])
        # A message's own fields are inside those of an interaction's answer.
        body.get("data", body)["upload"] = form["files[0]"].file.read()
        return body
    return json.loads(await request.read())
