"""Slow games: what it costs to have very many of them open, and many due at once."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean, median

from bot.tables import store
from bot.tables.luck import system_luck
from db import servers, uptime
from db.connection import Connection
from db.database import Database
from db.play import posts
from engine import Rules
from engine.table import announcements, lobby
from engine.table.announcements import Told
from engine.table.deadlines import with_deadline
from engine.table.model import Person, Seat
from tests.fake_discord.players import Solo, Table
from tests.fake_discord.process import BotProcess, until
from tests.fake_discord.server import FakeDiscord, Message
from tools.bench.boards import with_board_lag
from tools.bench.crowd import (
    measure,
    megabytes,
    shared_tables,
    solo_games,
    spread,
    subfolder,
    warmed_up,
)

_OPEN_GAMES, _SERVERS = 100_000, 100
_DUE_GAMES, _DUE_SECONDS = 1000, 60
_SOLO_GAMES, _TABLES = 240, 30
_SOLO_RATE, _SHARED_RATE = 100, 20  # presses a second
_STARTS = 5
_ROUNDS, _SECONDS = 20, 2  # short rounds, because a machine's speed can change within seconds
_MOVES = 20  # about half of a deal
_LEAD_SECONDS = 20  # from setting the deadlines to the first of them
_FIRST_ID = 1  # of the games, and of their channels and their messages

# How the nth copy of a game's rows differs from the first game's.
_COPIES = {
    "games": {
        "id": "id + n",
        "guild_id": f"guild_id + (n % {_SERVERS} << 22)",
        "channel_id": "channel_id + n",
        "board_id": "board_id + n",
        "awaited_id": "awaited_id + 2 * n",
        "deadline": "deadline - n % 40000",
        "due_at": "due_at - n % 40000",
    },
    "seats": {"game_id": "game_id + n", "user_id": "user_id + 2 * n"},
    "deals": {"game_id": "game_id + n"},
}


async def _store_one_game(writer: Connection, guild_id: int) -> None:
    """An accepted challenge in mid-deal, as it is left on disk once its turn is announced."""
    host, guest = (Person(n, f"Player {n}", guild_id, _FIRST_ID) for n in (1, 2))
    asked = Seat(guest.user_id, guest.name)
    challenge = lobby.challenge(host, asked, Rules(), lobby.SLOW_TURN_SECONDS[0])
    table = lobby.join(challenge, guest, system_luck())
    log = table.log
    for _ in range(_MOVES):
        log = log.after(log.deal.legal_moves()[-1])  # which draws, so nobody goes out
    table = with_deadline(None, replace(table, log=log, active_at=time.time()))
    table = await store.create(writer, table)
    shown = posts.Posts(board_id=_FIRST_ID, told=Told(announcements.latest(table), table.active_at))
    await posts.save(writer, "games", table.id, shown)
    await writer.run("UPDATE games SET due_at = deadline - clock / 4")


async def _store_games(writer: Connection, guild_ids: list[int], count: int) -> None:
    """Each has a channel and two people of its own, and at least 12 hours left."""
    for guild_id in guild_ids:
        await servers.note_in_use(writer, guild_id)
    await uptime.save(writer, uptime.Stamp(time.time()))  # an outage would move the deadlines
    if not count:
        return
    await _store_one_game(writer, guild_ids[0])
    for rows, changes in _COPIES.items():
        columns = await writer.column("SELECT name FROM pragma_table_info(?)", (rows,))
        await writer.run(
            f"""WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)
                INSERT INTO {rows} SELECT {", ".join(changes.get(c, c) for c in columns)}
                FROM copies CROSS JOIN {rows}""",
            (count - 1,),
        )


@dataclass
class _House:
    """A bot with its own fake Discord server, the people who play live there, and its figures."""

    bot: BotProcess
    starts: list[float] = field(default_factory=list)
    cpu_each: list[float] = field(default_factory=list)
    solos: list[Solo] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    @property
    def crowds(self) -> list[tuple[list[Solo] | list[Table], float]]:
        return [(self.solos, _SOLO_RATE), (self.tables, _SHARED_RATE)]

    async def restart(self) -> None:
        await self.bot.stop()
        start = time.monotonic()
        await self.bot.start()
        await self.bot.ready()
        self.starts.append(time.monotonic() - start)

    async def seat_players(self) -> None:
        self.solos = await solo_games(self.bot.discord, _SOLO_GAMES)
        self.tables = await shared_tables(self.bot.discord, _TABLES)


@asynccontextmanager
async def _house(folder: Path, slow_games: int) -> AsyncIterator[_House]:
    async with FakeDiscord(guilds=_SERVERS) as discord, BotProcess(discord, folder) as bot:
        db = await Database.open(bot.database)
        await db.write(_store_games, discord.guild_ids, slow_games)
        await db.close()
        await warmed_up(bot)
        await until(lambda: "Backed up" in bot.log, 120)
        yield _House(bot)
        assert " ERROR " not in bot.log, bot.log


async def _compare(none: _House, many: _House) -> None:
    houses = none, many
    for house in houses * _STARTS:
        await house.restart()
    for house in houses:
        await house.seat_players()
    for house in houses * _ROUNDS:
        house.cpu_each.append((await measure(house.bot, _SECONDS, *house.crowds)).cpu_each)
    for name, house in (("none", none), (f"{_OPEN_GAMES:,}", many)):
        print(
            f"  {name} open, in a file of {house.bot.database.stat().st_size / 2**20:.0f} MB: "
            f"{megabytes(house.bot):.1f} MB (at most {megabytes(house.bot, 'VmHWM'):.1f}), "
            f"ready in {median(house.starts):.2f} s, "
            f"{1000 * fmean(house.cpu_each):.2f} ms CPU for a press"
        )
    print(
        f"  they add {megabytes(many.bot) - megabytes(none.bot):.1f} MB and "
        f"{median(many.starts) - median(none.starts):.2f} s, and a press takes "
        f"{fmean(many.cpu_each) / fmean(none.cpu_each):.2f} times the CPU",
        flush=True,
    )


def _bring_deadlines_forward(bot: BotProcess, first: float) -> dict[int, float]:
    """Returns the new ones by channel. Each of those channels is given its game's last call."""
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        when = f"{first} + (channel_id - {_FIRST_ID}) * {_DUE_SECONDS / _DUE_GAMES}"
        changed = connection.execute(
            f"""UPDATE games SET deadline = {when}, due_at = {when},
                    announced = replace(announced, 'turn', 'last-call'),
                    announced_at = {when} - clock / 4
                WHERE channel_id < {_FIRST_ID + _DUE_GAMES}
                RETURNING channel_id, board_id, deadline"""
        ).fetchall()
    for channel_id, board_id, _ in changed:
        bot.discord.channels[channel_id][board_id] = Message(board_id, channel_id, None, [])
    return {channel_id: deadline for channel_id, _, deadline in changed}


