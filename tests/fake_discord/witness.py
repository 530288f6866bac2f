"""Notes what the players were told, and holds the database to it after a kill."""

import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import aiosqlite

from bot.tables.uptime import OUTAGE_SECONDS
from db import uptime
from db.connection import Connection
from db.play import games
from engine import RuleSet, Suit
from engine.table.deadlines import next_deadline
from tests.support.screen import notation_of

KINDS = (
    *(f"solo {rule_set.value}" for rule_set in RuleSet),
    "solo match",
    "daily",
    "shared deal",
    "shared match",
    "slow table",
    "live challenge",
    "slow challenge",
    "live table, no bot",
    "slow table, no bot",
    "slow challenge, no bot",
    "tournament",
)

_AMONG = "IN (SELECT value FROM json_each(?))"
_WENT_OUT = re.compile(r"You win(!| deal)")


def kind_of(table):
    if table.kind.name == "solo":
        rule_set = RuleSet.of(table.rules)
        return f"solo {rule_set.value if rule_set else 'match'}"
    if not table.kind.has_board:
        return table.kind.name
    if table.takes_the_channel and not table.is_without_bot:
        return "shared match" if table.rules.is_match else "shared deal"
    pace = "slow" if table.is_slow else "live"
    what = "challenge" if table.kind.is_challenge else "table"
    return f"{pace} {what}, no bot" if table.is_without_bot else f"{pace} {what}"


@dataclass
class Tally:
    """Each counter is by kind of game. A tournament's games are its tables."""

    kills: Counter = field(default_factory=Counter)  # of a process that had answered such a move
    moves: Counter = field(default_factory=Counter)  # answered, and found in the database
    games: Counter = field(default_factory=Counter)  # played to their end
    kills_in_finals: int = 0
    champions: int = 0

    @property
    def never_killed(self):
        return [kind for kind in KINDS if not self.kills[kind]]


