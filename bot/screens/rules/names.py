"""Rules in a few words, for menus and for the small print under a game."""

from functools import lru_cache
from typing import NamedTuple

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.markup import dots, sentences
from engine import Cause, Contradiction, DrawRule, Power, Rank, Rules, RuleSet
from engine.rules import FULL_COUNTDOWN, STANDARD
from engine.table.lobby import switched_to
from engine.table.view import TableView

# Each is a name and its meaning.
SETS = {
    RuleSet.CLASSIC: (phrase("Classic"), phrase("Eights are wild, and no other card is special.")),
    RuleSet.ACTION: (phrase("Action"), phrase("Classic with skips, draw-twos and reverses.")),
    RuleSet.MAU_MAU: (phrase("Mau-Mau"), phrase("32 cards, wild jacks, and call your last card.")),
    RuleSet.SWITCH: (phrase("Switch"), phrase("Wild aces, action cards, and call your last card.")),
    RuleSet.COUNTDOWN: (phrase("Countdown"), phrase("A long match: count down from 8 cards to 1.")),
}
DRAW_RULES = {
    DrawRule.ONE_THEN_PLAY: (
        phrase("Draw one"),
        phrase("If the drawn card fits, you may play it."),
    ),
    DrawRule.ONE_THEN_PASS: (
        phrase("Draw one, then pass"),
        phrase("A drawn card cannot be played at once."),
    ),
    DrawRule.UNTIL_PLAYABLE: (
        phrase("Draw until playable"),
        phrase("A draw takes cards until one fits."),
    ),
}
# By the field of `Rules` that turns each on.
SWITCHES = {
    "must_play": (phrase("Must play"), phrase("No drawing or passing while you can play.")),
    "short": (phrase("Short deck"), phrase("32 cards: 7 to 10, J, Q, K and A.")),
    "call": (phrase("Last-card call"), phrase("Announce your last card, or draw two.")),
}


class _PowerWords(NamedTuple):
    with_rank: str
    without: str
    sentence: str
    in_the_way: str  # what to do when its rank is wanted for something else


_POWERS = {
    Power.WILD: _PowerWords(
        phrase("Wild: {rank}"),
        phrase("No wild card"),
        phrase("The {rank} is wild."),
        phrase("Move the wild first."),
    ),
    Power.SKIP: _PowerWords(
        phrase("Skip: {rank}"),
        phrase("No skip card"),
        phrase("The {rank} skips."),
        phrase("Move the skip first."),
    ),
    Power.DRAW_TWO: _PowerWords(
        phrase("Draw two: {rank}"),
        phrase("No draw-two card"),
        phrase("The {rank} means draw two."),
        phrase("Move the draw two first."),
    ),
    Power.REVERSE: _PowerWords(
        phrase("Reverse: {rank}"),
        phrase("No reverse card"),
        phrase("The {rank} reverses."),
        phrase("Move the reverse first."),
    ),
}
_CONTRADICTIONS = {
    Cause.NO_WILD: phrase("One rank has to be wild."),
    Cause.SHARED_RANK: phrase("A rank can have only one power."),
    Cause.MISSING_RANK: phrase("The short deck has no {rank}."),
    Cause.TARGET_AND_DEALS: phrase("A match has a target or a number of deals, not both."),
    Cause.COUNTDOWN_COMBINED: phrase("Countdown combines only with drawing rules and Must play."),
}


def power_name(lang: Language, power: Power, rank: Rank | None) -> str:
    words = _POWERS[power]
    return lang.say(words.with_rank, rank=str(rank)) if rank else lang.say(words.without)


def power_sentence(lang: Language, power: Power, rank: Rank) -> str:
    return lang.say(_POWERS[power].sentence, rank=str(rank))


def match_name(lang: Language, rules: Rules) -> str:
    if rules.countdown:
        return lang.say("Countdown from {count}", count=rules.countdown)
    if rules.target:
        return lang.say("Match to {target}", target=rules.target)
    if rules.deals:
        return lang.plural("Match of {n} deal", "Match of {n} deals", rules.deals)
    return lang.say("One deal")


def hand_size_name(lang: Language, size: int | None) -> str:
    return (
        lang.plural("{n} card each", "{n} cards each", size) if size else lang.say("Standard hands")
    )


def contradiction(lang: Language, error: Contradiction, rules: Rules) -> str:
    """Why a change to `rules` was refused, naming the power of theirs that is in the way."""
    cause = lang.say(_CONTRADICTIONS[error.cause], rank=str(error.rank))
    if error.rank is None or (power := rules.power_of(error.rank)) is None:
        return cause
    remedy = lang.say(_POWERS[power].in_the_way)
    return sentences(cause, power_sentence(lang, power, error.rank), remedy)


def replaced(lang: Language, old: Rules, new: Rules) -> str:
    """Names the choices that going to another set has undone. Empty if there are none.

    The cards of a named set are not choices of the person's own.
    """
    rule_set = set_of(old)
    own = _additions(lang, old) if rule_set else [*_cards(lang, old), *_additions(lang, old)]
    kept = {*_cards(lang, new), *_additions(lang, new)}
    lost = [choice for choice in own if choice not in kept]
    return lang.say("Replaced: {choices}", choices=dots(*lost)) if lost else ""


def set_of(rules: Rules) -> RuleSet | None:
    """The set whose cards these rules play with, however they draw and however long they last."""
    if rules.countdown:
        return RuleSet.COUNTDOWN
    return next((rule_set for rule_set in RuleSet if switched_to(rule_set, rules) == rules), None)


@lru_cache(maxsize=256)
def rules_line(lang: Language, rules: Rules) -> str:
    """The set's name and what has been added to it, or else all that differs from Classic."""
    rule_set = set_of(rules)
    if rule_set is None:
        parts = _cards(lang, rules)
    elif rules.countdown and rules.countdown != FULL_COUNTDOWN:
        parts = [match_name(lang, rules)]
    else:
        parts = [lang.say(SETS[rule_set][0])]
    return dots(*parts, *_additions(lang, rules))


def _cards(lang: Language, rules: Rules) -> list[str]:
    """What a set decides, where it differs from Classic."""
    moved = [p for p in Power if rules.rank_with(p) is not STANDARD.rank_with(p)]
    return [
        *(power_name(lang, power, rules.rank_with(power)) for power in moved),
        *(lang.say(SWITCHES[name][0]) for name in ("short", "call") if getattr(rules, name)),
    ]


def _additions(lang: Language, rules: Rules) -> list[str]:
    """What can go on top of a set."""
    additions = (
        None if rules.draw is STANDARD.draw else lang.say(DRAW_RULES[rules.draw][0]),
        lang.say(SWITCHES["must_play"][0]) if rules.must_play else None,
        hand_size_name(lang, rules.hand_size) if rules.hand_size else None,
        match_name(lang, rules) if rules.target or rules.deals else None,
    )
    return list(filter(None, additions))


def small_print(lang: Language, table: TableView) -> str:
    """The rules in force, the deal of a match, and whether a win would count."""
    uncounted = None
    if table.practice:
        uncounted = lang.say("Practice: not recorded")
    elif table.hinted:
        uncounted = lang.say("Hint taken: a win counts for nothing")
    in_match = table.rules.is_match and table.number
    deal = lang.say("Deal {number}", number=table.number) if in_match else None
    return dots(rules_line(lang, table.rules), deal, uncounted)
