"""/challenge, the same from a member's menu, and the answers to a challenge."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.screens.game.invitations import challenges_set
from bot.screens.kit import controls
from bot.screens.kit.language import phrase
from bot.screens.kit.markup import user_mentions
from bot.tables.problems import Problem
from cogs.common.base import servers_only
from cogs.common.opening import OpeningCog, require_can_answer
from cogs.common.router import Router, on_press
from cogs.common.rule_choices import rules_named, rules_option
from db import preferences, servers
from engine.table import actions, lobby
from engine.table.costs import Cost, Terms
from engine.table.model import Seat, Table
from engine.table.refusal import Reason, Refused

_CHALLENGER, _CHALLENGED = 0, 1  # Their seats, once the challenge is accepted.
_SLOW_PACES = dict(zip(("day", "three-days"), lobby.SLOW_TURN_SECONDS, strict=True))


class ChallengeCog(OpeningCog):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        # discord.py has no decorator for a menu's command in a cog.
        self._in_menu = app_commands.ContextMenu(
            name=phrase("Challenge to Crazy Eights"),
            callback=self._from_menu,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        )
        self.bot.tree.add_command(self._in_menu)

    @app_commands.command(description=phrase("Play a friend, live or over days"))
    @app_commands.rename(player=phrase("player"), pace=phrase("pace"))
    @app_commands.describe(
        player=phrase("Whom to challenge"), pace=phrase("Time for a turn (default: a day)")
    )
    @app_commands.choices(
        pace=[
            Choice(name=phrase("A day a turn"), value="day"),
            Choice(name=phrase("Three days a turn"), value="three-days"),
            Choice(name=phrase("Live"), value="live"),
        ]
    )
    @rules_option()
    @servers_only
    async def challenge(
        self,
        interaction: discord.Interaction,
        player: discord.Member | discord.User,
        rules: str | None = None,
        pace: str = "day",
    ) -> None:
        async with self.answering(interaction) as reply:
            await self._open(reply, player, rules, pace)

    async def _from_menu(
        self, interaction: discord.Interaction, player: discord.Member | discord.User
    ) -> None:
        async with self.answering(interaction) as reply:
            await self._open(reply, player, None, "day")

    @on_press
    async def accept(self, reply: Reply, control: controls.Accept) -> None:
        await self._require_own_button(reply, control.game, _CHALLENGED)
        await self.act_in_hand(reply, control.game, actions.Join(reply.person))

    @on_press
    async def end(self, reply: Reply, control: controls.Decline | controls.Withdraw) -> None:
        """Once the challenge is accepted this is leaving the game, and asks as all leaving does."""
        whose = _CHALLENGER if isinstance(control, controls.Withdraw) else _CHALLENGED
        table = await self._require_own_button(reply, control.game, whose)
        if table.ending and reply.on_private_message:
            await self.show_hand(reply, table.id)
        elif await self.leave_before_the_deal(reply, table.id):
            is_hand = reply.on_private_message
            await (self.show_hand(reply, table.id) if is_hand else reply.acknowledge())

    @on_press
    async def set_challenges(self, reply: Reply, control: controls.SetChallenges) -> None:
        """Turning them off on a challenge declines that challenge too."""
        person, table = reply.person, None
        if control.game:
            table = await self._require_own_button(reply, control.game, _CHALLENGED)
        await self.db.write(preferences.change, person.user_id, challenges=control.on)
        declines = bool(table and table.challenged and not table.ending)
        if declines:
            await self.act(reply, control.game, actions.Leave(person, Terms(Cost.NOTHING, deal=0)))
        await reply.show(challenges_set(reply.lang, on=control.on, declined=declines))

    async def _require_own_button(self, reply: Reply, game_id: int, whose: int) -> Table:
        table = (await self.game(reply, game_id)).table
        people = [seat.user_id for seat in (*table.seats, *table.unseated)]
        owner_id = people[whose] if table.kind.is_challenge and whose < len(people) else None
        if owner_id is None:
            raise Refused(Reason.NOT_CHALLENGED)
        if owner_id != reply.person.user_id:
            raise Refused(Problem.SOMEONE_ELSES_BUTTON, mention=user_mentions(owner_id))
        return table

    async def _open(
        self, reply: Reply, player: discord.Member | discord.User, rules: str | None, pace: str
    ) -> None:
        person = reply.person
        require_can_answer(reply, player)
        server = await self.db.look_up(servers.load, person.guild_id)
        table = lobby.challenge(
            person,
            Seat(player.id, player.display_name),
            await rules_named(self.db, person, rules),
            _SLOW_PACES.get(pace, server.turn_seconds),
        )
        loaded = await self.tables.create(await self.placed(reply, table, in_thread=server.threads))
        assert loaded  # a challenge does not take its channel's table
        await self.show_new(reply, loaded)
