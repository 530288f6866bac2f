import asyncio
import re
from random import Random

import pytest

from db.calendar import date_of
from engine import Deal, Rules
from engine.ai import Level, choose
from engine.ai.simple import beginner, normal
from engine.table import daily
from engine.table.daily import find_deal
from tests.support.club import DAY
from tests.support.deals import win_solo
from tests.support.ledger import ledger_of

HOUR = 3600
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SUIT_NAMES = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


async def play_masters_line(club, player):
    await player.slash("daily")
    [(line,)] = club.sql("SELECT line FROM dailies ORDER BY day DESC LIMIT 1")
    for move in line.split():
        card, _, named = move.partition(">")
        await player.press(card.title() if card.islower() else card[:-1] + SUITS[card[-1]])
        if named:
            await player.press(SUIT_NAMES[named])
    return player.hand


async def finish(player):
    await player.slash("daily")
    return await player.play_out()


async def skip_to_hour(club, hour):
    """Of the next day, in UTC."""
    now = club.env.now().timestamp()
    await club.wait((now // DAY + 1) * DAY + hour * HOUR - now)


def played(seed, next_move):
    """Whether the person wins, and their turns."""
    deal = Deal.start(Rules(), 2, seed, 1)
    while not deal.over:
        view = deal.view(deal.turn)
        deal = deal.after(choose(view, Level.EXPERT, None) if deal.turn else next_move(view))
    return deal.winner == 0, sum(turn.seat == 0 for turn in deal.history)


@pytest.mark.parametrize("day", range(20454, 20461))
def test_par_is_masters_and_beyond_the_beginner_and_normal(day):
    rng = Random(day)
    found = find_deal(day, lambda: rng.randbytes(32))
    line = iter(found.line)
    assert played(found.seed, lambda _: next(line)) == (True, found.par)
    assert found.par <= 20
    won, turns = played(found.seed, lambda view: beginner(view, rng))
    assert won == (f"{date_of(day):%a}" in ("Mon", "Tue", "Wed", "Thu"))
    tries = [played(found.seed, lambda view: normal(view, rng)) for _ in range(10)]
    assert not any(won and turns <= found.par for won, turns in [(won, turns), *tries])


async def test_everyone_gets_the_same_cards_and_replies_and_only_one_try(club, ann, bob):
    first = await ann.slash("daily")
    assert re.search(r"Daily deal of Jan 1, 2026 · Par \d+ · Ends <t:1767315600:f>", first.text)
    assert "Hint" not in (await ann.press("More")).labels
    await ann.press("Back")
    await club.restart()
    assert (await bob.slash("daily")).cards == first.cards
    for player in (ann, bob):
        await player.play_out()
    assert len(set(club.sql("SELECT seed, moves FROM deals"))) == 1
    again = await ann.slash("daily")
    assert "Next daily deal: <t:1767312000:f>" in again
    assert club.sql("SELECT count(*) FROM games") == [(2,)]

    elsewhere = club.member("Ann", club.env.create_guild().create_text_channel("cards"), ann.user)
    assert (await elsewhere.slash("daily")).cards != first.cards
    await club.wait(DAY)
    assert (await ann.slash("daily")).cards not in ([], first.cards)


async def test_masters_line_makes_par_and_earns_points_only(club, ann, bob):
    await bob.slash("daily")
    [(par,)] = club.sql("SELECT par FROM dailies")
    end = await play_masters_line(club, ann)
    assert f"Won in {par} turns · On par!\n+100 points · Place #1 for the day" in end
    while bob.hand.my_turn:
        await bob.press("Pass" if "Pass" in bob.hand.labels else "Draw")
    assert "+20 points · Place #2" in bob.hand
    assert re.search(rf"Lost after \d+ turns · Par {par}", bob.hand.text)
    await bob.press("Share")
    assert "Lost after" in club.board and "🟩" not in club.board
    assert "Ann · 100" in await ann.slash("leaderboard")
    for board in ("wins", "best"):
        assert "Nobody yet" in await ann.slash("leaderboard", board=board)
    assert re.search(
        rf"Par {par}\n` 1` Ann · won in {par} turns.* 🥇\n` 2` Bob · lost by \d+$",
        (await bob.slash("leaderboard", board="daily")).text,
    )
    await ledger_of(club).assert_totals_can_be_rebuilt()


async def test_yesterdays_board_is_a_press_away(club, ann):
    await ledger_of(club).daily("C", daily.Score(True, 8, 5))
    board = await ann.pick("Daily", await ann.slash("leaderboard", period="week"))
    assert "` 1` C · won in 8 turns" in board
    await club.wait(DAY)
    assert "Nobody has finished it" in await ann.pick("Today", board)
    yesterday = await ann.pick("Yesterday", board)
    assert "C · won in 8 turns" in yesterday
    assert "C · 100" in await ann.pick("Points", yesterday)


async def test_leaving_spends_the_try(club, ann):
    await ann.slash("daily")
    assert "spends your one try" in await ann.press("Leave")
    await ann.press("Leave")
    assert "That was your try" in await ann.slash("daily")
    assert club.results() == club.sql("SELECT * FROM totals") == []


@pytest.mark.parametrize(("finished_at", "counts"), [(0.9, True), (1.01, False)])
async def test_a_try_from_before_midnight_counts_until_one(club, ann, finished_at, counts):
    await club.wait(23 * HOUR)
    first = await ann.slash("daily")
    await skip_to_hour(club, finished_at)
    if counts:
        assert (await ann.slash("daily")).cards == first.cards
        assert re.search("Daily deal of Jan 1, .* Ends <t:1767315600:f>", ann.hand.text)
        end = await ann.play_out()
    else:
        end = await ann.press("Draw")
        assert "not finished in time" in end
    assert "Daily deal of Jan 1" in end and "Next daily deal" not in end
    assert ("Review" in end.labels) is not counts
    assert club.sql("SELECT count(points) FROM tries") == [(counts,)]
    todays = await ann.press("Play today's deal", end)
    assert todays.my_turn and "Daily deal of Jan 2" in todays


async def test_the_streak_goes_over_midnight_and_one_missed_day_but_not_two(club, ann):
    await club.wait(23.9 * HOUR)
    assert "Daily streak: 1 day" in await finish(ann)
    await skip_to_hour(club, 0.1)
    assert "Daily streak: 2 days" in await finish(ann)
    await club.wait(2 * DAY)
    assert "Daily streak 2 days" in await ann.slash("stats")
    assert "Daily streak: 3 days" in await finish(ann)
    await club.wait(3 * DAY)
    assert "Daily streak" not in await ann.slash("stats")


async def test_nothing_gives_the_deal_away_until_one_oclock(club, ann, bob):
    await finish(ann)
    [(seed,)] = club.sql("SELECT seed FROM dailies")
    await ann.press("Share")
    assert "shared this result already" in await ann.press("Share")
    [post] = club.messages()
    turns = [turn for turn in (await club.deal()).history if turn.seat == 0]
    squares = ["⬜" if not t.card else "🟨" if t.card.rank == 8 else "🟩" for t in turns]
    assert re.findall("[🟩🟨⬜]", post.text.replace("🟥", "🟩")) == squares[:24]
    await bob.slash("leaderboard", board="daily")
    assert not any(shown.cards_named() for shown in club.messages(viewer=bob.id))
    await skip_to_hour(club, 0.99)
    assert ann.hand.labels == ["Share", "Leaderboard"]
    assert "The review opens at <t:1767315600:f>" in ann.hand
    assert "review opens at" in await ann.press_id(f"review:{club.game_id}:1", ann.hand)
    assert "review opens at" in await ann.slash("review")
    assert not any(seed.hex() in repr(request.json) for request in club.env.http_requests)
    await club.wait(60)
    review = await ann.slash("review")
    assert seed.hex() in await ann.press("Check the shuffle", review)
    assert "Master's line: " in review
    await finish(ann)
    assert (await ann.slash("review")).text == review.text  # today's is passed over
    yesterday = await ann.pick("Yesterday", await ann.slash("leaderboard", board="daily"))
    assert (await ann.press("My review", yesterday)).text == review.text
    assert "did not try" in await bob.press("My review", yesterday)
    older = await bob.press("Play", post)
    assert "The deal of Jan 1, 2026 is over. Today's is the deal of Jan 2, 2026." in older
    assert (await bob.press("Play today's deal", older)).my_turn


async def test_hand_and_leave_ask_which_of_a_try_and_a_solo_game(club, ann):
    await ann.slash("solo")
    await ann.slash("daily")
    await club.restart()
    for game, footer in (("Daily deal", "Daily deal"), ("Solo against", "Normal · Classic")):
        hand = await ann.press_beside(game, await ann.slash("hand"))
        assert footer in hand and hand.cards
    assert "spends your one try" in await ann.press_beside("Daily", await ann.slash("leave"))


async def test_other_presses_are_answered_while_a_deal_is_found(club, ann, monkeypatch):
    def in_a_thread(*given):
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        return search(*given)

    search = daily.find_deal
    monkeypatch.setattr(daily, "find_deal", in_a_thread)
    assert (await ann.slash("daily")).my_turn


async def test_the_daily_post_goes_out_once_a_day_and_mentions_nobody(club, ann, mod):
    news = club.guild.create_text_channel("news")
    settings = await mod.slash("settings")
    assert "Daily post: off" in settings
    assert f"<#{news.id}>" in await mod.choose(settings, "daily post", news)
    assert club.messages(news) == []  # it is not yet 01:00
    await finish(ann)
    await club.restart(after=2 * HOUR)
    await club.restart(after=HOUR)
    assert len(club.messages(news)) == 1
    await skip_to_hour(club, 1.1)
    await club.restart(after=HOUR)
    _, post = club.messages(news)
    assert "Server streak: 1 day\n` 1` Ann" in post
    assert not post.stored.ping_user_ids
    await mod.press("Turn the daily post off", await mod.slash("settings"))
    await club.wait(DAY)
    assert len(club.messages(news)) == 2


async def test_the_post_counts_the_tied_whom_it_has_no_room_to_name(club, ann, mod):
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    ledger = ledger_of(club)
    await ledger.daily("First", daily.Score(True, 7, 5))
    for number in range(12):
        await ledger.daily(f"P{number}")
    await skip_to_hour(club, 1.1)
    assert "` 2` P8 · won in 9 turns, scoring 30 🥈\nand 3 more in place 2" in club.board
    assert (await ann.press("Play", club.board)).my_turn


async def test_the_post_pauses_after_seven_days_without_a_try_but_not_for_the_month(club, ann, mod):
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    await ledger_of(club).deal("Cat", 30)
    await club.wait(10 * DAY)
    assert len(club.messages()) == 7
    assert "paused until somebody tries /daily" in await mod.slash("settings")
    await club.restart(after=22.5 * DAY)  # down over the month's end
    await club.restart(after=DAY)
    assert [post.text for post in club.messages()[7:]] == [
        "## 🏆 The best of January 2026\n` 1` Cat · 30 🥇"
    ]
    await ann.slash("daily")
    assert "paused" not in await mod.slash("settings")
    await club.wait(DAY)
    [post] = club.messages()[8:]
    assert post.text.startswith("## Daily deal of Feb 4, 2026")


@pytest.mark.parametrize("how", ["deleted", "refused"])
async def test_the_daily_post_turns_itself_off_when_its_channel_is_lost(club, mod, how):
    news = club.guild.create_text_channel("news")
    await mod.choose(await mod.slash("settings"), "daily post", news)
    if how == "deleted":
        club.env.backend.delete_channel(news.id)
    else:
        club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    await club.wait(2 * HOUR)
    assert "turned off, because the bot could not post" in await mod.slash("settings")


async def test_forget_me_covers_the_daily(club, ann, stack):
    await win_solo(ann, stack)
    await finish(ann)
    await ann.press("Delete my data", await ann.slash("forget-me"))
    assert str(ann.id) not in club.dump()


async def test_a_days_shares_are_one_short_message_in_each_channel(club, ann):
    for number in range(7):
        player = club.member(f"Player{number}")
        await play_masters_line(club, player) if number else await finish(player)
        await player.press("Share")
        [shown] = club.messages()
        assert f"Player{number}" in shown
    assert "2 others shared earlier" in shown and "Player1" not in shown and "Player2" in shown
    elsewhere = ann.at(club.guild.create_text_channel("chat"))
    await finish(elsewhere)
    await elsewhere.press("Share")
    assert [message.id for message in club.messages()] == [shown.id]
    assert "Player" not in club.board_in(elsewhere.channel)


async def test_a_hard_day_says_so_everywhere_and_the_post_has_yesterdays_turnout(club, ann, mod):
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    assert "Hard" not in await play_masters_line(club, ann)  # It is a Thursday.
    await skip_to_hour(club, 2)
    assert "Hard" in club.board
    assert "Yesterday: 1 played, 1 met par · Server streak: 1 day" in club.board
    assert "Hard" in await ann.slash("daily")
    assert "Hard" in await ann.play_out()
    await ann.press("Share")
    assert "Hard" in club.board and "Daily streak: 2 days" in club.board
    assert "Played 2" in await ann.slash("stats")


async def test_a_loss_on_a_hard_day_has_at_most_45_words_before_the_players(club, ann):
    await skip_to_hour(club, 2)  # It is then a Friday.
    head, found, rest = (await finish(ann)).text.partition("Bolt (Expert): went out")
    assert found and "hard one to win" in head
    assert len([word for word in head.split() if any(map(str.isalnum, word))]) <= 45
    assert "Next daily deal" in rest and "The review opens" in rest


async def test_days_for_which_the_bot_was_down_break_no_streak(club, ann):
    await finish(ann)
    await club.restart(after=4 * DAY)
    assert "Daily streak: 2 days" in await finish(ann)
