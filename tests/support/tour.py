"""A visit to every screen. `shoot(name, player, shown)` is called at each."""

from tests.support.deals import HEARTS, MISFITS, stack_a_slow_win, stack_a_win, win_solo
from tests.support.tournament_tour import tournament_tour


async def tour(shoot, club, alex, blair, casey, stack):
    """Alex is a moderator, and turns last five minutes."""
    await solo(shoot, alex, stack)
    await rule_sets(shoot, alex, stack)
    await household_sets(shoot, alex, stack)
    await shared(shoot, club, alex, blair, casey, stack)
    await big_table(shoot, club, alex, blair)
    await match(shoot, club, blair, casey, stack)
    await game_night(shoot, club, alex, blair, casey, stack)
    await slow_games(shoot, club, alex, blair, casey, stack)
    await hints(shoot, alex, stack)
    await in_words(shoot, alex, stack)
    await tournament(shoot, club, alex)
    await tournament_tour(shoot, club, alex, blair)
    await daily(shoot, club, alex)
    await records(shoot, alex)


async def solo(shoot, alex, stack):
    await shoot("help", alex, await alex.slash("help"))
    await shoot("leaderboard-empty", alex, await alex.slash("leaderboard"))
    stack("3H QH 7C 8S 4D JD KS", "7D 9H 2C 5C 6S 10S AD", top="5D", stock="7H 9S 2S 3S")
    await shoot("hand-dealt", alex, await alex.slash("solo", level="expert"))
    await shoot("hand", alex, await alex.press("4♦"))
    await shoot("rules", alex, guide := await alex.slash("rules"))
    await shoot("hash", alex, await alex.press("Check the shuffle", guide))
    await shoot("hand-refusal", alex, await alex.press("K♠"))
    await shoot("hand-suits", alex, await alex.press("8♠"))
    await alex.press("Back")
    await shoot("hand-drawn", alex, await alex.press("Draw"))
    await shoot("hand-more", alex, await alex.press("More"))
    await shoot("hint-question", alex, await alex.press("Hint"))
    await shoot("hint", alex, await alex.press("Take the hint"))
    await shoot("resume-or-resign", alex, await alex.slash("solo", level="master"))
    await shoot("leave", alex, await alex.press("Leave"))
    await alex.press("Stay")
    await shoot("solo-end", alex, await alex.play_out())
    await shoot("review", alex, review := await alex.press("Review"))
    await shoot("seed", alex, await alex.press("Check the shuffle", review))
    await shoot("solo-won", alex, await win_solo(alex, stack, level="expert"))
    for _ in range(3):
        await win_solo(alex, stack, level="master")
    await shoot("feat-announcement", alex, alex.club.board)

    others = [f"{rank}{suit}" for suit in "SDC" for rank in "A2345679JQ"]
    stock = " ".join([*others[7:], "KC"])
    stack(" ".join(others[:7]), "AH 2H 3H 4H 5H 6H 7H", top="KH", stock=stock)
    await alex.solo("until")
    await alex.press("Draw")
    await shoot("hand-paged", alex, await alex.press("Next"))
    await shoot("resigned", alex, await alex.play("Leave", "Leave"))


async def rule_sets(shoot, alex, stack):
    stack("8H 8S 8D 8C 9C KC JS", "7H 7S 10H QH AH KH 9H", top="9S", stock="AS AD", rules="mau-mau")
    await shoot("mau-mau", alex, await alex.slash("solo", rules="mau-mau", opponents=1))
    await shoot("mau-mau-rules", alex, await alex.press("Rules"))
    await alex.press("Back")
    await shoot("call-too-early", alex, await alex.play("8♠", "8♥", "8♦", "8♣", "Last card!"))
    await shoot("penalty", alex, await alex.press("9♣"))
    await alex.play("Leave", "Leave")
    await shoot("countdown", alex, await alex.slash("solo", rules="countdown", opponents=2))
    await shoot("countdown-rules", alex, await alex.slash("rules"))
    await shoot("countdown-between", alex, await alex.play_out())
    await shoot("countdown-leave", alex, await alex.press("Leave"))
    await alex.press("Leave")
    menus = await alex.choose(await alex.slash("solo", rules="custom"), "Start from", "Switch")
    await shoot("editor", alex, menus)
    await shoot("editor-refused", alex, refused := await alex.edit(menus, "Skip: 8", "Skip: A"))
    menus = await alex.press("Back", refused)
    menus = await alex.edit(menus, "Drawing", "Draw until playable")
    menus = await alex.edit(menus, "Hand size", "4 cards each")
    menus = await alex.edit(menus, "Draw two: 2", "Draw two: 7")
    menus = await alex.edit(menus, "House rules", "Must play", "Short deck", "Last-card call")
    await shoot("editor-full", alex, menus := await alex.type_target(menus, "250"))
    await shoot("editor-replaced", alex, await alex.choose(menus, "Start from", "Countdown"))


