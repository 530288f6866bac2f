"""The private message of an entrant who has no hand to say how their tournament stands."""

from bot.delivery.redraws import Redraws
from bot.delivery.requests import FAILURES, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.game import entrant
from bot.screens.kit.language import Language
from bot.tables.tournaments import LoadedTournament


class Entry:
    """The message is kept up to date for as long as its token lasts."""

    def __init__(
        self, loaded: LoadedTournament, user_id: int, token: Token, lang: Language, drawn: int
    ) -> None:
        """`drawn` is the fingerprint of what the message shows."""
        self.user_id = user_id
        self.token: Token | None = token
        self.lang = lang
        self.redraws = Redraws(f"an entry of {loaded}", self._redraw, loaded.services.tasks)
        self._loaded = loaded
        self._drawn: int | None = drawn

    def close(self) -> Token | None:
        """Draws no more. Returns the token, if that still works."""
        token, self.token = self.token, None
        self.redraws.close()
        return token if token and token.is_live else None

    async def _redraw(self) -> None:
        if not (self.token and self.token.is_live):
            return
        screen = entrant.entry(self.lang, self._loaded.as_it_stands, self.user_id)
        if screen.fingerprint == self._drawn:
            return
        self._drawn = None
        try:
            await self.token.show(screen)
        except FAILURES as error:
            if worth_retrying(error):
                raise
            self.token = None  # The token is dead, and Discord counts retries against us.
        self._drawn = screen.fingerprint
