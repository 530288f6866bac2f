"""/settings. The permission is checked at every press, since a screen can outlive it."""

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens import settings as screens
from bot.screens.ids import Action, encode
from bot.tables.refusal import Reason, Refused
from cogs.base import Cog, servers_only
from cogs.permissions import missing_for_anything
from cogs.router import Handler
from db import servers
from engine import Rules


def _for_managers(handler: Handler) -> Handler:
    async def checked(reply: Reply, *arguments: object) -> None:
        if not reply.interaction.permissions.manage_guild:
            raise Refused(Reason.NEEDS_MANAGE_SERVER)
        await handler(reply, *arguments)

    return checked


class SettingsCog(Cog):
    def presses(self) -> dict[Action, Handler]:
        handlers: dict[Action, Handler] = {
            Action.SETTINGS: self.show,
            Action.SERVER_FORM: self.form,
            Action.THREADS: self.set_threads,
            Action.ANNOUNCE: self.set_announcements,
            Action.ASK_SEASON: self.ask_for_new_season,
            Action.SEASON: self.end_season,
            Action.BAR: self.bar,
            Action.RESTORE: self.restore,
        }
        return {action: _for_managers(handler) for action, handler in handlers.items()}

    @app_commands.command(description="This server's defaults and leaderboard upkeep")
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await _for_managers(self.show)(reply)

    async def show(self, reply: Reply, news: str = "") -> None:
        guild_id = reply.person.guild_id
        server = await servers.load(self.db.lookups, guild_id)
        barred = await servers.barred(self.db.lookups, guild_id)
        missing = missing_for_anything(reply.interaction)
        await reply.show(screens.settings(server, barred, missing, news))

    async def form(self, reply: Reply, rules: Rules, clock: int) -> None:
        def id_for(rules: Rules, clock: int) -> str:
            return encode(Action.SERVER_FORM, rules, clock)

        if filled := await self.filled_form(reply, id_for, rules, clock):
            guild_id = reply.person.guild_id
            await servers.change(self.db, guild_id, rules=filled.rules, clock=filled.clock)
            await self.show(reply)

    async def set_threads(self, reply: Reply, on: int) -> None:
        await servers.change(self.db, reply.person.guild_id, threads=bool(on))
        await self.show(reply)

    async def set_announcements(self, reply: Reply, on: int) -> None:
        await servers.change(self.db, reply.person.guild_id, announcements=bool(on))
        await self.show(reply)

    async def ask_for_new_season(self, reply: Reply) -> None:
        server = await servers.load(self.db.lookups, reply.person.guild_id)
        await reply.show(screens.ask_for_new_season(server.season, self.stamp()))

    async def end_season(self, reply: Reply, season: int, asked_at: int) -> None:
        self.require_fresh(asked_at)
        ended = await servers.end_season(self.db, reply.person.guild_id, season)
        await self.show(reply, screens.season_news(ended))

    async def bar(self, reply: Reply) -> None:
        user_id, name, is_bot = _picked(reply)
        if not is_bot:
            await servers.bar(self.db, reply.person.guild_id, user_id, name)
        await self.show(reply, screens.barred_news(name, is_bot))

    async def restore(self, reply: Reply) -> None:
        user_id, name, _ = _picked(reply)
        was_barred = await servers.restore(self.db, reply.person.guild_id, user_id)
        await self.show(reply, screens.restored_news(name, was_barred))


def _picked(reply: Reply) -> tuple[int, str, bool]:
    """The id and display name of the user chosen in a menu, and whether it is a bot."""
    try:
        [user_id] = reply.data["values"]
        user = reply.data["resolved"]["users"][user_id]
    except (KeyError, ValueError):
        raise Refused(Reason.MALFORMED) from None
    nick = reply.data["resolved"].get("members", {}).get(user_id, {}).get("nick")
    return int(user_id), nick or user.get("global_name") or user["username"], bool(user.get("bot"))