async def _many_come_due(house: _House) -> None:
    bot, discord = house.bot, house.bot.discord
    await bot.stop()
    first = time.time() + _LEAD_SECONDS
    deadlines = _bring_deadlines_forward(bot, first)
    await house.restart()
    await house.seat_players()
    await asyncio.sleep(first - time.time())
    discord.limits.refused.clear()
    measuring = measure(bot, _DUE_SECONDS, *house.crowds)
    measured, lags = await with_board_lag(discord, house.tables, measuring)

    def announced() -> dict[int, Message]:
        """By channel, where the next turn's message has taken the place of the old one."""
        shown = {channel_id: [*discord.channels[channel_id].values()] for channel_id in deadlines}
        return {c: only for c, (only, *more) in shown.items() if only.drawn_at and not more}

    for _ in range(2 * _DUE_SECONDS):
        if len(announced()) == len(deadlines):
            break
        await asyncio.sleep(1)
    [(played,)] = bot.sql(
        """SELECT count(*) FROM games JOIN deals ON game_id = id
           WHERE channel_id < ? AND stand_in_moves != ''""",
        _FIRST_ID + _DUE_GAMES,
    )
    wall_clock_lead = time.time() - time.monotonic()
    late = [m.drawn_at + wall_clock_lead - deadlines[c] for c, m in announced().items()]
    print(
        f"  {len(deadlines):,} due in {_DUE_SECONDS} s: {played:,} played, {len(late):,} "
        f"announced, {discord.limits.refused.total()} 429s\n"
        f"    from the deadline to the next turn's message: {spread(late)}\n"
        f"    live play meanwhile: {measured}\n    its boards lag: {spread(lags)}"
    )


async def slow(folder: Path) -> None:
    """100,000 open slow games against none, and then 1,000 of them due in a minute of live play"""
    async with _house(subfolder(folder, "many"), _OPEN_GAMES) as many:
        async with _house(subfolder(folder, "none"), 0) as none:
            await _compare(none, many)
        await _many_come_due(many)
