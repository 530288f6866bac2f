"""/rules, which teaches one set of rules at a time."""

from collections.abc import Iterator

from bot.screens.kit.controls import LearnSet, ShowHash
from bot.screens.kit.faces import Faces, written
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, menu, screen
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small
from bot.screens.kit.names import level_name
from bot.screens.rules.names import SETS, rules_line, set_of, set_options
from bot.screens.rules.powers import power_sentence
from bot.screens.shuffle import check_button
from engine import Card, DrawRule, Power, Rank, Rules, StackRule, Suit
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
_DRAW_POWERS = [power for power in Power if power.draws]
# Each follows the sentence that says which cards have the power.
_POWERS = {
    Power.WILD: phrase("Play it on any suit, and name the suit that must follow."),
    Power.SKIP: phrase("The next player misses a turn."),
    Power.REVERSE: phrase("Among three or more, play goes the other way."),
    Power.AGAIN: phrase("You take another turn at once."),
}
_STACKING = {
    StackRule.SAME_RANK: phrase(
        "**Pass a debt on** by adding a draw card of the same rank. A plain wild card is no answer."
    ),
    StackRule.ANY: phrase(
        "**Pass a debt on** by adding any draw card, of any suit. A plain wild card is no answer."
    ),
    StackRule.NONE: phrase("**A debt cannot be passed on.**"),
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
    is_in_chat: bool = False,
    is_slow: bool = False,
    nonce: int = 0,
) -> Screen:
    """`game` says what has these rules; without it they are the server's."""
    whose = game or lang.say("The defaults for a new table here")
    rule_set = set_of(rules)
    prizes = _daily_prizes(lang) if is_daily else _prizes(lang, rules, seats)
    if is_in_chat:
        prizes = lang.say("No points: this chat keeps only wins, and the scores between its people")
    return screen(
        Accent.WAIT,
        lines(
            heading(lang.say("How to play"), 2),
            small(dots(whose, rules_line(lang, rules))),
            rule_set and lang.say(SETS[rule_set].meaning),
            lang.say("Be the first to play all your cards."),
            _slow(lang) if is_slow else None,
            *(f"- {rule}" for rule in (*_a_turn(lang, faces, rules), *_the_result(lang, rules))),
        ),
        lines(heading(lang.say("How to win")), *(f"- {tip}" for tip in _tips(lang, rules))),
        small(prizes),
        [check_button(lang, ShowHash(seed_hash))] if seed_hash else [],
        menu(lang.say("Learn another game"), LearnSet(nonce), set_options(lang)),
    )


def _a_turn(lang: Language, faces: Faces, rules: Rules) -> Iterator[str]:
    examples = (Rank.NINE, Rank.KING, Rank.TEN, Rank.QUEEN, Rank.JACK, Rank.SEVEN)
    one, other, *_ = sorted(examples, key=lambda rank: _is_special(rank, rules))
    if rules.short:
        yield lang.say("**The deck is short:** it has only 7 to 10, J, Q, K and A.")
    if rules.hand_size:
        yield lang.plural("**A hand is {n} card.**", "**A hand is {n} cards.**", rules.hand_size)
    yield lang.say(
        "**Match the suit or the rank.** On {top} play {same_suit} or {same_rank}.",
        top=faces.card(lang, Card(Suit.HEARTS, one)),
        same_suit=faces.card(lang, Card(Suit.HEARTS, other)),
        same_rank=faces.card(lang, Card(Suit.CLUBS, one)),
    )
    if rules.must_play:
        when, how = lang.say("**Draw only when nothing fits.**"), _DRAWING_AND_MUST_PLAY
    else:
        when, how = lang.say("**Or draw**, even if you could play."), _DRAWING
    yield sentences(when, lang.say(how[rules.draw]))
    if rules.multi:
        yield lang.say(
            "**Play several of a rank.** After a card that is not special, add others of its rank "
            "or press Done. The last one stays on top."
        )
    yield from _special_cards(lang, rules)
    yield from _debts(lang, rules)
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


def _is_special(rank: Rank, rules: Rules) -> bool:
    return any(rules.power_of(Card(suit, rank)) for suit in Suit)


def _who_has(lang: Language, power: Power, rules: Rules) -> str:
    """Empty if no card has the power."""
    holders = rules.powers.holders(power)
    return bold(power_sentence(lang, power, holders)) if holders else ""


def _special_cards(lang: Language, rules: Rules) -> Iterator[str]:
    for power, meaning in _POWERS.items():
        if who := _who_has(lang, power, rules):
            yield sentences(who, lang.say(meaning))
        if power is Power.WILD and rules.jokers:
            yield lang.say("**Jokers are wild too.** Each deck has two.")
    singles = (holder for holder in rules.powers.holders(*Power) if isinstance(holder, Card))
    if any(card.rank and rules.power_of(card.rank) for card in singles):
        yield lang.say("A card that is named by itself does not have its rank's power as well.")


def _debts(lang: Language, rules: Rules) -> Iterator[str]:
    if rules.powers.holders(*_DRAW_POWERS):
        yield sentences(
            *(_who_has(lang, power, rules) for power in _DRAW_POWERS),
            lang.say("That is a debt: the next player draws all that is owed, and plays nothing."),
        )
        yield lang.say(_STACKING[rules.stack])
    if who := _who_has(lang, Power.CANCEL, rules):
        yield sentences(who, lang.say("It has to match the suit or the rank, like any card."))


def _the_result(lang: Language, rules: Rules) -> Iterator[str]:
    if rules.countdown:
        yield lang.say("**Going out lowers your count** by one. Going out on 1 wins the match.")
        return
    wild = rules.wild
    assert wild
    yield sentences(
        lang.say(
            "**The winner scores** what the others hold: {value} for each {wild}.",
            value=WILD_VALUE,
            wild=written(lang, wild),
        ),
        lang.say("A joker is worth {value} too.", value=WILD_VALUE) if rules.jokers else None,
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


def _slow(lang: Language) -> str:
    return lang.say(
        "In a slow game, a turn with nothing to play is made for you at once, so the others can "
        "tell that you had nothing."
    )
