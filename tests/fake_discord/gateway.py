"""The gateway: hello, identify, resume, heartbeats, and events to the shard that owns a server."""

import json
from collections import Counter

from aiohttp import WSMsgType, web

from tests.fake_discord import payloads


class Gateway:
    def __init__(self, guild_ids, shards):
        self.guild_ids = guild_ids
        self.shards = shards
        self.url = None
        self.sockets = {}
        self.shut_out = set()  # shards whose identify or resume is left unanswered for now
        self.sessions = Counter()
        self.connections = 0  # so far
        self.says_hello = True
        self.is_silent = False  # the connections stay open, but nothing gets through
        self._held = {}
        self._sequence = 0

    def shard_of(self, guild_id):
        """What happens outside servers goes to the first."""
        return ((guild_id or 0) >> 22) % self.shards

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self.connections += 1
        if self.says_hello:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = json.loads(frame.data)
            if self.is_silent:
                continue
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 8:
                asked = {key: packet["d"][key] for key in ("guild_id", "nonce")}
                chunk = asked | {"members": [], "chunk_index": 0, "chunk_count": 1}
                await self._dispatch(socket, "GUILD_MEMBERS_CHUNK", chunk)
            elif packet["op"] in (2, 6):
                details = packet["d"]
                shard = details["shard"][0] if packet["op"] == 2 else int(details["session_id"])
                self._held[shard] = (socket, packet["op"] == 6)
                if shard not in self.shut_out:
                    await self.admit(shard)
        self.sockets = {
            shard: other for shard, other in self.sockets.items() if other is not socket
        }
        return socket

    def is_waiting(self, shard):
        return shard in self._held

    async def admit(self, shard):
        self.shut_out.discard(shard)
        socket, resuming = self._held.pop(shard)
        if resuming:
            await self._dispatch(socket, "RESUMED", {})
        else:
            own = [guild_id for guild_id in self.guild_ids if self.shard_of(guild_id) == shard]
            ready = {
                "user": payloads.BOT,
                "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in own],
                "session_id": str(shard),
                "resume_gateway_url": self.url,
                "shard": [shard, self.shards],
            }
            await self._dispatch(socket, "READY", ready)
            for guild_id in own:
                await self._dispatch(socket, "GUILD_CREATE", payloads.guild(guild_id))
            self.sessions[shard] += 1
        self.sockets[shard] = socket

    async def drop(self, shard, *, lose_session=False):
        socket = self.sockets.pop(shard)
        if lose_session:
            await socket.send_json({"op": 9, "d": False})
        else:
            await socket.close(code=4000)

    async def send(self, guild_id, event, data):
        """False if that server's shard is not connected."""
        socket = None if self.is_silent else self.sockets.get(self.shard_of(guild_id))
        try:
            return socket is not None and await self._dispatch(socket, event, data)
        except ConnectionError:
            return False

    async def _dispatch(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})
        return True
