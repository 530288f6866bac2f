"""The screens of a scheduled tournament, for the tour."""


async def tournament_tour(shoot, club, alex, onlooker):
    players = [alex, *(club.member(f"{number} {'Ẅ' * 8}") for number in range(4))]
    await shoot("night-refused", alex, await alex.slash("tournament", time="?"))
    entry = await alex.slash("tournament", day="tomorrow", time="0:20", rounds=1, weekly=True)
    await shoot("night-entered", alex, entry)
    for player in players:
        await player.press("Join", club.board)
    await shoot("night-sign-up", alex, club.board)
    await shoot("night-listed", alex, await alex.slash("tournament"))
    await shoot("night-which-time", alex, await alex.slash("tournament", time="8"))
    await shoot("night-leave", alex, await alex.press("Leave", club.board))
    [(start,)] = club.sql("SELECT max(starts_at) FROM tournaments")
    await club.wait(start - 60 - club.env.now().timestamp())
    await shoot("night-call", alex, call := club.plain[-1])
    for player in players:
        await player.press("Check in", call)
    await shoot("night-check-in", alex, club.board)
    await club.wait(61)
    await shoot("night-watched", onlooker, await onlooker.press("Watch", club.board))

    async def play_out():
        while player := next((p for p in players if p.hand.my_turn), None):
            await player.move()

    await play_out()
    await shoot("night-break", alex, club.board)
    await club.wait(21)
    await shoot("night-final", alex, club.board)
    await play_out()
    await club.wait(1)
    await shoot(
        "night-champion", alex, next(m for m in club.messages()[::-1] if "Standings" in m.labels)
    )
    next_week = next(shown for shown in club.messages() if "Join" in shown.labels and "48" in shown)
    await shoot("night-next-week", alex, next_week)
    await shoot("night-last-hand", alex, alex.hand)