class Witness:
    """`check` reads only what was open at the last check or is new since, so it does not slow down.

    `check_everything` covers the rest.
    """

    def __init__(self):
        self.tally = Tally()
        self._moves = set()  # game, deal, user, step, and the move as `_name` gives it
        self._wins = set()  # game, deal and user
        self._open_games, self._last_game = [], 0
        self._open_tournaments, self._last_tournament = [], 0
        self._settled_points = Counter()  # by user, from the games and tournaments that are over
        self._pressed_at = defaultdict(list)  # by user, when their presses were answered
        self._outage_ends = set()

    def pressed(self, label, custom_id, call):
        if call.response:
            self._pressed_at[call.person.id].append(time.time())
        action, *numbers = custom_id.split(":")
        if call.response != 7 or action not in ("play", "name_suit", "draw", "pass", "call"):
            return
        screen = call.pressed.screen
        if "🚫" in screen or "Name a suit" in screen:
            return
        game, deal, step, _, *rest = map(int, numbers)
        name = notation_of(label) if action == "play" else action
        if action == "name_suit":
            name = str(Suit(rest[1]))
        self._moves.add((game, deal, call.person.id, step, name))
        if _WENT_OUT.search(screen.text):
            self._wins.add((game, deal, call.person.id))

    async def check(self, bot, *, killed):
        assert not bot.discord.requests_to_group_dms, bot.discord.requests_to_group_dms
        reader = Connection(await aiosqlite.connect(bot.read_only, uri=True))
        try:
            self._outage_ends.add((await uptime.load(reader)).outage_ended_at)
            await self._check_moves(reader, killed)
            await self._check_record(reader, bot.discord.group_dms)
        finally:
            await reader.close()

    async def check_everything(self, bot):
        """Its time grows with the file. A new witness takes every game in it for a new one."""
        assert bot.sql("PRAGMA integrity_check") == [("ok",)]
        assert bot.sql("PRAGMA foreign_key_check") == []
        again = Witness()
        again._pressed_at, again._outage_ends = self._pressed_at, self._outage_ends
        await again.check(bot, killed=False)
        assert again.tally.games == self.tally.games, "a finished game was lost"
        assert again._settled_points == self._settled_points, "an old result has changed"

    async def _check_moves(self, reader, killed):
        logged, tables = set(), {}
        for game, number in {move[:2] for move in self._moves}:
            stored = await games.load(reader, game, number)
            assert stored, f"deal {number} of game {game} was lost"
            table = tables[game] = stored[0]
            for deal, move in table.log.replay():
                if user := table.seats[deal.turn].user_id:
                    step = deal.view(deal.turn).step
                    logged.add((game, number, user, step, _name(move)))
        assert self._moves <= logged, f"answered moves were lost: {self._moves - logged}"
        self.tally.moves.update(kind_of(tables[move[0]]) for move in self._moves)
        if killed:
            self.tally.kills.update({kind_of(table) for table in tables.values()})
            self.tally.kills_in_finals += any(
                table.tournament and table.tournament.is_final for table in tables.values()
            )
        self._moves.clear()

    async def _check_record(self, reader, group_dms):
        game_ids = await _with_newer(reader, "games", self._open_games, self._last_game)
        self._last_game = max([self._last_game, *game_ids])
        self._open_games, unsettled, users = [], Counter(), set()
        for game_id in game_ids:
            table, posts = await games.load(reader, game_id)
            is_in_group_dm = table.channel_id in group_dms
            assert table.is_without_bot == is_in_group_dm, f"game {game_id} is in the wrong place"
            check = self._check_chat_game if is_in_group_dm else self._check_game
            points = await check(reader, table)
            users |= {seat.user_id for seat in table.seats if seat.user_id}
            if table.ending:
                assert table.ending.value == "played out", f"game {game_id}: {table.ending}"
                self.tally.games[kind_of(table)] += 1
                self._settled_points += points
            else:
                await _check_it_comes_due(reader, table, posts.told)
                self._open_games.append(game_id)
                unsettled += points
        assert not self._wins, f"wins that were announced are not recorded: {self._wins}"
        users |= await self._check_tournaments(reader)
        totals = await reader.run(
            f"""SELECT user_id, points FROM totals WHERE guild_id IN (SELECT guild_id FROM servers)
                AND user_id {_AMONG} AND period = 'all' AND points""",
            [json.dumps([*users])],
        )
        earned = {user: self._settled_points[user] + unsettled[user] for user in users}
        assert Counter(dict(totals)) == Counter(earned), "the totals differ from the record"

    async def _check_chat_game(self, reader, table):
        """Its win is in the record of its chat, and brings no points."""
        results = await reader.run(
            "SELECT deal, user_id, won, guild_id, points FROM results WHERE game_id = ?", [table.id]
        )
        for deal, user_id, won, place_id, points in results:
            assert (place_id, points) == (-table.channel_id, 0), f"game {table.id}: {results}"
            if won:
                self._wins.discard((table.id, deal, user_id))
        if not results and table.log and (winner := table.log.deal.winner) is not None:
            user_id = table.seats[winner].user_id
            assert not user_id or not table.log.turns_of(winner).mostly_own, f"game {table.id}"
            self._wins.discard((table.id, table.deal_number, user_id))
        return Counter()

    async def _check_game(self, reader, table):
        """Returns the points that the game has brought each person so far."""
        people = [seat.user_id for seat in table.seats if seat.user_id]
        ended = await reader.run(
            "SELECT number FROM deals WHERE game_id = ? AND ended_at IS NOT NULL", [table.id]
        )
        ended = [number for (number,) in ended]
        results = await reader.run(
            "SELECT deal, user_id, won, points FROM results WHERE game_id = ?", [table.id]
        )
        counted = list(ended)
        if table.daily:  # it has a try instead
            counted = []
        elif table.rules.countdown:  # it has one result, for the whole match
            counted = ended[-1:] if table.ending else []
        for number in set(counted) - {deal for deal, *_ in results}:
            earlier, _ = await games.load(reader, table.id, number)
            if earlier.log.deal.winner is None:  # a stalemate counts for nobody
                counted.remove(number)
        expected = {(deal, user) for deal in counted for user in people}
        expected -= await _excused(reader, table)
        unshown = "SELECT deal, user_id FROM seats WHERE game_id = ? AND NOT saw_cards"
        expected -= set(await reader.run(unshown, [table.id]))
        expected -= await self._unseen_since_an_outage(reader, table) - {row[:2] for row in results}
        assert sorted(row[:2] for row in results) == sorted(expected), (
            f"game {table.id} lacks exactly one result for each person and deal: {results}"
        )

        if table.daily:
            results = await _check_try(reader, table)
        self._wins -= {(table.id, deal, user) for deal, user, won, _ in results if won}
        if table.rules.countdown:  # its earlier deals are in the log, but have no results
            self._wins -= {(table.id, deal, u) for deal in {*ended} - {*counted} for u in people}

        bonuses = await reader.run(
            f"""SELECT user_id, points FROM match_wins
                WHERE guild_id = ? AND user_id {_AMONG} AND game_id = ?""",
            [table.guild_id, json.dumps(people), table.id],
        )
        if kind_of(table) == "shared match":
            assert len(bonuses) == bool(table.ending), f"match {table.id} has winners {bonuses}"
        points = Counter(dict(bonuses))
        for _, user, _, earned in results:
            points[user] += earned
        return points

    async def _unseen_since_an_outage(self, reader, table):
        """The deals of a match that ended after an outage, with who had not pressed since it.

        Their seats no longer say that they were excused once they have pressed Next deal.
        """
        ends = await reader.run(
            "SELECT number, ended_at FROM deals WHERE game_id = ? AND ended_at", [table.id]
        )
        return {
            (number, seat.user_id)
            for number, ended_at in (ends if table.rules.is_match else ())
            for seat in table.seats
            for outage in self._outage_ends
            if table.id / 1000 < outage <= ended_at
            and not any(outage < at < ended_at for at in self._pressed_at[seat.user_id])
        }

    async def _check_tournaments(self, reader):
        """Returns the people who have newly won a title."""
        ids = await _with_newer(
            reader, "tournaments", self._open_tournaments, self._last_tournament
        )
        self._last_tournament = max([self._last_tournament, *ids])
        self._open_tournaments, champions = [], set()
        for key in ids:
            [(stage, champion)] = await reader.run(
                "SELECT stage, champion_id FROM tournaments WHERE id = ?", [key]
            )
            titles = await reader.run(
                "SELECT user_id, points FROM titles WHERE tournament_id = ?", [key]
            )
            assert stage != "cancelled", f"tournament {key} was cancelled"
            assert [user for user, _ in titles] == [champion] * (stage == "decided"), (
                f"tournament {key} is {stage} and has the titles {titles}"
            )
            assert not await reader.run(
                """SELECT 1 FROM games JOIN seats ON game_id = id WHERE tournament_id = ?
                   GROUP BY round, user_id HAVING count(*) > 1""",
                [key],
            ), f"a round of tournament {key} was dealt twice"
            if titles:
                self.tally.champions += 1
                self._settled_points += dict(titles)
                champions.add(champion)
            else:
                self._open_tournaments.append(key)
        return champions


