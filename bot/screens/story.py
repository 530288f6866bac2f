"""The state of play in words: the pile, and what happened turn by turn."""

from collections.abc import Sequence

from bot.screens.faces import Faces, suit_name, written
from bot.screens.layout import dots, lines
from bot.screens.words import YOU, count
from engine import Rank, View
from engine.table.model import Presence, Seat
from engine.view import Effect, Turn


def pile(deal: View, faces: Faces) -> str:
    """The top card, with the named suit after an eight that was played."""
    named = deal.top.rank is Rank.EIGHT and any(turn.card for turn in reversed(deal.history))
    suit = f"## Suit named: {faces.suit(deal.suit)} {suit_name(deal.suit)}"
    return lines(f"## Top card {faces.card(deal.top)}", suit if named else None)


def stock(deal: View, faces: Faces) -> str:
    return dots(
        f"{faces.back()}Stock {deal.stock}",
        f"**{deal.debt} cards owed**" if deal.debt else None,
        "Order reversed" if deal.direction < 0 else None,
    )


def absence(seat: Seat) -> str:
    return "" if seat.presence is Presence.PRESENT else f" ({seat.presence.value})"


def last_cards(deal: View, names: Sequence[str]) -> str:
    """A warning about the others who are down to one card."""
    close = [names[seat] for seat, n in enumerate(deal.counts) if n == 1 and seat != deal.seat]
    if len(close) > 3:
        return f"⚠️ **{len(close)} players have one card left**"
    verb = "has" if len(close) == 1 else "have"
    return f"⚠️ **{', '.join(close)} {verb} one card left**" if close else ""


def told(turn: Turn, names: Sequence[str]) -> str:
    who = names[turn.seat]
    drew = "drew" if turn.drew == 1 else f"drew {turn.drew} cards"
    if turn.card is None and turn.owed:
        short = f" of the {turn.owed} owed" if turn.drew < turn.owed else ""
        return f"{who} drew {count(turn.drew, 'card')}{short}"
    if turn.card is None:
        return f"{who} {drew if turn.drew else 'passed'}"

    text = f"{who} {f'{drew}, then ' if turn.drew else ''}played {written(turn.card)}"
    target = "you" if names[turn.neighbour] == YOU else names[turn.neighbour]
    if turn.named is not None:
        return f"{text} and named {suit_name(turn.named).lower()}"
    if turn.effect is Effect.SKIP:
        return f"{text}, skipping {target}"
    if turn.effect is Effect.DEBT:
        return f"{text}: {turn.owed + 2} to draw for {target}"
    if turn.effect is Effect.REVERSE:
        return f"{text}, reversing play toward {target}"
    return text


def story(turns: Sequence[Turn], names: Sequence[str], room: int) -> str:
    """The turns in at most `room` characters, without the oldest if need be."""
    texts = [told(turn, names) for turn in turns]
    text = lines(*texts)
    while len(text) > room and texts:
        del texts[0]
        text = lines(f"… {count(len(turns) - len(texts), 'earlier turn')}", *texts)
    return text if len(text) <= room else ""
