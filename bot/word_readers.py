"""The people who have chosen words instead of pictures."""

from bot.screens.kit.language import Language
from db import preferences
from db.database import Database


class WordReaders:
    """Keeps them in memory, because every press asks."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._user_ids: set[int] = set()

    def variant(self, lang: Language, user_id: int) -> Language:
        """The language as this person's private screens are written in it."""
        return lang.spelled_out if user_id in self._user_ids else lang

    async def load(self) -> None:
        self._user_ids = await self._db.look_up(preferences.word_readers)

    async def choose(self, user_id: int, *, words: bool) -> None:
        await self._db.write(preferences.change, user_id, words=words)
        if words:
            self._user_ids.add(user_id)
        else:
            self.forget(user_id)

    def forget(self, user_id: int) -> None:
        """For when the stored choice is gone."""
        self._user_ids.discard(user_id)