async def household_sets(shoot, alex, stack):
    await shoot("black-jack-rules", alex, guide := await alex.slash("rules", rules="black-jack"))
    await shoot("pesten-rules", alex, await alex.choose(guide, "Learn another", "Pesten"))
    stack("9H 9S 9C JH 2D AD 8C", "JS 3D 4D 5D 6D 7D 10D", top="2H")
    await shoot("black-jack", alex, await alex.slash("solo", rules="black-jack", opponents=1))
    await shoot("black-jack-several", alex, await alex.play("9♥", "9♠", "8♣"))
    await shoot("black-jack-debt", alex, await alex.press("Done"))
    await shoot("black-jack-cancelled", alex, await alex.press("J♥"))
    await alex.play("Leave", "Leave")
    stack("JK 7H 4H 2S 8S AC 5C", "7D 7S 2C 3S 5S 6S 9S", top="JK", rules="pesten")
    await shoot("pesten", alex, await alex.slash("solo", rules="pesten", opponents=1))
    await shoot("pesten-again", alex, await alex.press("7♥"))
    await shoot("pesten-joker", alex, await alex.play("Joker", "Spades"))
    await alex.play("Leave", "Leave")
    menus = await alex.choose(await alex.slash("solo", rules="custom"), "Start from", "Black Jack")
    await shoot("editor-black-jack", alex, menus)
    await shoot("editor-stacking", alex, page := await alex.press("Stacking", menus))
    menus = await alex.choose(page, "", "Stack any draw card")
    await shoot("editor-power", alex, page := await alex.choose(menus, "special", "Draw two: 2"))
    page = await alex.choose(page, "single cards", "Pick among J♠\ufe0e J♥ J♦ J♣\ufe0e")
    await shoot("editor-single-cards", alex, page := await alex.choose(page, "", "Draw two: J♥"))
    menus = await alex.press("Back", page)
    switches = ("Must play", "Jokers", "Several of a rank", "Last-card call")
    menus = await alex.edit(menus, "House rules", *switches)
    menus = await alex.edit(menus, "Go again: none", "Go again: 7", "Go again: 10")
    await shoot("editor-crowded", alex, await alex.edit(menus, "Length", "Match to 200"))


async def shared(shoot, club, alex, blair, casey, stack):
    stack("8C 2H 9D KS 4S", "2D QC 5H 6H JS", "AH 3D 7S 10C KD", "3C 4C 9H JH 6D", top="QH")
    await club.table(alex, blair, casey, computers=["Master"], start=False, game="Action")
    await shoot("lobby", alex, club.board)
    await shoot("hand-waiting", blair, blair.hand)
    await shoot("levels", alex, await alex.press("Add computer", club.board))
    length = await alex.press("Length", await alex.press("Rules", club.board))
    await shoot("editor-length", alex, length)
    await shoot("editor-target", alex, length, form="Type a target")
    await shoot("editor-target-refused", alex, await alex.type_target(length, "abc"))
    await alex.press("Start", club.board)
    await alex.press("2♥")
    await shoot("hand-debt", blair, blair.hand)
    await blair.press("2♦")
    await casey.press("Draw")
    await alex.play("8♣", "Spades")
    await shoot("board", blair, club.board)
    await shoot("hand-out-of-turn", casey, casey.hand)
    await club.wait(101)
    await shoot("reminder", blair, club.reminders[0])
    await shoot(
        "reminders-off", blair, await blair.press("Turn my reminders off", club.reminders[0])
    )
    await club.wait(200)
    await shoot("hand-timed-out", blair, blair.hand)
    await shoot("hand-left", casey, await casey.play("Leave", "Leave"))
    await shoot("end-question", alex, question := await alex.slash("end"))
    await alex.press("End the game", question)
    await shoot("board-closed", alex, club.board)


async def big_table(shoot, club, alex, blair):
    await club.table(blair, computers=["Easy", "Normal", "Expert"] * 3, target="100")
    for _ in range(3):
        await blair.move()
    await shoot("board-big", blair, club.board)
    await shoot("hand-big-table", blair, blair.hand)
    await alex.slash("end")


async def match(shoot, club, blair, casey, stack):
    stack_a_win(stack)
    await club.table(blair, casey, target="150")
    for deal in ("between-deals", "match-end"):
        for card in HEARTS.split():
            if casey.hand.my_turn:
                await casey.press("Draw")
            await blair.press(card)
        await shoot(f"board-{deal}", blair, club.board)
        await shoot(f"hand-{deal}", blair, blair.hand)
        stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
        await club.wait(31)


async def game_night(shoot, club, alex, blair, casey, stack):
    await blair.press("Rematch", club.board)
    await shoot("rematch", blair, club.board)
    await casey.press("Join the rematch", casey.hand)
    await blair.slash("eights", invite=alex.actor)
    await shoot("invitation", alex, invitation := club.messages()[-1])
    await blair.press("Start", club.board)
    await shoot("latecomer", alex, await alex.press("Join", invitation))
    await shoot("board-latecomer", alex, club.board)
    await alex.slash("end")


