"""/forget-me."""

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens import privacy
from bot.screens.game import questions
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from cogs.common.base import Cog
from cogs.common.router import on_press
from db import purge
from db.play import find, tournaments
from engine.table.actions import Forget
from engine.tournament import step


class PrivacyCog(Cog):
    @app_commands.command(
        name="forget-me", description=phrase("Delete what the bot stores about you")
    )
    async def forget_me(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await reply.send(privacy.ask_to_forget(reply.lang, self.now()))

    @on_press
    async def forget(self, reply: Reply, control: controls.ConfirmForget) -> None:
        self.require_fresh(control.asked_at)
        person = reply.person
        for game_id in await self.db.look_up(find.open_games_of, person.user_id):
            await self.tables.act(await self.tables.get(game_id), Forget(person))
        self.tables.forget_in_closed(person.user_id)
        for tournament_id in await self.db.look_up(tournaments.mentioning, person.user_id):
            await self.tournaments.act(
                await self.tournaments.get(tournament_id), step.Forget(person)
            )
        await purge.forget(self.db, person.user_id)
        await reply.show(privacy.forgotten(reply.lang))

    @on_press
    async def cancel(self, reply: Reply, control: controls.Cancel) -> None:
        await reply.show(questions.cancelled(reply.lang))