def _name(move):
    """As far as its button names it: the suit for a wild, the card, or the kind of move."""
    return str(move) if move.named is None else str(move.named)


async def _with_newer(reader, table, ids, last_id):
    newer = await reader.run(f"SELECT id FROM {table} WHERE id > ?", [last_id])
    return [*ids, *(key for (key,) in newer)]


async def _excused(reader, table):
    """The deals and the people that get no loss. Many short runs in a row make an outage."""
    stamp, begun_at = await uptime.load(reader), table.id / 1000
    if time.time() - stamp.playable_at <= OUTAGE_SECONDS and stamp.outage_ended_at < begun_at:
        return set()
    return set(
        await reader.run(
            "SELECT deal, user_id FROM seats WHERE game_id = ? AND excused", [table.id]
        )
    )


async def _check_it_comes_due(reader, table, told):
    """A game that waits on disk would otherwise be left there past its deadline."""
    if deadline := next_deadline(table, told):
        due_at = await reader.value("SELECT due_at FROM games WHERE id = ?", [table.id])
        assert due_at is not None, f"game {table.id} is never due"
        assert due_at <= deadline.at, f"game {table.id} is due after its deadline"


async def _check_try(reader, table):
    """The person has this one try at the day's cards. Returns its outcome, shaped as results."""
    user, day = table.seats[0].user_id, table.daily.day
    assert await reader.run(
        """SELECT id, seed = (SELECT seed FROM dailies WHERE guild_id = :guild AND day = :day)
           FROM seats JOIN games ON id = seats.game_id JOIN deals ON deals.game_id = id
           WHERE user_id = :user AND day = :day""",
        {"guild": table.guild_id, "day": day, "user": user},
    ) == [(table.id, True)], f"{user} has more than one try, or other cards, on day {day}"
    tries = await reader.run(
        "SELECT game_id, won, points FROM tries WHERE guild_id = ? AND user_id = ? AND day = ?",
        [table.guild_id, user, day],
    )
    assert [(game, won is not None) for game, won, _ in tries] == [
        (table.id, bool(table.ending))
    ], f"game {table.id} and its try disagree: {tries}"
    return [(1, user, won, points) for _, won, points in tries if won is not None]
