"""Being told about tables, and the bot's hello in a new server."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.delivery.channels import Spot
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.screens import panel
from bot.screens.kit import controls
from bot.screens.kit.language import language_of
from cogs.common.base import Cog
from cogs.common.opening import subscribed_channels
from cogs.common.permissions import require_the_bot
from cogs.common.router import on_press
from db.play import invitations


class PanelCog(Cog):
    @on_press
    async def subscribe(self, reply: Reply, control: controls.Subscribe) -> None:
        require_the_bot(reply)
        if control.on:
            await self.db.write(invitations.subscribe, reply.person, self.now())
        else:
            here = subscribed_channels(reply)
            await self.db.write(invitations.unsubscribe, reply.person.user_id, here)
        await reply.show(panel.subscribed(reply.lang, on=control.on))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        system = guild.system_channel
        if system is None or not system.permissions_for(guild.me).send_messages:
            return
        place = Spot(guild.id, system.id, language_of(guild.preferred_locale.value).code)
        channel = self.delivery.channel(place, f"server {guild.id}")
        await channel.wait_for_rate_limit()
        with suppress(*FAILURES):
            await channel.send(panel.hello(channel.lang, self.bot.command_sync.ids), "hello")
