"""How many moves a second SQLite commits, through the bot's store and without it."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import cycle, pairwise, product, zip_longest
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.tables import store
from bot.tables.luck import system_luck
from db.connection import Connection
from db.database import Database
from db.play import games
from engine import Rules
from engine.ai import Level, choose
from engine.table import lobby, play
from engine.table.luck import Luck
from engine.table.model import Person, Table
from engine.table.step import play_on
from tools.bench.crowd import subfolder

_GAMES, _SERVERS, _ROUNDS = 1000, 100, 3
# The bare connection copies these from the bot's.
_PRAGMAS = ("journal_mode", "synchronous", "foreign_keys", "secure_delete", "journal_size_limit")
_LOGS = "SELECT game_id, moves FROM deals ORDER BY game_id"

_Change = tuple[Table, Table]  # before and after one move of the person's, with the replies to it


class _Rates(NamedTuple):
    """Commits a second."""

    mid_deal: float
    bare: float
    last_moves: float
    all_moves: float


class _Statements:
    """Takes the place of a connection, to learn what the bot would send it."""

    def __init__(self) -> None:
        self.sent: list[tuple[str, Sequence[object]]] = []

    async def run(self, sql: str, values: Sequence[object]) -> None:
        self.sent.append((sql, values))


def _played_out(table: Table, luck: Luck) -> list[_Change]:
    states = [table]
    while not table.ending:
        view = table.log.deal.view(table.log.deal.turn)
        table = play.move(table, view, choose(view, Level.NORMAL, luck.computers))
        table = replace(play_on(table, luck), active_at=time.time())
        states.append(table)
    return list(pairwise(states))


async def _prepare(db: Database) -> tuple[list[_Change], list[_Change]]:
    """Stores new games. Returns their moves in mid-deal, game by game in turn, and their last."""
    luck, kinds, played = system_luck(), cycle(product(Level, (1, 2, 3))), []
    for number in range(_GAMES):
        person = Person(number + 1, "Player", number % _SERVERS + 1, 1)
        table = play_on(lobby.solo(person, lobby.SoloGame(*next(kinds), Rules()), luck), luck)
        created = await db.write(store.create, replace(table, active_at=time.time()))
        if not created.ending:
            played.append(_played_out(created, luck))
    turns = zip_longest(*(changes[:-1] for changes in played))
    return [change for turn in turns for change in turn if change], [c[-1] for c in played]


async def _seconds_in_store(db: Database, changes: list[_Change]) -> float:
    start = time.perf_counter()
    for old, new in changes:
        await (db.write_one if store.only_moved(old, new) else db.write)(store.change, old, new)
    return time.perf_counter() - start


async def _seconds_bare(bare: sqlite3.Connection, changes: list[_Change]) -> float:
    statements = _Statements()
    for _, new in changes:
        await games.save_moves(statements, new)
    start = time.perf_counter()
    for sql, values in statements.sent:
        bare.execute(sql, values)
    return time.perf_counter() - start


async def _round(folder: Path) -> _Rates:
    path = folder / "eights.db"
    db = await Database.open(path)
    try:
        mid_deal, last_moves = await _prepare(db)
        with (
            closing(sqlite3.connect(path)) as reader,
            closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as bare,
        ):
            reader.backup(bare)
            for name in _PRAGMAS:
                value = await db.write(Connection.value, f"PRAGMA {name}")
                bare.executescript(f"PRAGMA {name} = {value}")
            ours = await _seconds_in_store(db, mid_deal)
            theirs = await _seconds_bare(bare, mid_deal)
            assert reader.execute(_LOGS).fetchall() == bare.execute(_LOGS).fetchall()
            endings = await _seconds_in_store(db, last_moves)
            assert not reader.execute("SELECT 1 FROM games WHERE ending IS NULL").fetchall()
    finally:
        await db.close()
    moves, ends = len(mid_deal), len(last_moves)
    return _Rates(moves / ours, moves / theirs, ends / endings, (moves + ends) / (ours + endings))


def _described(rates: _Rates) -> str:
    return (
        f"{rates.mid_deal:,.0f} a second in mid-deal (bare sqlite3 {rates.bare:,.0f}); "
        f"{rates.last_moves:,.0f} that end a game and record it; {rates.all_moves:,.0f} over all"
    )


async def commits(folder: Path) -> None:
    """every move of 1,000 solo games, worked out beforehand and committed one after another"""
    rounds = []
    for number in range(1, _ROUNDS + 1):
        rounds.append(await _round(subfolder(folder, str(number))))
        print(f"  round {number}: {_described(rounds[-1])}", flush=True)
    print(f"  median: {_described(_Rates(*map(median, zip(*rounds, strict=True))))}")
