"""Changes to players' interactions and to Discord's answers that SimCord has no option for."""

from contextlib import contextmanager
from unittest import mock

import discord


class Clients:
    def __init__(self, patch):
        self._changes = {}  # by user id, functions that edit a payload
        parse = discord.Interaction._from_data

        def changed(interaction, data):
            data, user = dict(data), data.get("user") or data["member"]["user"]
            for change in self._changes.get(int(user["id"]), ()):
                change(data)
            parse(interaction, data)

        patch(discord.Interaction, "_from_data", changed)

    def set(self, player, **fields):
        self._add(player, lambda data: data.update(fields))

    def may_only(self, player, **permissions):
        own = {"permissions": str(discord.Permissions(**permissions).value)}
        self._add(player, lambda data: data.update(member=data["member"] | own))

    def in_a_server_without_the_bot(self, player, installed_by):
        """`installed_by` is "0" for the server, without the bot scope, or "1" for the person."""
        self.set(player, guild_id="4242", authorizing_integration_owners={installed_by: "4242"})

    def in_a_group_dm(self, player, installer):
        def change(data):
            del data["guild_id"]
            data["user"] = data.pop("member")["user"] | {"global_name": player.name}
            data["channel"] = {"id": data["channel_id"], "type": 3, "name": "Friends"}
            data["context"], data["authorizing_integration_owners"] = 2, {"1": str(installer.id)}

        self._add(player, change)

    def as_usual(self, player):
        self._changes.pop(player.id, None)

    def _add(self, player, change):
        self._changes.setdefault(player.id, []).append(change)


def change_posted_text(patch):
    """Discord does not promise to keep a message's text. This one adds to it, as for an emoji."""
    send = discord.abc.Messageable.send

    async def changed(channel, **fields):
        message = await send(channel, **fields)
        message.content += ":smile:"
        return message

    patch(discord.abc.Messageable, "send", changed)


@contextmanager
def follow_ups_made_private():
    """As without the Use External Apps permission, or under slowmode."""
    send = discord.Webhook.send

    async def in_private(webhook, **fields):
        return await send(webhook, **fields | {"ephemeral": True})

    with mock.patch.object(discord.Webhook, "send", in_private):
        yield
