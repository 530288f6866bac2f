"""A tournament's standings, and how it ended."""

from unicodedata import east_asian_width

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, screen
from bot.screens.kit.markup import bold, heading, lines, monospace, sentences, small
from bot.screens.kit.names import short_names
from engine.tournament.model import PEOPLE, Entrant, Finish, Stage, Tournament

_FINISHES = {
    Finish.LOWEST_VALUE: phrase("Nobody went out in the final, so the lowest value won."),
    Finish.BEST_IN_PERSON: phrase(
        "A stand-in came first in the final, so the best who played in person won."
    ),
    Finish.FINAL_CALLED_OFF: phrase("The final could not be played, so the standings decided."),
    Finish.TOO_FEW_LEFT: phrase("Fewer than three were left, so the standings decided."),
    Finish.NO_TITLE: phrase("A title needs a deal won in person, and a rival who played."),
    Finish.BY_ORGANISER: phrase("The organiser called it off."),
    Finish.BY_MODERATOR: phrase("A moderator called it off."),
    Finish.NOT_STARTED: phrase("Nobody started it for an hour."),
    Finish.EVERYONE_LEFT: phrase("Everyone left."),
    Finish.TOO_FEW_CHECKED_IN: phrase("Fewer than four people checked in."),
    Finish.OUTAGE: phrase("The bot was away for too long."),
    Finish.CHANNEL_LOST: phrase("The bot lost its channel."),
    Finish.PLAYING_ELSEWHERE: phrase("Too many of its players were in another tournament."),
    Finish.SET_ASIDE: phrase("What was stored of it could not be read."),
}


def standings(lang: Language, tournament: Tournament, user_id: int) -> Screen:
    title = heading(lang.say("Standings"), 2)
    return screen(Accent.WAIT, title, rows(lang, tournament, PEOPLE[-1], user_id))


def names_of(tournament: Tournament) -> dict[int, str]:
    """By user id, so that a person has one name on all of the tournament's screens."""
    return short_names({entrant.user_id: entrant.name for entrant in tournament.entrants})


def ending(lang: Language, tournament: Tournament) -> str:
    """A headline for one that is over."""
    if tournament.stage is Stage.CANCELLED:
        return lang.say("The tournament was cancelled")
    if tournament.champion_id:
        name = names_of(tournament)[tournament.champion_id]
    elif tournament.finish in (None, Finish.NO_TITLE):
        return lang.say("The tournament ended without a champion")
    else:
        name = lang.say("Former player")
    return lang.decorated("🏆", lang.say("{name} is the champion", name=name))


def why_it_ended(lang: Language, tournament: Tournament) -> str:
    """Going out in the final needs no explaining."""
    return lang.say(_FINISHES[tournament.finish]) if tournament.finish in _FINISHES else ""


def rows(lang: Language, tournament: Tournament, most: int, user_id: int | None = None) -> str:
    """The figures come first and in a fixed width, so that they line up under their labels."""
    names, shown = names_of(tournament), tournament.standings[:most]
    labels = [" #", lang.say_as("column of a table", "Wins"), lang.say("Value")]

    def figures(*cells: str) -> str:
        pairs = zip(cells, labels, strict=True)
        return monospace(" ".join(cell.rjust(max(_width(label), 3)) for cell, label in pairs))

    def row(place: int, entrant: Entrant) -> str:
        name = f"~~{names[entrant.user_id]}~~" if entrant.dropped else names[entrant.user_id]
        numbers = str(place) if tournament.has_standings else "-", entrant.wins, entrant.value
        return f"{figures(*map(str, numbers))} {bold(name) if entrant.user_id == user_id else name}"

    def in_words(place: int, entrant: Entrant) -> str:
        parts = [
            lang.labelled(lang.number(place), names[entrant.user_id]),
            lang.labelled(labels[1], entrant.wins),
            lang.labelled(labels[2], entrant.value),
            lang.say("not playing") if entrant.dropped else None,
        ]
        return ", ".join(filter(None, parts))

    key = small(_key(lang, tournament, shown))
    if lang.in_words:
        return lines(*(in_words(place, entrant) for place, entrant in enumerate(shown, 1)), key)
    header = monospace(" ".join(" " * (3 - _width(label)) + label for label in labels))
    placed = (row(place, entrant) for place, entrant in enumerate(shown, 1))
    return lines(header, *placed, key)


def _key(lang: Language, tournament: Tournament, shown: list[Entrant]) -> str:
    is_counting = tournament.stage is Stage.PLAYING and not tournament.in_final
    has_crossed_out = not lang.in_words and any(entrant.dropped for entrant in shown)
    return sentences(
        lang.say("The final decides its players' places, and is not in the figures.")
        if shown and shown[0].final_place
        else None,
        lang.say("Most wins lead, then the lowest value of cards left."),
        lang.say("Round {number} is not counted yet.", number=tournament.round)
        if is_counting
        else None,
        lang.say("Crossed out: not playing") if has_crossed_out else None,
    )


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
