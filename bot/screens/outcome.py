"""The end of a deal or a game, in a hand and on the board."""

from bot.screens import controls, story, words
from bot.screens.faces import written
from bot.screens.layout import (
    GREEN,
    TEXT_LIMIT,
    Accent,
    Button,
    Screen,
    button,
    divider,
    dots,
    lines,
    screen,
    small,
)
from engine.cards import Cards, value_of
from engine.table.model import Award, Ending, Phase, Presence
from engine.table.view import TableView

_ENDINGS = {
    Ending.RESIGNED: "You resigned",
    Ending.IDLE: "Closed: idle for too long",
    Ending.EXPIRED: "Closed: idle for seven days",
    Ending.SET_ASIDE: "Closed: this game could not be restored, and counts for nobody",
    Ending.DESERTED: "Closed: everyone left",
    Ending.FINISHED_EARLY: "The match was finished early, with no winner",
    Ending.MODERATOR: "A moderator ended this game",
    Ending.CHANNEL_LOST: "Closed: the bot lost this table's channel",
    Ending.NOT_SHOWN: "Closed: Discord would not show this table",
}


def private(table: TableView, notice: str, footer: str) -> Screen:
    assert table.me is not None
    names = words.names_for(table)
    seat = table.seats[table.me]
    award = next((award for award in table.awards if award.user_id == seat.user_id), None)
    head = lines(_headline(table, names), _earned(table, award))
    tail = lines(_hands(table, names, in_full=True), _next_deal(table), notice)
    last = ""
    if table.deal and table.revealed:
        room = TEXT_LIMIT - len(head + tail + footer) - 1
        last = story.story(table.deal.history[-1:], names, room)

    if table.phase is Phase.CLOSED:
        again = button("Play again", controls.PlayAgain(table.id), GREEN)
        rematch = button("Rematch", controls.Rematch(table.id), GREEN)
        buttons = [rematch if table.kind.has_board else again]
    elif seat.presence is Presence.LEFT:
        buttons = [button("Rejoin", controls.Join(table.id), GREEN)]
    else:
        buttons = [] if seat.ready else [_next_deal_button(table)]
        if seat.host and table.kind.has_board:
            buttons.append(button("Finish match", controls.FinishMatch(table.id)))
        buttons.append(button("Leave", controls.Leave(table.id)))
    if table.deal:
        buttons.append(button("Review", controls.Review(table.id, table.number)))
    accent = Accent.WON if _victor(table) == table.me else Accent.OVER
    return screen(accent, head, divider() if tail else [], lines(last, tail), buttons, footer)


def public(table: TableView) -> Screen:
    names = words.names_for(table)
    winner = next((award for award in table.awards if award.won), None)
    if table.phase is Phase.CLOSED:
        restored = table.ending is not Ending.SET_ASIDE
        buttons = [button("Rematch", controls.Rematch(table.id), GREEN)] if restored else []
    else:
        buttons = [
            _next_deal_button(table),
            button("My hand", controls.MyHand(table.id)),
            button("Finish match", controls.FinishMatch(table.id)),
        ]
    return screen(
        Accent.OVER if _victor(table) is None else Accent.WON,
        lines(_headline(table, names), _earned(table, winner) if winner else None),
        divider() if table.revealed else [],
        lines(_hands(table, names, in_full=False), _next_deal(table)),
        buttons,
        small(words.terms(table)),
    )


def _victor(table: TableView) -> int | None:
    if table.champion is not None:
        return table.champion
    played_out = table.deal and table.ending in (None, Ending.PLAYED_OUT)
    return table.deal.winner if table.deal and played_out else None


def _headline(table: TableView, names: list[str]) -> str:
    def wins(seat: int) -> str:
        absent = story.absence(table.seats[seat])
        return "You win" if seat == table.me and not absent else f"{owner(seat)}{absent} wins"

    def owner(seat: int) -> str:
        return "Your seat" if seat == table.me else names[seat]

    if table.ending in _ENDINGS:
        return f"## {_ENDINGS[table.ending]}"
    assert table.deal
    if table.deal.winner is None:
        return "## Stalemate\nNobody went out in 1,000 turns, so this deal counts for nobody."
    score = f"**{sum(map(value_of, table.revealed)):,}**"
    if table.champion is not None:
        last_deal = f"{wins(table.deal.winner)} the last deal, scoring {score}"
        return f"## 🏆 {wins(table.champion)} the match\n{last_deal}"
    deal = f" deal {table.number}" if table.rules.target else ""
    return f"## {wins(table.deal.winner)}{deal}!\nScore {score}"


def _earned(table: TableView, award: Award | None) -> str:
    if award is None:
        return "Not recorded" if table.deal else ""
    points = f"**+{award.points} points**" if award.won else "Recorded as a loss"
    if award.rank_after is None:
        return points
    if award.rank_before in (None, award.rank_after):
        return dots(points, f"Rank #{award.rank_after:,}")
    return dots(points, f"Rank #{award.rank_before:,} → **#{award.rank_after:,}**")


def _hands(table: TableView, names: list[str], *, in_full: bool) -> str:
    """What everyone was left with, as cards or as a count, and the match totals."""

    def shown(cards: Cards) -> str:
        if not cards:
            return "out"
        if not in_full:
            return f"{words.count(len(cards), 'card')} = {value_of(cards)}"
        return f"{' '.join(map(written, cards))} = {value_of(cards)}"

    rows = []
    for number, seat in enumerate(table.seats):
        left = shown(table.revealed[number]) if table.revealed else None
        total = f"total **{seat.total}**" if table.rules.target and table.deal else None
        ready = " ✓" if seat.ready and table.phase is Phase.BETWEEN_DEALS else ""
        if left or total:
            rows.append(f"{names[number]}{ready}: {dots(left, total)}")
    return lines(*rows)


def _next_deal(table: TableView) -> str:
    if table.phase is not Phase.BETWEEN_DEALS or not table.deadline:
        return ""
    return small(f"Next deal {words.moment(table.deadline)}, or when everyone is ready")


def _next_deal_button(table: TableView) -> Button:
    return button("Next deal", controls.NextDeal(table.id, table.number), GREEN)
