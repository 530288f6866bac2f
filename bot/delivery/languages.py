"""The language of public messages. A private one is in its reader's."""

from bot.screens.kit.language import Language, language_of
from db import servers
from db.database import Database


class PublicLanguages:
    """Keeps the servers' choices in memory, because every redraw of a board asks."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._chosen: dict[int, str] = {}

    def of(self, guild_id: int, automatic: str) -> Language:
        """`automatic` is the language of whoever brought the message about."""
        return language_of(self._chosen.get(guild_id, automatic))

    async def load(self) -> None:
        self._chosen = await self._db.look_up(servers.languages)

    async def choose(self, guild_id: int, code: str | None) -> None:
        """None is Automatic."""
        await self._db.write(servers.set_language, guild_id, code)
        await self.load()
