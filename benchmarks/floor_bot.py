"""The baseline: a discord.py bot that only answers each press with a 13-button edit."""

import os

import discord
from discord.http import Route

Route.BASE = os.environ["DISCORD_API_URL"]
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction):
    view = discord.ui.View(timeout=None)
    for number in range(13):
        view.add_item(discord.ui.Button(label=str(number), custom_id=str(number)))
    view.stop()
    await interaction.response.edit_message(view=view)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
