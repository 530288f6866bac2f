"""What must hold once things are calm."""

import re
from collections import defaultdict

from bot.screens.kit.faces import written
from bot.screens.kit.language import ENGLISH
from db.connection import Connection
from db.play import games
from db.record import totals
from engine.table.model import Phase
from tests.soak.diary import moment_of
from tests.support.club import DAY

HOUR = 3600
_SLACK_SECONDS = 5 * 60 + 5  # by which a slow deadline may be shown too early


async def stored(club, game_id):
    """None for a game that a restore, its player or its age has deleted."""
    return await club.bot.db.look_up(games.load, game_id) or (None, None)


async def calm_down(club):
    """Waits for the retries, whose pauses are at most half a minute or else four hours."""
    await club.wait(45)
    for _ in range(9):
        if club.sql("SELECT 1 FROM games WHERE last_failed_at"):
            await club.wait(HOUR / 2)
    assert not club.sql("SELECT id FROM games WHERE last_failed_at")


async def public_messages_are_true(club, diary, crowd):
    for (game_id,) in club.sql(
        "SELECT id FROM games WHERE ending IS NULL AND kind IN ('shared', 'challenge')"
    ):
        table, posts = await stored(club, game_id)
        if table.is_without_bot:  # only a press lets the bot write there
            friend = next(f for f in crowd.friends if f.id in table.playing)
            await crowd.press(friend, await friend.slash("help"), f"hand:{game_id}")
            table, posts = await stored(club, game_id)
        if not table.ending:
            channel = next(c for c in (*crowd.channels, club.group_dm) if c.id == table.channel_id)
            [shown] = [
                message for message in club.messages(channel) if message.id == posts.board_id
            ]
            _shows_the_table(shown, table, seat=None)
            _shows_the_deadline(shown, table, diary.now)
            _has_told_whoever_is_awaited(diary, table)
            diary.counts["boards checked"] += 1


def _shows_the_table(shown, table, seat):
    if "Turn my reminders off" in shown.labels and not shown.private:
        assert f"<@{table.in_turn}>" in shown, shown
    elif table.phase is Phase.LOBBY:
        assert seat is not None or all(s.name in shown for s in table.seats), shown
    elif table.phase is Phase.PLAYING:
        deal = table.log.deal
        played = {card for turn in deal.history for card in (turn.top, *turn.cards)} | {deal.top}
        in_words = written(ENGLISH.spelled_out, deal.top) in shown
        assert in_words or deal.top in shown.cards_named(), shown
        if seat is None:
            assert shown.cards_named() <= played, f"a hidden card is on {shown}"
            to_move = table.seats[deal.turn]
            is_named = to_move.name in shown or f"<@{to_move.user_id}>" in shown
            assert is_named or not table.present, shown
        assert deal.seed.hex() not in repr(shown.parts)
    else:
        assert not shown.cards, f"a deal that is over still offers cards: {shown}"


def _shows_the_deadline(shown, table, now):
    deadlines = [int(at) for at in re.findall(r"<t:(\d+):R>", shown.text)]
    # Without the bot no clock ends a slow turn, so its deadline can be in the past.
    assert (table.is_without_bot and table.is_slow) or all(
        at >= now - _SLACK_SECONDS for at in deadlines
    ), f"past at {now}: {shown}"
    if table.deadline:
        assert deadlines and deadlines[0] >= int(table.deadline), shown


def _has_told_whoever_is_awaited(diary, table):
    moment, user_id = moment_of(table), table.awaited
    if not (user_id and table.has_plain_message):
        return
    posts = [post for post in diary.posts[diary.restored_at :] if post.moment == moment]
    assert posts, f"game {table.id} was never announced at {moment}"
    knows = (user_id, moment) in diary.caused or user_id in diary.ever_muted
    is_quiet = table.challenged and table.is_quiet
    assert knows or is_quiet or any(user_id in post.pinged for post in posts), posts


