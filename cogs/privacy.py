"""/forget-me."""

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens import privacy
from bot.screens.game import questions
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.tables.forgetting import forget
from cogs.common.base import Cog
from cogs.common.router import on_press


class PrivacyCog(Cog):
    @app_commands.command(
        name="forget-me", description=phrase("Delete what the bot stores about you")
    )
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self.ask(reply, controls.AskToForget())

    @on_press
    async def ask(self, reply: Reply, control: controls.AskToForget) -> None:
        await reply.send(privacy.ask_to_forget(reply.lang, self.now()))

    @on_press
    async def confirm(self, reply: Reply, control: controls.ConfirmForget) -> None:
        self.require_fresh(control.asked_at)
        await forget(self.tournaments, reply.person)
        self.bot.word_readers.forget(reply.person.user_id)
        self.delivery.pictures.avatars.forget(reply.person.user_id)
        await reply.show(privacy.forgotten(reply.lang))

    @on_press
    async def cancel(self, reply: Reply, control: controls.Cancel) -> None:
        await reply.show(questions.cancelled(reply.lang))
