"""/rules, which teaches the rules in force, or any set before it is dealt."""

import re

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.screens import shuffle
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.rules import guide
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.router import on_press
from cogs.common.rule_choices import SERVER, rules_named, rules_option
from db.play import find
from engine.rules import SEATS
from engine.table.refusal import Refused


class RulesCog(Cog):
    @app_commands.command(description=phrase("How to play, and the rules at your table"))
    @rules_option(phrase("Which game to learn (default: the one that you are in)"))
    async def rules(self, interaction: discord.Interaction, rules: str | None = None) -> None:
        async with self.answering(interaction) as reply:
            if rules is None and (game_id := await self._game_here(reply)):
                await self.rules_of_game(reply, controls.ShowRules(game_id))
            else:
                await self._teach(reply, rules or SERVER)

    @on_press
    async def rules_of_game(self, reply: Reply, control: controls.ShowRules) -> None:
        loaded = await self.game(reply, control.game)
        await self.note_press(reply, loaded)
        await self.delivery.hands.revive(reply, loaded)
        await self.show_rules(reply, loaded.table)

    @on_press
    async def learn_set(self, reply: Reply, control: controls.LearnSet) -> None:
        await self._teach(reply, "".join(reply.values))

    @on_press
    async def show_hash(self, reply: Reply, control: controls.ShowHash) -> None:
        if not re.fullmatch("[0-9a-f]+", control.digits):
            raise Refused(Problem.MALFORMED)
        await reply.send(shuffle.commitment(reply.lang, control.digits))

    async def _game_here(self, reply: Reply) -> int | None:
        return await self.own_game(reply) or await self.db.look_up(
            find.live_table, reply.person.channel_id
        )

    async def _teach(self, reply: Reply, choice: str) -> None:
        lang, faces = reply.lang, self.delivery.faces
        rules = await rules_named(self.db, reply.person, choice)
        game = None if choice == SERVER else lang.say("A game for /solo or /eights")
        await reply.show(
            guide.how_to_play(lang, faces, rules, SEATS[0], game, None, nonce=reply.nonce)
        )
