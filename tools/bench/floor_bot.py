"""The floor: a bare discord.py bot that answers every press with one prepared hand."""

import os

import discord

discord.http.Route.BASE = os.environ["EIGHTS_API_BASE"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
prepared = None


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    global prepared
    if prepared is None:
        prepared = discord.ui.LayoutView.from_message(interaction.message, timeout=None)
        prepared.stop()
    await interaction.response.edit_message(view=prepared)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
