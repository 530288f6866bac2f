"""Whether one member who floods the bot slows down everybody else."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from tests.fake_discord.process import BotProcess
from tools.bench.boards import with_board_lag
from tools.bench.counting_discord import CountingDiscord
from tools.bench.crowd import (
    Game,
    measure,
    megabytes,
    shared_tables,
    solo_games,
    spread,
    summary,
    warmed_up,
)
from tools.bench.flooder import Flooder

_SOLO_GAMES, _TABLES = 400, 30
_SOLO_RATE, _SHARED_RATE, _MEMBERS_TABLE_RATE = 60, 10, 1  # presses a second
_FLOOD, _FLOOD_SECONDS, _CALM_SECONDS = 1000, 60, 25
_MOST_AT_ONCE = 100  # more of the member's interactions than can be awaiting an answer


async def flood(folder: Path) -> None:
    """400 solo games and 31 tables at 71 presses a second, and 1,000 in a minute from one member"""
    async with CountingDiscord(guilds=10) as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        solos, tables = (
            await solo_games(discord, _SOLO_GAMES),
            await shared_tables(discord, _TABLES),
        )
        member = Flooder(discord)
        await member.prepare()
        await asyncio.sleep(5)  # the openings' rate limit windows pass
        steady = (solos, _SOLO_RATE), (tables, _SHARED_RATE), ([member.table], _MEMBERS_TABLE_RATE)

        async def phase(name: str, seconds: float, *more: tuple[Sequence[Game], float]) -> None:
            discord.requests.clear()
            measuring = measure(bot, seconds, *steady, *more)
            measured, lags = await with_board_lag(discord, tables, measuring)
            own = [call for call in measured.calls if call.person.id == discord.member_id]
            others = [call for call in measured.calls if call.person.id != discord.member_id]
            beside = [call for call in others if call.person in member.table.people]
            requests = ", ".join(f"{n:,} {what}" for what, n in discord.requests.most_common())
            print(
                f"  {name}, {seconds} s: the others: {summary(others)}\n"
                f"    those at the member's table, {len(beside)} presses: {summary(beside)}\n"
                f"    the other tables' boards lag: {spread(lags)}\n"
                f"    {megabytes(bot):.1f} MB at the end (at most {megabytes(bot, 'VmHWM'):.1f} so "
                f"far), {measured.cpu / measured.seconds:.0%} of a core, "
                f"{measured.stolen:.1f} s stolen by the host\n"
                f"    the member sent {len(own):,}: {summary(own)}\n"
                f"    {discord.requests.total():,} requests for the member: {requests}",
                flush=True,
            )

        await phase("before", _CALM_SECONDS)
        await phase("during", _FLOOD_SECONDS, ([member] * _MOST_AT_ONCE, _FLOOD / _FLOOD_SECONDS))
        await phase("after", _CALM_SECONDS)
        print(
            f"  in all, threads opened: {discord.threads_opened}; charts sent: {discord.uploads}; "
            f"429s: {discord.limits.refused.total()}"
        )
        assert discord.threads_opened, "the flood opened no thread"
        assert discord.uploads, "the flood drew no review"
        errors = [line for line in bot.log.splitlines() if " ERROR " in line]
        assert not errors, errors
