"""The Discord client, and the parts of the program that it owns."""

import logging
import time

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.connections import Connections
from bot.delivery.daily_posts import DailyPosts
from bot.delivery.delivery import Delivery
from bot.delivery.languages import PublicLanguages
from bot.delivery.requests import NO_PINGS, request_trace
from bot.hidden_channels import accept_hidden_channels
from bot.screens.kit.language import Language, language_of
from bot.settings import Settings
from bot.slash_commands import CommandSync
from bot.tables.loaded import Services
from bot.tables.luck import system_luck
from bot.tables.moved_deadlines import MovedDeadlines
from bot.tables.tables import Tables
from bot.tables.tournaments import Tournaments
from bot.tables.upkeep import Upkeep
from bot.tables.uptime import Uptime
from bot.word_readers import WordReaders
from db import preferences
from db import uptime as stamps
from db.calendar import SHORTEST_DAY_SECONDS
from db.database import Database
from db.play import restored
from db.record import streaks
from engine.table.clock import Instant

log = logging.getLogger(__name__)

_COGS = "cogs"
NEED_THE_BOT = ("tournament", "settings")  # the commands that do, as a member
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)


def now() -> Instant:
    return Instant(discord.utils.utcnow().timestamp(), time.monotonic())


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def use_api_base(settings: Settings) -> None:
    """discord.py has one address of the REST API for the whole process."""
    if settings.eights_api_base:
        Route.BASE = str(settings.eights_api_base).rstrip("/")


class EightsBot(commands.AutoShardedBot):
    can_open_threads = True

    # These exist from `setup_hook` on.
    db: Database
    services: Services
    tables: Tables
    moved_deadlines: MovedDeadlines
    tournaments: Tournaments
    delivery: Delivery
    upkeep: Upkeep
    daily_posts: DailyPosts
    command_sync: CommandSync
    word_readers: WordReaders

    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self.trace = request_trace()  # of every request; more can be added until the login
        super().__init__(
            command_prefix=commands.when_mentioned,  # never used: the bot is sent no chat
            help_command=None,
            intents=discord.Intents(guilds=True),
            shard_count=settings.eights_shard_count,
            allowed_mentions=NO_PINGS,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
            http_trace=self.trace,
        )
        accept_hidden_channels(self)
        self.connections = Connections(self)
        self._settings = settings
        self._running = False

    def language_of(self, interaction: discord.Interaction) -> Language:
        return language_of(interaction.locale.value)

    async def login(self, token: str) -> None:
        use_api_base(self._settings)
        await super().login(token)

    async def setup_hook(self) -> None:
        if self._settings.eights_api_base:
            # With a set shard count, or after a lost session, discord.py uses this address.
            _, gateway, _ = await self.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)

        self.db = await Database.open(self._settings.eights_database)
        stamp = await self.db.look_up(stamps.load)
        if stamp.playable_at and now().wall - stamp.playable_at >= SHORTEST_DAY_SECONDS:
            await self.db.write(streaks.excuse_outage, stamp.playable_at, now().wall)
        if stamp.outage_ended_at == stamps.RESTORED:
            await self.db.write(restored.revive_slow_games)
        uptime = Uptime(self.db, now, self.connections, await self.db.look_up(stamps.load))
        self.services = Services(self.db, now, system_luck(), uptime)
        self.delivery = Delivery(
            self, PublicLanguages(self.db), pictures=self._settings.eights_pictures
        )
        self.tables = Tables(self.services, self.delivery)
        self.moved_deadlines = MovedDeadlines(self.tables)
        self.tournaments = Tournaments(self.tables, self.delivery)
        self.upkeep = Upkeep(self.tournaments, self.connections.is_member)
        self.daily_posts = DailyPosts(self.services, self.delivery)
        self.command_sync = CommandSync(self.tree, self.db)
        self.word_readers = WordReaders(self.db)
        self._running = True

        await self.delivery.languages.load()
        await self.word_readers.load()
        self.services.auto_players.update(await self.db.look_up(preferences.auto_players))
        await self.load_extension(_COGS)
        if self.application and self.application.user_integration_config is not None:
            self._allow_user_installs()
        self.command_sync.start()
        self.delivery.emojis.upload_missing()
        assert self.application_id
        log.info(
            "Started with the database %s. Invite the bot: %s",
            self._settings.eights_database,
            invite_link(self.application_id),
        )

    def _allow_user_installs(self) -> None:
        """Every command that can do without the bot then works wherever its user goes.

        Discord refuses such commands from an application that does not allow user installs.
        """
        for command in self.tree.get_commands():
            if command.name not in NEED_THE_BOT:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True,
                    dm_channel=command.allowed_contexts is None,  # the DM with the bot itself
                    private_channel=command.default_permissions is None,
                )

    async def close(self) -> None:
        if self._running:
            self._running = False
            if _COGS in self.extensions:
                await self.unload_extension(_COGS)  # lets the presses under way finish
            await self.command_sync.close()
            await self.upkeep.close()
            await self.moved_deadlines.close()
            await self.daily_posts.close()
            await self.services.tasks.close()
            await self.services.uptime.close()
            await self.tournaments.close()
            await self.tables.close()
            await self.delivery.close()
            await self.services.uptime.save_stamp()
            await self.db.close()
        await super().close()


def create_bot(settings: Settings) -> EightsBot:
    """The whole bot, not yet connected. It opens its database when it logs in."""
    return EightsBot(settings)
