"""The end of a deal or a game, in a hand and on the board."""

from bot.screens.game import entrant, pictures, points, story
from bot.screens.game.hand_buttons import forget_button, next_game_button
from bot.screens.game.hand_state import HandState
from bot.screens.game.players import company, tonight
from bot.screens.game.table_top import cards_held, standing
from bot.screens.kit import controls
from bot.screens.kit.faces import all_written
from bot.screens.kit.language import Language
from bot.screens.kit.layout import (
    BLUE,
    GREEN,
    Accent,
    Component,
    Screen,
    button,
    room_beside,
    screen,
)
from bot.screens.kit.markup import bold, countdown_to, dots, lines, small, unbroken
from bot.screens.kit.names import Names, level_name, plain
from bot.screens.records import daily
from engine.cards import Cards
from engine.table.clock import BETWEEN_DEALS_SECONDS
from engine.table.lobby import next_level
from engine.table.model import Ending, Phase, Presence
from engine.table.scoring import prize
from engine.table.view import TableView

_MOST_SPELLED_OUT = 50  # cards, which leaves room in a message for sixteen long names


def private(lang: Language, table: TableView, state: HandState, answer: str, footer: str) -> Screen:
    assert table.me is not None
    seat = table.seats[table.me]
    review = button(lang.say("Review"), controls.Review(table.id, table.number))
    last_row = [review] if table.deal else []
    if table.daily:
        rows = daily.result_rows(lang, table, review)
    elif state.tournament and table.ending:
        rows = [[*entrant.buttons(lang, state.tournament, seat.user_id), *last_row]]
    elif table.phase is Phase.CLOSED:
        again, *offers = another_game(lang, table)
        if state.rematch_by:
            answer, again = rematch_news(lang, table, state.rematch_by)
        if state.next_game:
            offers.append(next_game_button(lang, state.next_game))
        if table.is_without_bot:
            last_row.append(button(lang.say("More"), controls.More(table.id)))
        rows = [[again, *last_row], offers]
        if table.is_without_bot and state.more:
            rows = [
                [forget_button(lang)],
                [button(lang.say("Back"), controls.Back(table.id), BLUE)],
            ]
    elif seat.presence is Presence.LEFT:
        rows = [[button(lang.say("Rejoin"), controls.Rejoin(table.id), GREEN), *last_row]]
    else:
        if seat.host and table.kind.has_board:
            last_row.append(button(lang.say("Finish match"), controls.FinishMatch(table.id)))
        last_row.append(button(lang.say("Leave"), controls.Leave(table.id)))
        rows = [[] if seat.ready else [_next_deal_button(lang, table)], last_row]
    accent = Accent.WON if points.victor(table) == table.me else Accent.OVER
    return _screen(lang, table, accent, answer, rows, footer)


def public(lang: Language, table: TableView, footer: str) -> Screen:
    if table.ending is Ending.SET_ASIDE:
        buttons, footer = [], ""
    elif table.tournament:
        my_hand = button(lang.say("My hand"), controls.TournamentHand(table.tournament.id))
        buttons = [my_hand, *another_game(lang, table)]
    elif table.phase is Phase.CLOSED:
        buttons = another_game(lang, table)
    else:
        buttons = [
            _next_deal_button(lang, table),
            button(lang.say("My hand"), controls.MyHand(table.id)),
            *way_in(lang, table),
            button(lang.say("Finish match"), controls.FinishMatch(table.id)),
        ]
    accent = Accent.OVER if points.victor(table) is None else Accent.WON
    return _screen(lang, table, accent, "", [buttons], footer)


def in_short(lang: Language, table: TableView) -> str:
    """For an onlooker, without the story."""
    names = Names(lang, table)
    return lines(
        points.verdict(lang, table, names), _hands(lang, table, names), company(lang, table)
    )


def rematch_news(lang: Language, table: TableView, host: str) -> tuple[str, Component]:
    text = bold(lang.say("{name} has asked for a rematch.", name=plain(host)))
    return text, button(lang.say("Join the rematch"), controls.Rematch(table.id), GREEN)


