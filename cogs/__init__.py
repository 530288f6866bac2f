"""Everything that comes in from Discord. A cog decodes, acts on a table, and answers."""

from bot.client import EightsBot
from cogs.challenge import ChallengeCog
from cogs.common.router import Router
from cogs.daily import DailyCog
from cogs.editor import EditorCog
from cogs.games import GamesCog
from cogs.hand import HandCog
from cogs.info import InfoCog
from cogs.lifecycle import LifecycleCog
from cogs.lobby import LobbyCog
from cogs.panel import PanelCog
from cogs.privacy import PrivacyCog
from cogs.rankings import RankingsCog
from cogs.rules import RulesCog
from cogs.settings import SettingsCog
from cogs.solo import SoloCog
from cogs.table import TableCog
from cogs.tournament import TournamentCog


async def setup(bot: EightsBot) -> None:
    router = Router(bot)
    await bot.add_cog(router)
    editor = EditorCog(router)
    await bot.add_cog(editor)
    await bot.add_cog(RulesCog(router))
    for with_editor in (SoloCog, LobbyCog, SettingsCog):
        await bot.add_cog(with_editor(router, editor))
    for cog in (
        DailyCog,
        TableCog,
        ChallengeCog,
        GamesCog,
        PanelCog,
        TournamentCog,
        HandCog,
        InfoCog,
        RankingsCog,
        PrivacyCog,
    ):
        await bot.add_cog(cog(router))
    await bot.add_cog(LifecycleCog(bot))
