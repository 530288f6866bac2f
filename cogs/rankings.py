"""/leaderboard and /stats."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Screen
from bot.screens.records import controls
from bot.screens.records import rankings as screens
from bot.screens.records.feats import every_feat
from bot.screens.records.stats import Profile, no_stats_for_bots, stats
from bot.tables.problems import Problem
from cogs.common.base import Cog, servers_only
from cogs.common.router import control_of, id_of, on_press
from db.connection import Unavailable
from db.record import dailies, meetings, players, rankings
from db.record.meetings import Score
from db.record.rankings import Measure, Ranking
from db.record.stats import record
from db.record.totals import Period
from engine.table.model import Person
from engine.table.refusal import Reason, Refused

_CLOSEST_RIVALS = 3
_MOST_SCORES = 10  # On a chat's leaderboard.


class RankingsCog(Cog):
    @app_commands.command(description=phrase("This server's or chat's ranking"))
    @app_commands.rename(board=phrase("board"), period=phrase("period"))
    @app_commands.describe(
        board=phrase("What to rank by (default: points)"), period=phrase("Default: all time")
    )
    @app_commands.choices(
        board=[Choice(name=name, value=by.value) for by, name in screens.MEASURES.items()],
        period=[Choice(name=name, value=period.value) for period, name in screens.PERIODS.items()],
    )
    @servers_only
    async def leaderboard(
        self, interaction: discord.Interaction, board: str = "points", period: str = "all"
    ) -> None:
        async with self.answering(interaction, public=True) as reply:
            await self.turn_page(reply, controls.Leaderboard(Measure(board), Period(period)))

    @on_press
    async def pick_board(self, reply: Reply, control: controls.PickBoard) -> None:
        picked = control_of("".join(reply.values))
        if not isinstance(picked, controls.Leaderboard):
            raise Refused(Problem.MALFORMED)
        await self.turn_page(reply, picked)

    @on_press
    async def turn_page(self, reply: Reply, control: controls.Leaderboard) -> None:
        """Somebody else's leaderboard is left alone, and a barred player's is never public."""
        person, message = reply.person, reply.interaction.message
        player = await self.db.look_up(players.load, person.place_id, person.user_id)
        barred = bool(player and player.barred)
        if barred:
            reply.make_private()
        command = message.interaction_metadata if message else None
        asked_for_it = bool(command and command.user.id == person.user_id and not barred)
        await self._note_name(person.place_id, reply.interaction.user)
        in_place = control.tag and (reply.on_private_message or asked_for_it)
        is_public = not reply.on_private_message if in_place else reply.sends_publicly
        lang = self.delivery.languages.of(person.guild_id, person.language)
        screen = await self._page(lang if is_public else reply.lang, reply, control, barred)
        await (reply.update(screen) if in_place else reply.send(screen))

    async def _page(
        self, lang: Language, reply: Reply, control: controls.Leaderboard, barred: bool
    ) -> Screen:
        person, today = reply.person, await self.today(reply.person.guild_id)
        if not person.has_bot:
            wins = Ranking(person.place_id, Measure.WINS)
            page = await self.db.report(rankings.page, wins, person.user_id, control.page)
            scores = await self.db.report(meetings.closest, person.place_id, None, _MOST_SCORES)
            return screens.of_chat(lang, page, scores)
        day = today - control.day if control.day <= controls.YESTERDAY else min(control.day, today)
        ranking = Ranking(person.guild_id, control.measure, control.period, control.season, day)
        page = await self.db.report(rankings.page, ranking, person.user_id, control.page)
        deal = None
        if control.measure is Measure.DAILY:
            deal = await self.db.look_up(dailies.deal_of, person.guild_id, day)
        par = deal.par if deal else None
        return screens.leaderboard(
            lang, page, control.period, person.name, today, par=par, barred=barred
        )

    @app_commands.command(description=phrase("A player's record"))
    @app_commands.rename(player=phrase("player"))
    @app_commands.describe(player=phrase("Whose record (default: yours)"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.Member | discord.User | None = None
    ) -> None:
        async with self.answering(interaction) as reply:
            player, person = player or interaction.user, reply.person
            if player.bot:
                await reply.send(no_stats_for_bots(reply.lang))
                return
            await self._note_name(person.place_id, player)
            await reply.send(stats(reply.lang, await self._profile(person, player)))

    async def _profile(self, reader: Person, player: discord.Member | discord.User) -> Profile:
        """A person's solo games outside servers are for their own eyes only."""
        place_id, today = reader.place_id, await self.today(reader.guild_id)
        is_own, name = player.id == reader.user_id, player.display_name
        own = chat = None
        if reader.has_bot or is_own:
            own = await self.db.report(record, reader.guild_id, player.id, self.now())
        if not reader.has_bot:
            chat = await self.db.report(record, place_id, player.id, self.now())
        if is_own:
            scores = await self.db.report(meetings.closest, place_id, player.id, _CLOSEST_RIVALS)
        else:
            found = await self.db.report(meetings.rivalry, place_id, reader.user_id, player.id)
            scores = [Score(reader.name, name, *found.wins)] if found else []
        return Profile(player.id, name, is_own, own, chat, scores, today)

    @on_press
    async def all_feats(self, reply: Reply, control: controls.AllFeats) -> None:
        reader = reply.person
        user_id = id_of(control.user) if reader.has_bot else reader.user_id
        player = await self.db.look_up(players.load, reader.guild_id, user_id)
        found = await self.db.report(record, reader.guild_id, user_id, self.now())
        if player is None or found is None:
            raise Refused(Reason.OUT_OF_DATE)
        await reply.send(every_feat(reply.lang, player.name, found.feats))

    async def _note_name(self, guild_id: int, user: discord.Member | discord.User) -> None:
        known = await self.db.look_up(players.load, guild_id, user.id)
        if known and known.name != user.display_name:
            with suppress(Unavailable):  # reading goes on while nothing can be written
                await self.db.write(players.rename, guild_id, user.id, user.display_name)
