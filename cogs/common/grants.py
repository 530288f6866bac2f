"""Who may press the controls on the answer to a moderator's command.

Discord decides who may use the command, and an admin can grant it to a role that lacks its usual
permission. Discord does not check presses, and a message can outlive both grant and permission.
"""

import discord

from bot.delivery.reply import Reply

_TRUSTED_SECONDS = 15 * 60


class Grants:
    def __init__(self) -> None:
        # By message id: the permission that its command stands for, and when that was used.
        self._messages: dict[int, tuple[discord.Permissions, float]] = {}

    def note(self, message_id: int, permission: discord.Permissions, now: float) -> None:
        fresh = {
            n: grant for n, grant in self._messages.items() if now - grant[1] <= _TRUSTED_SECONDS
        }
        self._messages = fresh | {message_id: (permission, now)}

    def allows(self, reply: Reply, permission: discord.Permissions, now: float) -> bool:
        if reply.interaction.permissions >= permission:
            return True
        granted, at = self._messages.get(reply.pressed_id or 0, (None, 0))
        return granted == permission and now - at <= _TRUSTED_SECONDS


MANAGE_SERVER = discord.Permissions(manage_guild=True)
MANAGE_MESSAGES = discord.Permissions(manage_messages=True)
