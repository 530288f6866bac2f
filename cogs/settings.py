"""/settings. Every press is checked, since a screen can outlive the right to use it."""

from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.channels import Spot
from bot.delivery.reply import Reply
from bot.screens import settings as screens
from bot.screens import zones
from bot.screens.kit import controls, refusals
from bot.screens.kit.language import CODES, phrase
from bot.screens.kit.markup import channel_links
from bot.screens.panel import panel, set_up
from bot.screens.rules.clock import chosen_seconds
from bot.screens.rules.names import replaced
from bot.tables.problems import Problem
from cogs.common.base import servers_only
from cogs.common.grants import MANAGE_SERVER
from cogs.common.permissions import (
    missing_for_anything,
    missing_for_table,
    missing_in_chosen_channel,
    require_the_bot,
)
from cogs.common.router import id_of, on_press
from cogs.editor import CogWithEditor
from db import servers
from db.play.drafts import Draft, Purpose
from db.record import players
from engine.table.refusal import Reason, Refusal, Refused


class SettingsCog(CogWithEditor):
    @app_commands.command(description=phrase("This server's defaults and leaderboard upkeep"))
    @app_commands.rename(timezone=phrase("timezone"))
    @app_commands.describe(timezone=phrase("Type a city: days then turn at its midnight"))
    @servers_only
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction, timezone: str | None = None) -> None:
        async with self.answering(interaction) as reply:
            require_the_bot(reply)
            guild_id, news = reply.person.guild_id, ""
            if timezone is not None:
                zone = zones.named(reply.lang, timezone)
                if zone is None:
                    raise Refused(Problem.NO_SUCH_ZONE)
                await self._set_zone(guild_id, zone)
                news = screens.zone_news(reply.lang)
            message_id = await self._show(reply, guild_id, news)
            self.grants.note(message_id, MANAGE_SERVER, self.now())

    @settings.autocomplete("timezone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        found = zones.search(self.bot.language_of(interaction), typed, self.now())
        return [Choice(name=place.label, value=place.key) for place in found[: screens.MOST_FOUND]]

    @on_press
    async def back(self, reply: Reply, control: controls.Settings) -> None:
        await self._show(reply, self._managed_server(reply))

    @on_press
    async def open_rankings(self, reply: Reply, control: controls.RankingSettings) -> None:
        await self._show_rankings(reply, self._managed_server(reply))

    @on_press
    async def set_up_channel(self, reply: Reply, control: controls.SetUpChannel) -> None:
        guild_id, channel_id = self._managed_server(reply), reply.person.channel_id
        if missing := missing_for_table(reply.interaction, new_thread=False):
            raise Refused(
                Problem.CANNOT_POST_DAILY, channel=channel_links(channel_id), permissions=missing
            )
        await self._set_daily_channel(reply, channel_id)
        await reply.send(set_up(reply.lang, (await self.db.look_up(servers.load, guild_id)).zone))

    @on_press
    async def choose_set(self, reply: Reply, control: controls.ServerSet) -> None:
        guild_id = self._managed_server(reply)
        current = (await self.db.look_up(servers.load, guild_id)).rules
        if rules := await self.editor.chosen_set(reply, Draft(Purpose.SERVER, current)):
            await self.db.write(servers.change, guild_id, rules=rules)
            await self._show(reply, guild_id, replaced(reply.lang, current, rules))

    @on_press
    async def use_custom_rules(self, reply: Reply, control: controls.UseServerRules) -> None:
        guild_id = self._managed_server(reply)
        if draft := await self.editor.finish(reply, control.draft):
            await self.db.write(servers.change, guild_id, rules=draft.rules)
            await self.editor.keep(reply, draft.rules)
            await self._show(reply, guild_id)

    @on_press
    async def set_clock(self, reply: Reply, control: controls.ServerClock) -> None:
        guild_id = self._managed_server(reply)
        await self.db.write(servers.change, guild_id, turn_seconds=chosen_seconds(reply.values))
        await self._show(reply, guild_id)

    @on_press
    async def set_threads(self, reply: Reply, control: controls.SetThreads) -> None:
        guild_id = self._managed_server(reply)
        await self.db.write(servers.change, guild_id, threads=control.on)
        await self._show(reply, guild_id)

    @on_press
    async def set_announcements(self, reply: Reply, control: controls.SetAnnouncements) -> None:
        guild_id = self._managed_server(reply)
        await self.db.write(servers.change, guild_id, announcements=control.on)
        await self._show(reply, guild_id)

    @on_press
    async def set_language(self, reply: Reply, control: controls.SetLanguage) -> None:
        guild_id, code = self._managed_server(reply), "".join(reply.values)
        if code not in (*CODES, screens.AUTOMATIC):
            raise Refused(Problem.MALFORMED)
        await self.delivery.languages.choose(guild_id, code if code in CODES else None)
        await self._show(reply, guild_id)

    @on_press
    async def ask_for_new_season(self, reply: Reply, control: controls.NewSeason) -> None:
        server = await self.db.look_up(servers.load, self._managed_server(reply))
        await reply.show(screens.ask_for_new_season(reply.lang, server.season, self.now()))

    @on_press
    async def end_season(self, reply: Reply, control: controls.ConfirmSeason) -> None:
        guild_id = self._managed_server(reply)
        self.require_fresh(control.asked_at)
        ended = await self.db.write(servers.end_season, guild_id, control.ending)
        await self._show_rankings(reply, guild_id, screens.season_news(reply.lang, ended))

    @on_press
    async def bar(self, reply: Reply, control: controls.Bar) -> None:
        guild_id = self._managed_server(reply)
        user_id, name, is_bot = _picked(reply)
        if not is_bot:
            await self.db.write(players.bar, guild_id, user_id, name)
        await self._show_rankings(reply, guild_id, screens.barred_news(reply.lang, name, is_bot))

    @on_press
    async def restore(self, reply: Reply, control: controls.Restore) -> None:
        guild_id = self._managed_server(reply)
        user_id, name, _ = _picked(reply)
        was_barred = await self.db.write(players.restore, guild_id, user_id)
        await self._show_rankings(
            reply, guild_id, screens.restored_news(reply.lang, name, was_barred)
        )

    @on_press
    async def find_player(self, reply: Reply, control: controls.FindPlayer) -> None:
        guild_id = self._managed_server(reply)
        if reply.typed is None:
            await reply.ask(screens.search_form(reply.lang))
            return
        typed = reply.typed.removeprefix("@")
        found = await self.db.report(players.search, guild_id, typed, screens.MOST_FOUND)
        await reply.show(screens.found_players(reply.lang, typed, found))

    @on_press
    async def pick_found(self, reply: Reply, control: controls.PickFound) -> None:
        guild_id = self._managed_server(reply)
        user_id, _, to_bar = "".join(reply.values).partition(":")
        player = await self.db.look_up(players.load, guild_id, id_of(user_id))
        if player is None:
            raise Refused(Reason.OUT_OF_DATE)
        if to_bar == "1":
            await self.db.write(players.bar, guild_id, player.user_id, player.name)
            news = screens.barred_news(reply.lang, player.name, is_bot=False)
        else:
            was_barred = await self.db.write(players.restore, guild_id, player.user_id)
            news = screens.restored_news(reply.lang, player.name, was_barred)
        await self._show_rankings(reply, guild_id, news)

    @on_press
    async def set_daily_channel(
        self, reply: Reply, control: controls.SetDailyChannel | controls.StopDailyPost
    ) -> None:
        guild_id = self._managed_server(reply)
        channel_id = id_of(reply.values[0]) if reply.values else None
        if channel_id and (missing := missing_in_chosen_channel(reply, channel_id)):
            details = {"channel": channel_links(channel_id), "permissions": missing}
            why = refusals.sentence(reply.lang, Refusal(Problem.CANNOT_POST_DAILY, details))
            await self._show(reply, guild_id, refusal=why)  # which also clears the menu
            return
        await self._set_daily_channel(reply, channel_id)
        await self._show(reply, guild_id)

    @on_press
    async def post_panel(self, reply: Reply, control: controls.PostPanel) -> None:
        guild_id, channel_id = self._managed_server(reply), id_of("".join(reply.values))
        if missing := missing_in_chosen_channel(reply, channel_id):
            await self._show(reply, guild_id)  # which clears the menu
            raise Refused(
                Problem.CANNOT_POST_THERE, channel=channel_links(channel_id), permissions=missing
            )
        channel = self.delivery.channel(
            Spot(guild_id, channel_id, reply.person.language), "settings"
        )
        await channel.wait_for_rate_limit()
        await channel.send(panel(channel.lang), f"panel {reply.interaction.id}")
        await self._show(reply, guild_id, screens.panel_news(reply.lang, channel_id))

    async def _set_daily_channel(self, reply: Reply, channel_id: int | None) -> None:
        guild_id, language = reply.person.guild_id, reply.person.language
        today = await self.today(guild_id)
        await self.db.write(servers.set_daily_channel, guild_id, channel_id, language, today)
        self.bot.daily_posts.start()

    async def _set_zone(self, guild_id: int, zone: ZoneInfo) -> None:
        await self.db.write(servers.set_zone, guild_id, zone, self.now())
        calendar = await self.db.look_up(servers.calendar, guild_id)
        for loaded in self.tables.in_memory():
            if loaded.guild_id == guild_id:
                await loaded.follow(calendar)
        self.bot.daily_posts.start()

    def _managed_server(self, reply: Reply) -> int:
        """The server's id, provided that the person may change its settings."""
        require_the_bot(reply)
        if not self.grants.allows(reply, MANAGE_SERVER, self.now()):
            raise Refused(Problem.NEEDS_MANAGE_SERVER)
        return reply.person.guild_id

    async def _show_rankings(self, reply: Reply, guild_id: int, news: str = "") -> None:
        season = (await self.db.look_up(servers.load, guild_id)).season
        barred = await self.db.look_up(players.barred, guild_id)
        await reply.show(screens.rankings(reply.lang, season, barred, reply.nonce, news))

    async def _show(self, reply: Reply, guild_id: int, news: str = "", refusal: str = "") -> int:
        """Returns the message's id."""
        server = await self.db.look_up(servers.load, guild_id)
        missing = missing_for_anything(reply.interaction)
        now = self.now()
        today = server.calendar.day_of(now)
        is_paused = await self.db.look_up(servers.is_daily_post_paused, guild_id, today)
        screen = screens.settings(
            reply.lang, server, now, is_paused, missing, reply.nonce, news, refusal
        )
        return (await reply.show(screen)).message_id


def _picked(reply: Reply) -> tuple[int, str, bool]:
    """The id and display name of the user chosen in a menu, and whether it is a bot."""
    try:
        [user_id] = reply.data["values"]
        user = reply.data["resolved"]["users"][user_id]
    except (KeyError, ValueError):
        raise Refused(Problem.MALFORMED) from None
    nick = reply.data["resolved"].get("members", {}).get(user_id, {}).get("nick")
    return int(user_id), nick or user.get("global_name") or user["username"], bool(user.get("bot"))