async def old_messages_come_true(club, diary, crowd):
    """A press that does nothing else brings the game as it stands."""
    old = [
        (player, shown, label)
        for player in crowd.everyone()
        for shown in club.messages(player.channel, viewer=player.id)
        for label in ("More", "Back", "My hand")
        if label in shown.labels and re.match("more|back|hand", shown.button(label)["custom_id"])
    ]
    for player, shown, label in crowd.rng.sample(old, min(len(old), 8)):
        custom_id = shown.button(label)["custom_id"]
        answer = await crowd.press(player, shown, custom_id)
        table, _ = await stored(club, int(custom_id.split(":")[1]))
        seat = table and table.seat_of(player.id)
        now = [m for m in club.messages(player.channel, viewer=player.id) if m.id == shown.id]
        if answer and seat is not None:
            _shows_the_table(answer, table, seat)
        if now and table and (seat is not None or not shown.private):
            _shows_the_table(now[0], table, seat if shown.private else None)
        if now and shown.private and seat is None:
            assert not now[0].cards, now[0]
        diary.counts["old messages checked"] += 1


def posts_are_bounded(diary):
    """A moment has an announcement, a reminder or a last call, and a board that moved down."""
    by_moment = defaultdict(list)
    for post in diary.posts:
        by_moment[post.moment].append(post)
    for moment, posts in by_moment.items():
        causes = posts[-1].disturbances - posts[0].disturbances
        assert moment is None or len(posts) <= 3 + causes, posts
        assert moment is None or sum(bool(post.pinged) for post in posts) <= 2 + causes, posts


def nobody_is_pestered(diary):
    recent = defaultdict(dict)  # by place and person: the time of each request, by its number
    first_posts = {post.moment: post for post in reversed(diary.posts)}
    for number, post in enumerate(diary.posts):
        # A challenge that a restore brings back is announced again, and is no new request.
        if not post.is_request or (post.moment and first_posts[post.moment] is not post):
            continue
        for user_id in post.pinged:
            since = max((n for n in diary.fresh_starts[user_id] if n <= number), default=0)
            times = recent[post.place, user_id]
            times[number] = post.at
            unanswered = [n for n, at in times.items() if n >= since and at > post.at - DAY]
            assert len(unanswered) <= 3, f"{user_id} is mentioned for request {len(unanswered)}"


async def nothing_is_stuck_or_kept(club, diary):
    """With nobody pressing, every game ends, says so, and leaves memory."""
    diary.counts["games"] += club.sql("SELECT count(*) FROM games")[0][0]
    diary.counts["results"] += club.sql("SELECT count(*) FROM results")[0][0]
    for _ in range(15):
        if club.sql("SELECT 1 FROM games WHERE ending IS NULL"):
            await club.wait(2 * DAY)
    await club.wait(5 * HOUR)
    assert not club.sql("SELECT id FROM tournaments WHERE ended_at IS NULL OR board_id")
    assert not club.sql(
        """SELECT id FROM games
           WHERE ending IS NULL OR due_at OR to_delete != '' OR (has_bot AND board_id)"""
    )
    delivery = club.bot.delivery
    assert not (club.bot.tables._held or club.bot.tournaments._held)
    assert (delivery._of_table, delivery._of_tournament, delivery.hands._of_game) == ({}, {}, {})


async def nothing_is_recorded_twice(club):
    assert not club.sql("SELECT 1 FROM results GROUP BY game_id, deal HAVING sum(won) > 1")
    assert not club.sql("SELECT 1 FROM meetings GROUP BY game_id HAVING 2 * sum(won) != count(*)")
    assert not club.sql(
        "SELECT 1 FROM meetings WHERE won GROUP BY game_id HAVING count(DISTINCT user_id) > 1"
    )
    kept = await club.bot.db.look_up(Connection.run, "SELECT * FROM totals")
    for guild_id in (0, club.guild.id):
        await club.bot.db.write(totals.rebuild, guild_id)
    assert await club.bot.db.look_up(Connection.run, "SELECT * FROM totals") == kept
