"""/review: how a finished deal went for one player, and where another move was clearly better."""

from collections.abc import Sequence
from functools import partial

from bot.screens.game import advice, story
from bot.screens.game.result import another_game
from bot.screens.game.table_top import cards_held
from bot.screens.kit.controls import ShowSeed
from bot.screens.kit.faces import Faces, all_written, suit_name
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Accent, Component, Screen, divider, gallery, screen
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small
from bot.screens.kit.names import Names, game_name
from bot.screens.shuffle import check_button
from engine import Move
from engine.ai.coach import Review, Slip
from engine.table.events import events_from
from engine.table.kinds import SOLO
from engine.table.view import TableView

CHART = "review.png"
_CARDS_LISTED = 20
_OTHERS_NAMED = 3


def review(
    lang: Language,
    table: TableView,
    found: Review,
    faces: Faces,
    *,
    chart: bool,
    masters_line: Sequence[Move] = (),
) -> Screen:
    assert table.deal
    names, winner = Names(lang, table), table.deal.winner
    if winner is None:
        result = lang.say("No winner")
    elif winner == table.me and len(table.deal.history) - 1 in table.stand_in_turns:
        result = lang.say("Your stand-in went out")
    elif winner == table.me:
        result = lang.say("You went out")
    else:
        result = lang.say("{name} went out", name=names[winner])
    items = [
        _slip(lang, table, letter if chart else "", slip, names, faces)
        for letter, slip in zip("ABC", found.slips, strict=False)
    ]
    return screen(
        Accent.WAIT,
        lines(heading(lang.say("Review"), 2), small(dots(game_name(lang, table), result))),
        *(_chart(lang, found) if chart else [_chances_in_words(lang, found.chances)]),
        *(part for text in items or [_no_slips(lang, table)] for part in (text, divider())),
        _line(lang, masters_line),
        another_game(lang, table) if table.kind is SOLO and table.ending else [],
        [check_button(lang, ShowSeed(table.id, table.number))],
    )


def _no_slips(lang: Language, table: TableView) -> str:
    assert table.deal
    history = table.deal.history
    not_own = (*table.stand_in_turns, *table.automatic_turns)
    if all(place in not_own for place, t in enumerate(history) if t.seat == table.me):
        return lang.say("You played no turn in this deal.")
    if not table.deal.over:
        return lang.say(
            "The deal was cut short. Until then, no move was clearly better than yours."
        )
    return lang.say("**Well played.** No move was clearly better than yours.")


def _line(lang: Language, moves: Sequence[Move]) -> str:
    """How Master made the daily deal's par."""
    listed = story.moves_in_order(lang, moves)
    return listed and lang.say("**Master's line:** {moves}", moves=listed)


def _chart(lang: Language, found: Review) -> tuple[str, Component]:
    described = _chances_in_words(lang, found.chances)
    return small(lang.say("Your chance to win, move by move")), gallery(CHART, described)


def _chances_in_words(lang: Language, chances: Sequence[float]) -> str:
    if not chances:
        return ""
    high, low = max(chances), min(chances)
    return lang.say(
        "Your chance to win went from {first} to {last}. It was highest after move {best}, at "
        "{high}, and lowest after move {worst}, at {low}.",
        first=lang.percent(chances[0]),
        last=lang.percent(chances[-1]),
        best=chances.index(high) + 1,
        high=lang.percent(high),
        worst=chances.index(low) + 1,
        low=lang.percent(low),
    )


def _slip(
    lang: Language, table: TableView, letter: str, slip: Slip, names: Names, faces: Faces
) -> str:
    view = slip.view
    top = faces.card(lang, view.top)
    if view.named is not None:
        top = f"{top} ({suit_name(lang, view.named)})"
    held = all_written(lang, view.hand[:_CARDS_LISTED]) + " …" * (len(view.hand) > _CARDS_LISTED)
    last_turn = events_from(
        len(view.history) - 1, view, table.stand_in_turns, table.automatic_turns
    )
    before = sentences(
        *(story.told(lang, event, names) for event in last_turn),
        story.turn_so_far(lang, view),
        lang.say("You held {cards}.", cards=held),
        _others(lang, slip, names),
    )
    title = lang.say("Move {number}, on {top}", number=slip.place + 1, top=top)
    played = advice.with_chance(
        lang, advice.order(lang, view, slip.played.move), slip.played.chance
    )
    better = advice.advised(lang, slip.better, view)
    better = advice.with_chance(lang, better, slip.better.choices.chance)
    return lines(
        bold(dots(letter, title)),
        small(before),
        lang.say("Your move: {move}", move=played),
        lang.say("Better: {move}", move=bold(better)),
        advice.as_good(lang, slip.better.choices, partial(advice.choice, lang, view)),
        advice.why(lang, slip.played.reason, names) if slip.played.reason else None,
    )


def _others(lang: Language, slip: Slip, names: Names) -> str:
    others = {seat: n for seat, n in enumerate(slip.view.counts) if seat != slip.view.seat}
    if len(others) > _OTHERS_NAMED:
        counts = lang.listing([lang.number(count) for count in others.values()])
        return lang.say("The others held this many cards: {counts}.", counts=counts)
    return sentences(
        *(
            lang.say("{name} held {cards}.", name=names[seat], cards=cards_held(lang, count))
            for seat, count in others.items()
        )
    )
