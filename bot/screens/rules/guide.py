"""/rules, which states the rules in force and no others."""

from collections.abc import Iterator

from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, screen
from bot.screens.kit.markup import dots, heading, lines, monospace, sentences, small
from bot.screens.kit.names import level_name
from bot.screens.rules.names import rules_line
from engine import Card, DrawRule, Power, Rank, Rules, Suit
from engine.ai import Level
from engine.cards import WILD_VALUE
from engine.rules import FULL_COUNTDOWN, SEATS
from engine.table import daily
from engine.table.scoring import prize

_DRAWING = {
    DrawRule.ONE_THEN_PLAY: phrase("A draw is one card. If it fits, you may play it at once."),
    DrawRule.ONE_THEN_PASS: phrase("A draw is one card, and ends your turn."),
    DrawRule.UNTIL_PLAYABLE: phrase(
        "A draw takes cards until one fits, which you may play at once."
    ),
}
_DRAWING_AND_MUST_PLAY = _DRAWING | {
    DrawRule.ONE_THEN_PLAY: phrase("A draw is one card. If it fits, you must play it."),
    DrawRule.UNTIL_PLAYABLE: phrase("A draw takes cards until one fits, which you must play."),
}
_POWERS = {
    Power.WILD: phrase(
        "**{rank} is wild.** Play it on any suit, and name the suit that must follow."
    ),
    Power.SKIP: phrase("**{rank} skips.** The next player misses a turn."),
    Power.DRAW_TWO: phrase(
        "**{rank} means draw two.** The next player adds another {rank}, or draws all that is owed "
        "and plays nothing. A wild card is no answer."
    ),
    Power.REVERSE: phrase("**{rank} reverses** the order of play among three or more."),
}


def how_to_play(
    lang: Language,
    faces: Faces,
    rules: Rules,
    seats: int,
    game: str | None,
    seed_hash: str | None,
    *,
    is_daily: bool = False,
) -> Screen:
    """`game` names the game that has these rules; without one they are the server's."""
    commitment = seed_hash and lang.say(
        "Hash of this deal's seed, which /review reveals: {hash}", hash=monospace(seed_hash)
    )
    whose = game or lang.say("The defaults for a new table here")
    return screen(
        Accent.WAIT,
        lines(
            heading(lang.say("How to play"), 2),
            small(dots(whose, rules_line(lang, rules))),
            lang.say("Be the first to play all your cards."),
            *(f"- {rule}" for rule in (*_a_turn(lang, faces, rules), *_the_result(lang, rules))),
        ),
        lines(heading(lang.say("How to win")), *(f"- {tip}" for tip in _tips(lang, rules))),
        lines(
            small(_daily_prizes(lang) if is_daily else _prizes(lang, rules, seats)),
            commitment and small(commitment),
        ),
    )


def _a_turn(lang: Language, faces: Faces, rules: Rules) -> Iterator[str]:
    ordinary = (Rank.NINE, Rank.KING, Rank.TEN, Rank.QUEEN, Rank.JACK, Rank.SEVEN)
    one, other, *_ = (rank for rank in ordinary if not rules.power_of(rank))
    if rules.short:
        yield lang.say("**The deck is short:** it has only 7 to 10, J, Q, K and A.")
    if rules.hand_size:
        yield lang.plural("**A hand is {n} card.**", "**A hand is {n} cards.**", rules.hand_size)
    yield lang.say(
        "**Match the suit or the rank.** On {top} play {same_suit} or {same_rank}.",
        top=faces.card(Card(Suit.HEARTS, one)),
        same_suit=faces.card(Card(Suit.HEARTS, other)),
        same_rank=faces.card(Card(Suit.CLUBS, one)),
    )
    if rules.must_play:
        when, how = lang.say("**Draw only when nothing fits.**"), _DRAWING_AND_MUST_PLAY
    else:
        when, how = lang.say("**Or draw**, even if you could play."), _DRAWING
    yield sentences(when, lang.say(how[rules.draw]))
    for power, meaning in _POWERS.items():
        if rank := rules.rank_with(power):
            yield lang.say(meaning, rank=str(rank))
    if rules.call:
        yield lang.say("**Press “Last card!”** before you play down to one card, or you draw two.")
    if rules.countdown:
        yield lang.say(
            "**Your count starts at {count}.** You are dealt that many cards.",
            count=rules.countdown,
        )
        yield lang.say(
            "**Your count is also your own wild rank**, with A for 1. Play it on any suit, and "
            "name a suit. The next player needs that suit or a wild of their own."
        )


def _the_result(lang: Language, rules: Rules) -> Iterator[str]:
    if rules.countdown:
        yield lang.say("**Going out lowers your count** by one. Going out on 1 wins the match.")
        return
    wild = rules.rank_with(Power.WILD)
    yield sentences(
        lang.say(
            "**The winner scores** what the others hold: {value} for each {wild}.",
            value=WILD_VALUE,
            wild=str(wild),
        ),
        lang.say("Any other face card is worth 10, and a number card its number."),
        None if wild is Rank.ACE else lang.say("An ace is worth 1."),
    )
    if rules.target:
        yield lang.say(
            "**It is a match.** The cards that you are left with add to your total. Once a total "
            "reaches {target}, the lowest wins. While that is shared, play goes on.",
            target=rules.target,
        )
    if rules.deals:
        yield lang.plural(
            "**It is a match.** The cards that you are left with add to your total. After {n} deal "
            "the lowest wins. While that is shared, play goes on.",
            "**It is a match.** The cards that you are left with add to your total. After {n} "
            "deals the lowest wins. While that is shared, play goes on.",
            rules.deals,
        )


def _tips(lang: Language, rules: Rules) -> Iterator[str]:
    yield lang.say("Save your wild cards for the end.")
    yield lang.say("Steer toward your longest suit.")
    yield lang.say("Someone drew on a suit? They probably have none, so stay on it.")
    if not rules.must_play:
        yield lang.say(
            "Draw on purpose while nobody is nearly out. It saves a wild card, and a long suit "
            "that the others lack lets you play card after card while they draw."
        )


def _daily_prizes(lang: Language) -> str:
    return lang.say(
        "Points: +{win} for a win, and +{loss} for a loss played to its end",
        win=daily.POINTS_FOR_A_WIN,
        loss=daily.POINTS_FOR_A_LOSS,
    )


def _prizes(lang: Language, rules: Rules, seats: int) -> str:
    if rules.is_practice(seats) and rules.countdown:
        return lang.say("Practice: only Countdown from {count} is recorded", count=FULL_COUNTDOWN)
    if rules.is_practice(seats):
        return lang.say("Practice: hands of fewer than five cards are not recorded")
    listed = dots(
        *(f"{level_name(lang, level)} +{lang.number(prize(rules, level))}" for level in Level),
        lang.say(
            "Each person +{points}, up to +{most}",
            points=prize(rules, 1),
            most=prize(rules, SEATS[-1]),
        ),
    )
    return lang.say("Points for a win: {prizes}", prizes=listed)
