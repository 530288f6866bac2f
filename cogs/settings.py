"""/settings. The permission is checked at every press, since a screen can outlive it."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens import controls
from bot.screens import settings as screens
from bot.tables.problems import Problem
from cogs.base import servers_only
from cogs.drafting import DraftingCog
from cogs.permissions import missing_for_anything
from cogs.router import on_press
from db import servers
from db.drafts import Draft, Purpose
from engine.table.refusal import Refused


class SettingsCog(DraftingCog):
    @app_commands.command(description="This server's defaults and leaderboard upkeep")
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self._show(reply, _managed_server(reply))

    @on_press
    async def back(self, reply: Reply, control: controls.Settings) -> None:
        await self._show(reply, _managed_server(reply))

    @on_press
    async def fill_form(self, reply: Reply, control: controls.ServerRules) -> None:
        start = await self.draft_or(reply, control.draft, await self._current(reply))
        if draft := await self.filled_form(reply, start, control.draft):
            await self._set_defaults(reply, draft)

    @on_press
    async def choose_set(self, reply: Reply, control: controls.ServerSet) -> None:
        if draft := await self.chosen_set(reply, await self._current(reply)):
            await self._set_defaults(reply, draft)

    @on_press
    async def use_custom_rules(self, reply: Reply, control: controls.UseServerRules) -> None:
        current, custom = await self._current(reply), await self.load_draft(reply, control.draft)
        await self._set_defaults(reply, replace(current, rules=custom.rules))

    async def _current(self, reply: Reply) -> Draft:
        server = await servers.load(self.db.lookups, _managed_server(reply))
        return Draft(Purpose.SERVER, server.rules, server.turn_seconds)

    async def _set_defaults(self, reply: Reply, draft: Draft) -> None:
        guild_id = _managed_server(reply)
        await servers.change(self.db, guild_id, rules=draft.rules, turn_seconds=draft.turn_seconds)
        await self._show(reply, guild_id)

    @on_press
    async def set_threads(self, reply: Reply, control: controls.SetThreads) -> None:
        guild_id = _managed_server(reply)
        await servers.change(self.db, guild_id, threads=control.on)
        await self._show(reply, guild_id)

    @on_press
    async def set_announcements(self, reply: Reply, control: controls.SetAnnouncements) -> None:
        guild_id = _managed_server(reply)
        await servers.change(self.db, guild_id, announcements=control.on)
        await self._show(reply, guild_id)

    @on_press
    async def ask_for_new_season(self, reply: Reply, control: controls.NewSeason) -> None:
        server = await servers.load(self.db.lookups, _managed_server(reply))
        await reply.show(screens.ask_for_new_season(reply.lang, server.season, self.now()))

    @on_press
    async def end_season(self, reply: Reply, control: controls.ConfirmSeason) -> None:
        guild_id = _managed_server(reply)
        self.require_fresh(control.asked_at)
        ended = await servers.end_season(self.db, guild_id, control.ending)
        await self._show(reply, guild_id, screens.season_news(reply.lang, ended))

    @on_press
    async def bar(self, reply: Reply, control: controls.Bar) -> None:
        guild_id = _managed_server(reply)
        user_id, name, is_bot = _picked(reply)
        if not is_bot:
            await servers.bar(self.db, guild_id, user_id, name)
        await self._show(reply, guild_id, screens.barred_news(reply.lang, name, is_bot))

    @on_press
    async def restore(self, reply: Reply, control: controls.Restore) -> None:
        guild_id = _managed_server(reply)
        user_id, name, _ = _picked(reply)
        was_barred = await servers.restore(self.db, guild_id, user_id)
        await self._show(reply, guild_id, screens.restored_news(reply.lang, name, was_barred))

    async def _show(self, reply: Reply, guild_id: int, news: str = "") -> None:
        server = await servers.load(self.db.lookups, guild_id)
        barred = await servers.barred(self.db.lookups, guild_id)
        missing = missing_for_anything(reply.interaction)
        await reply.show(screens.settings(reply.lang, server, barred, missing, reply.nonce, news))


def _managed_server(reply: Reply) -> int:
    """The server's id, provided that the person may manage it."""
    if not reply.interaction.permissions.manage_guild:
        raise Refused(Problem.NEEDS_MANAGE_SERVER)
    return reply.person.guild_id


def _picked(reply: Reply) -> tuple[int, str, bool]:
    """The id and display name of the user chosen in a menu, and whether it is a bot."""
    try:
        [user_id] = reply.data["values"]
        user = reply.data["resolved"]["users"][user_id]
    except (KeyError, ValueError):
        raise Refused(Problem.MALFORMED) from None
    nick = reply.data["resolved"].get("members", {}).get(user_id, {}).get("nick")
    return int(user_id), nick or user.get("global_name") or user["username"], bool(user.get("bot"))
