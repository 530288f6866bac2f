"""The private message of someone who has no hand in a tournament: their place, or a table."""

from bot.delivery.redraws import Redraws
from bot.delivery.requests import FAILURES, worth_retrying
from bot.delivery.tokens import Token
from bot.screens.game import board, entrant
from bot.screens.kit.controls import Watch
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Screen
from bot.tables.tournaments import LoadedTournament
from engine.table.view import table_view


class Entry:
    """The message is kept up to date for as long as its token lasts."""

    def __init__(
        self,
        loaded: LoadedTournament,
        user_id: int,
        lang: Language,
        faces: Faces,
        watch: Watch | None,
    ) -> None:
        self.user_id = user_id
        self.token: Token | None = None
        self.lang = lang
        self.watch = watch
        self.drawn: int | None = None  # The fingerprint of what the message shows.
        self.redraws = Redraws(f"an entry of {loaded}", self._redraw, loaded.services.tasks)
        self._loaded = loaded
        self._faces = faces

    def screen(self) -> Screen:
        """When a watched table ends, the one that is nearest to its own end takes its place."""
        loaded = self._loaded
        playing = [table_view(t.table, None) for t in loaded.tables if self.watch and not t.over]
        if not (self.watch and playing):
            return entrant.entry(self.lang, loaded.as_it_stands, self.user_id)
        wanted = self.watch.game
        shown = min(playing, key=lambda t: (t.id != wanted, min(t.deal.counts) if t.deal else 0))
        self.watch = Watch(loaded.id, shown.id)
        following = playing[(playing.index(shown) + 1) % len(playing)]
        number = 1 + [table.id for table in loaded.tables].index(shown.id)
        return board.watched(self.lang, shown, self._faces, number, following.id)

    def close(self) -> Token | None:
        """Draws no more. Returns the token, if that still works."""
        token, self.token = self.token, None
        self.redraws.close()
        return token if token and token.is_live else None

    async def _redraw(self) -> None:
        if not (self.token and self.token.is_live):
            return
        screen = self.screen()
        if screen.fingerprint == self.drawn:
            return
        self.drawn = None
        try:
            await self.token.show(screen)
        except FAILURES as error:
            if worth_retrying(error):
                raise
            self.token = None  # The token is dead, and Discord counts retries against us.
        self.drawn = screen.fingerprint
