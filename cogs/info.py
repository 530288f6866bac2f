"""/help, with the choice of words instead of pictures, and /review."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.art import chart
from bot.client import NEED_THE_BOT
from bot.delivery.reply import Reply
from bot.delivery.requests import cause
from bot.screens import shuffle
from bot.screens.game import review
from bot.screens.help import commands
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.layout import Upload
from bot.screens.kit.markup import date_and_time
from bot.screens.records.controls import ReviewDaily
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.limits import ReviewLimit
from cogs.common.router import Router, on_press
from db import servers
from db.play import find, games
from db.play.damaged import Damaged
from db.record import dailies
from engine.ai import coach
from engine.table import presence
from engine.table.log import Log
from engine.table.model import Phase, Table
from engine.table.refusal import Reason, Refused
from engine.table.view import table_view

log = logging.getLogger(__name__)


class InfoCog(Cog):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._review_limit = ReviewLimit()

    @app_commands.command(description=phrase("The commands, in a screenful"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            await self._show_help(reply)

    @on_press
    async def set_words(self, reply: Reply, control: controls.SetWords) -> None:
        readers, user_id = self.bot.word_readers, reply.person.user_id
        await readers.choose(user_id, words=control.on)
        reply.lang = readers.variant(self.bot.language_of(reply.interaction), user_id)
        await (self.show_hand(reply, control.game) if control.game else self._show_help(reply))

    async def _show_help(self, reply: Reply) -> None:
        app, ids = self.bot.application, self.bot.command_sync.ids
        assert app
        usable = self._usable(reply)
        await reply.show(commands(reply.lang, ids, usable, app.privacy_policy_url, app.description))

    def _usable(self, reply: Reply) -> list[str]:
        """The names of the commands that work where the person is."""
        tree, here = self.bot.tree, reply.interaction.context

        def works(name: str, contexts: app_commands.AppCommandContext) -> bool:
            if reply.interaction.guild_id:
                return reply.person.has_bot or name not in NEED_THE_BOT
            return contexts.private_channel if here.private_channel else contexts.dm_channel

        commands = tree.get_commands()
        return [
            c.name for c in commands if works(c.name, c.allowed_contexts or tree.allowed_contexts)
        ]

    @app_commands.command(
        name="review", description=phrase("Your last finished deal, with Master's advice")
    )
    async def review_command(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as reply:
            person = reply.person
            calendar = await self.db.look_up(servers.calendar, person.guild_id)
            closed = calendar.last_closed_day(self.now())
            last = await self.db.look_up(find.last_finished_deal, person, closed)
            if last is None:
                raise Refused(Problem.NOTHING_TO_REVIEW)
            await self.review_deal(reply, controls.Review(*last))

    @on_press
    async def review_daily(self, reply: Reply, control: ReviewDaily) -> None:
        person = reply.person
        game_id = await self.db.look_up(
            dailies.game_of, person.guild_id, person.user_id, control.day
        )
        if game_id is None:
            raise Refused(Problem.NO_TRY)
        await (await self.game(reply, game_id)).catch_up()  # An overdue try ends first.
        await self.review_deal(reply, controls.Review(game_id, 1))

    @on_press
    async def review_deal(self, reply: Reply, control: controls.Review) -> None:
        with self._review_limit.drawing(reply.person.user_id):
            if reply.control == control:  # The button is on a hand, and the game may have gone on.
                await self.delivery.hands.revive(reply, await self.game(reply, control.game))
            await self._send_review(reply, control)

    @on_press
    async def show_seed(self, reply: Reply, control: controls.ShowSeed) -> None:
        _, played, _ = await self._finished_deal(reply, control)
        await reply.send(shuffle.revealed(reply.lang, played.deal.seed))

    async def _finished_deal(
        self, reply: Reply, control: controls.Review | controls.ShowSeed
    ) -> tuple[Table, Log, int]:
        """With the person's seat. It is refused unless they may now see all of the deal."""
        reply.game_id = control.game
        try:
            stored = await self.db.look_up(games.load, control.game, control.deal)
        except Damaged:
            raise Refused(Problem.DAMAGED) from None
        if stored is None or (played := stored[0].log) is None:
            raise Refused(Problem.NO_SUCH_GAME)
        table = stored[0]
        seat = presence.seat_of(table, reply.person)
        if table.phase is Phase.PLAYING:
            raise Refused(Reason.DEAL_NOT_OVER)
        if table.daily and self.now() < table.daily.closes_at:
            raise Refused(Problem.DAILY_IS_SECRET, time=date_and_time(table.daily.closes_at))
        return table, played, seat

    async def _send_review(self, reply: Reply, control: controls.Review) -> None:
        table, played, seat = await self._finished_deal(reply, control)
        daily = None
        if table.daily:
            daily = await self.db.look_up(dailies.deal_of, table.guild_id, table.daily.day)

        found = await asyncio.to_thread(_reviewed, played, seat)
        screen = partial(
            review.review,
            reply.lang,
            table_view(table, reply.person.user_id),
            found,
            self.delivery.faces,
            masters_line=daily.line if daily else (),
        )
        may_attach = self.delivery.pictures.are_allowed_in(reply.person.channel_id)
        if found.chances and may_attach and not reply.lang.in_words:
            won = None if played.deal.winner is None else played.deal.winner == seat
            picture = await asyncio.to_thread(chart.png, found, won)
            try:
                await reply.send(replace(screen(chart=True), upload=Upload(review.CHART, picture)))
                return
            except discord.HTTPException as error:
                log.warning("Discord refused the chart of %s: %s", reply.subject, cause(error))
        await reply.send(screen(chart=False))


def _reviewed(played: Log, seat: int) -> coach.Review:
    return coach.review(
        (deal.view(seat), move, place not in (*played.stand_in_moves, *played.automatic_moves))
        for place, (deal, move) in enumerate(played.replay())
        if deal.turn == seat
    )
