"""What the bot must be allowed to do in a channel before it posts there."""

import discord

from bot.delivery.reply import Reply
from bot.delivery.requests import request_timeout
from bot.tables.problems import Problem
from engine.table.refusal import Refused


def require_the_bot(reply: Reply) -> None:
    """A server can install the commands without the bot."""
    if not reply.person.has_bot:
        raise Refused(Problem.NEEDS_THE_BOT)


async def require_can_post(reply: Reply, *, new_thread: bool) -> None:
    """A command also works in a private thread that the bot is not in, and so cannot post in."""
    interaction = reply.interaction
    require_may_write(interaction)
    if not reply.person.has_bot:
        return
    if missing := missing_for_table(interaction, new_thread=new_thread):
        raise Refused(Problem.MISSING_PERMISSIONS, permissions=missing)
    channel, bot = interaction.channel, interaction.client.user
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    if is_private and bot and not interaction.app_permissions.manage_threads:
        assert isinstance(channel, discord.Thread)
        try:
            async with request_timeout():
                await channel.fetch_member(bot.id)
        except (discord.NotFound, discord.Forbidden):
            raise Refused(Problem.NOT_IN_PRIVATE_THREAD) from None


def require_may_write(interaction: discord.Interaction) -> None:
    """A button works where its presser may not write, and the bot must not post there for them."""
    own = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if interaction.guild_id and not (
        own.send_messages_in_threads if in_thread else own.send_messages
    ):
        raise Refused(Problem.MAY_NOT_WRITE)


def missing_for_table(interaction: discord.Interaction, *, new_thread: bool) -> list[str]:
    channel = interaction.channel
    needed = ["view_channel"]
    if new_thread:
        needed += ["create_public_threads", "send_messages_in_threads"]
    elif isinstance(channel, discord.Thread):
        needed.append("send_messages_in_threads")
    else:
        needed.append("send_messages")
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")  # a voice channel's chat is closed without it
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


def missing_for_anything(interaction: discord.Interaction) -> list[str]:
    missing = missing_for_table(interaction, new_thread=False)
    if isinstance(interaction.channel, discord.TextChannel):
        missing += missing_for_table(interaction, new_thread=True)
    if not interaction.app_permissions.attach_files:
        missing.append("attach_files")
    return list(dict.fromkeys(missing))


def missing_in_chosen_channel(reply: Reply, channel_id: int) -> list[str]:
    """What the bot lacks to post in a text channel that was chosen from a menu.

    Discord sends the bot's permissions with the channel. The demo's simulated Discord does not,
    so there they are worked out from the cache.
    """
    chosen = reply.data.get("resolved", {}).get("channels", {}).get(str(channel_id), {})
    guild = reply.interaction.guild
    if "app_permissions" in chosen:
        permissions = discord.Permissions(int(chosen["app_permissions"]))
    elif guild and (channel := guild.get_channel(channel_id)):
        permissions = channel.permissions_for(guild.me)
    else:
        raise Refused(Problem.MALFORMED)
    return [name for name in ("view_channel", "send_messages") if not getattr(permissions, name)]
