"""/review: how a finished deal went for one player, and where Master would have done better."""

from discord import MediaGalleryItem, ui

from bot.screens import words
from bot.screens.faces import Faces, instruction, suit_name, written
from bot.screens.layout import Accent, Screen, divider, lines, screen, small
from engine.ai.coach import Review, Slip
from engine.shuffle import seed_hash
from engine.table.view import TableView

CHART = "review.png"
_CARDS_LISTED = 20


def review(table: TableView, found: Review, seed: bytes, faces: Faces, *, chart: bool) -> Screen:
    assert table.deal
    winner = table.deal.winner
    result = "No winner" if winner is None else f"{words.names_for(table)[winner]} went out"
    advice = [_slip(number, slip, faces) for number, slip in enumerate(found.slips, 1)]
    if not found.chances:
        advice = ["You made no move in this deal."]
    elif not advice:
        advice = ["**Well played.** Master found no move that was clearly better than yours."]
    return screen(
        Accent.WAIT,
        lines("## Review", small(f"{words.game_name(table)} · {result}")),
        _chart(found) if chart else [],
        *(part for text in advice for part in (text, divider())),
        lines(small(f"Seed `{seed.hex()}`"), small(f"Hash `{seed_hash(seed)}`")),
    )


def _chart(found: Review) -> ui.MediaGallery[Screen]:
    first, low, high = map(
        words.percent, (found.chances[0], min(found.chances), max(found.chances))
    )
    described = f"Your chance to win, move by move: {first} at first, from {low} to {high} in all."
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{CHART}", description=described))


def _slip(number: int, slip: Slip, faces: Faces) -> str:
    view = slip.view
    named = f" ({suit_name(view.suit).lower()})" if view.suit is not view.top.suit else ""
    held = " ".join(map(written, view.hand[:_CARDS_LISTED])) + " …" * (
        len(view.hand) > _CARDS_LISTED
    )
    return lines(
        f"**{'ABC'[number - 1]} · Move {slip.place + 1}**, on {faces.card(view.top)}{named}",
        f"You chose to {instruction(slip.played.move)}: {words.percent(slip.played.chance)}",
        f"Master would {instruction(slip.better.move)}: **{words.percent(slip.better.chance)}**",
        small(f"You held {held}"),
    )