def way_in(lang: Language, table: TableView) -> list[Component]:
    """For the board of a game that has started. A tournament's table has no way in."""
    if table.tournament:
        return [button(lang.say("Standings"), controls.Standings(table.tournament.id))]
    buttons = [] if table.kind.is_challenge else [button(lang.say("Join"), controls.Join(table.id))]
    if any(seat.presence is Presence.LEFT and seat.user_id for seat in table.seats):
        buttons.append(button(lang.say("Rejoin"), controls.Rejoin(table.id)))
    return buttons


def _screen(
    lang: Language,
    table: TableView,
    accent: Accent,
    answer: str,
    rows: list[list[Component]],
    footer: str,
) -> Screen:
    names = Names(lang, table)
    head = points.verdict(lang, table, names)
    tail = lines(
        _hands(lang, table, names),
        _next_deal(lang, table),
        company(lang, table) if table.me is None else tonight(lang, table),
        answer,
    )
    room = room_beside(head, tail, footer)
    last_turns = story.recent(lang, table, names, room) if table.deal else ""
    picture = pictures.of_win(lang, table, points.victor(table))
    return screen(accent, head, tail, last_turns, *rows, footer, picture=picture)


def _hands(lang: Language, table: TableView, names: Names) -> str:
    """Everyone by place, with the cards left to them and their total in a match."""
    rules = table.rules
    if not (table.revealed or (table.deal and rules.is_match)):
        return ""
    keys = [_place_key(table, number) for number in range(len(table.seats))]
    rows = []
    for number in sorted(range(len(keys)), key=keys.__getitem__):
        place = 1 + sum(key < keys[number] for key in keys)
        is_ready = table.seats[number].ready and table.phase is Phase.BETWEEN_DEALS
        details = dots(
            _left_with(lang, table, table.revealed[number]) if table.revealed else None,
            standing(lang, table, number),
            (lang.say("ready") if lang.in_words else "✓") if is_ready else None,
        )
        row = lang.labelled(names.in_list(number), details)
        rows.append(f"`{place}` {bold(row) if number == table.me else row}")
    has_totals = rules.is_match and not rules.countdown
    return lines(*rows, small(lang.say("The lowest total wins the match.")) if has_totals else None)


def _place_key(table: TableView, seat: int) -> tuple[int, ...]:
    """The lowest is first. A tournament draws lots for a shared first place."""
    if table.rules.is_match:
        return (table.seats[seat].total,)
    cards = table.revealed[seat]
    return seat != table.first_place, table.rules.value_of(cards), len(cards)


def _left_with(lang: Language, table: TableView, cards: Cards) -> str:
    """The board only counts the cards, and so does a hand if their names would not fit."""
    if not cards:
        return lang.say("went out")
    is_too_long = lang.in_words and sum(map(len, table.revealed)) > _MOST_SPELLED_OUT
    is_counted = table.me is None or is_too_long
    held = cards_held(lang, len(cards)) if is_counted else all_written(lang, cards)
    if not table.tournament:  # Only its standings go by the value of each hand.
        return held
    return dots(held, unbroken(lang.say("worth {number}", number=table.rules.value_of(cards))))


def _next_deal(lang: Language, table: TableView) -> str:
    if table.daily:
        return daily.coming(lang, table.daily)
    if table.phase is not Phase.BETWEEN_DEALS or not table.deadline:
        return ""
    return small(
        lang.say(
            "Next deal {when}, after a pause of {duration}, or when everyone is ready",
            when=countdown_to(table.deadline),
            duration=lang.duration(BETWEEN_DEALS_SECONDS),
        )
    )


def _next_deal_button(lang: Language, table: TableView) -> Component:
    return button(lang.say("Next deal"), controls.NextDeal(table.id, table.number), GREEN)


def another_game(lang: Language, table: TableView) -> list[Component]:
    if table.tournament:
        return [button(lang.say("Standings"), controls.Standings(table.tournament.id), BLUE)]
    if table.kind.has_board:
        return [button(lang.say("Rematch"), controls.Rematch(table.id), GREEN)]
    buttons = [button(lang.say("Play again"), controls.PlayAgain(table.id), GREEN)]
    level = next_level(table.seats[1].level)
    if level and points.victor(table) == table.me:
        name, worth = level_name(lang, level), prize(table.rules, level)
        label = lang.plural(
            "Try {level} for {n} point", "Try {level} for {n} points", worth, level=name
        )
        if table.practice:
            label = lang.say("Try {level}", level=name)
        buttons.append(button(label, controls.NextLevel(table.id), BLUE))
    return buttons