async def slow_games(shoot, club, alex, blair, casey, stack):
    await alex.choose(await alex.slash("settings"), "Play panel", club.channel)
    await shoot("panel", blair, panel := club.board)
    await shoot("subscribed", casey, told := await casey.press("Tell me about tables", panel))
    await casey.press("Stop telling me", told)
    stack_a_slow_win(stack)
    await shoot("challenge-sent", blair, await blair.slash("challenge", player=casey.actor))
    await shoot("challenge", casey, club.plain[-1])
    await casey.press("Accept", club.plain[-1])
    await shoot("slow-hand", blair, await blair.press("3♥"))
    await club.wait(125)
    await shoot("slow-turn", casey, club.plain[-1])
    await shoot("games", casey, await casey.press("My games", panel))
    for card in HEARTS.split()[1:]:
        await casey.press("Draw")
        await blair.press(card)
    await shoot("slow-end", casey, club.plain[-1])
    await shoot("slow-lost", casey, casey.hand)


async def hints(shoot, alex, stack):
    stack("5S 8C KD", "7D 7H 7C", top="5D")
    await alex.solo("hand=3")
    await shoot("hint-3-cards", alex, await alex.press("Hint"))
    await shoot("hint-suits", alex, await alex.press("8♣"))
    await alex.play("Back", "Leave", "Leave")
    drawn = "2S 3S 4S 6S JS QS 2C 3C 4C KC 2H 3H 4H"
    stack("8C 5S 9D JD 9H QH KH", "3D 4D 6D 7D 10D QD KD", top="AD", stock=drawn + " 9S")
    await alex.solo("until")
    await alex.press("Draw")
    await shoot("hint-many-cards", alex, await alex.play("Hint", "Take the hint"))
    await alex.play("Leave", "Leave")


async def in_words(shoot, alex, stack):
    await alex.press("Words instead of pictures", await alex.slash("help"))
    stack("3H QH 7C 8S 4D JD KS", "7D 9H 2C 5C 6S 10S AD", top="5D")
    await shoot("words-hand", alex, await alex.slash("solo", rules="classic", opponents=1))
    await shoot("words-hint", alex, await alex.play("Hint", "Take the hint"))
    await alex.press("Pictures instead of words", await alex.press("More"))
    await alex.play("Leave", "Leave")


async def tournament(shoot, club, alex):
    """48 people with the longest names. Only Alex plays, so the rest go to their stand-ins."""
    await shoot("tournament-entered", alex, await alex.slash("tournament", rounds=1))
    crowd = [club.member(f"{number:02} {'Ẅ_*' * 10}"[:32]) for number in range(47)]
    for player in crowd:
        await player.press("Join", club.board)
    await shoot("tournament-sign-up", alex, club.board)
    await shoot("tournament-cancel", alex, await alex.press("Cancel", club.board))
    await shoot("tournament-hand", alex, await alex.press("Start", club.board))
    await shoot("tournament-mention", alex, club.messages()[-1])
    await shoot("tournament-round", alex, club.board)
    while "Play goes on" not in club.board:
        await (alex.move() if alex.hand.my_turn else club.wait(15))
    await shoot("tournament-break", alex, club.board)
    await shoot("tournament-deal-over", alex, alex.hand)
    await shoot("tournament-standings", alex, await alex.press("Standings", club.board))
    await club.wait(21)
    await shoot("tournament-champion", alex, club.board)


async def daily(shoot, club, alex):
    await shoot("daily", alex, await alex.slash("daily"))
    await shoot("daily-leave", alex, await alex.press("Leave"))
    await alex.press("Stay")
    await shoot("daily-result", alex, await alex.play_out())
    await alex.press("Share")
    await shoot("daily-shared", alex, shared := club.board)
    await shoot("daily-leaderboard", alex, await alex.slash("leaderboard", board="daily"))
    await alex.choose(await alex.slash("settings"), "daily post", club.channel)
    await club.wait(26 * 3600)
    await shoot("daily-post", alex, club.board)
    await shoot("daily-older-post", alex, await alex.press("Play", shared))
    await shoot("daily-review", alex, await alex.slash("review"))


async def records(shoot, alex):
    await shoot("leaderboard", alex, await alex.slash("leaderboard"))
    await shoot("last-week", alex, await alex.slash("leaderboard", period="last_week"))
    await shoot("stats", alex, stats := await alex.slash("stats"))
    await shoot("feats", alex, await alex.press("All feats", stats))
    await shoot("settings", alex, settings := await alex.slash("settings"))
    await shoot(
        "seasons-and-bars", alex, settings := await alex.press("Seasons and bars", settings)
    )
    await alex.press("Find a player by name", settings)
    await shoot("found-players", alex, await alex.fill(name="0"))
    await shoot("new-season", alex, await alex.press("New season", settings))
    await shoot("forget-me", alex, await alex.slash("forget-me"))
