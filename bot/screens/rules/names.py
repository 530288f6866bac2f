"""Rules in a few words, for menus and for the small print under a game."""

from dataclasses import replace
from functools import lru_cache

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.markup import dots
from engine import Cause, Contradiction, DrawRule, Power, Rank, Rules, RuleSet
from engine.rules import FULL_COUNTDOWN, STANDARD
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
    "queens_skip": (phrase("Queens skip"), phrase("The next player loses their turn.")),
    "twos_draw": (
        phrase("Twos draw two"),
        phrase("The next player adds a two, or draws them all."),
    ),
    "aces_reverse": (phrase("Aces reverse"), phrase("The direction of play turns.")),
}
_POWERS = {
    Power.WILD: (phrase("Wild: {rank}"), phrase("No wild card")),
    Power.SKIP: (phrase("Skip: {rank}"), phrase("No skip card")),
    Power.DRAW_TWO: (phrase("Draw two: {rank}"), phrase("No draw-two card")),
    Power.REVERSE: (phrase("Reverse: {rank}"), phrase("No reverse card")),
}
_CONTRADICTIONS = {
    Cause.NO_WILD: phrase("One rank has to be wild."),
    Cause.SHARED_RANK: phrase("The {rank} has a power already, and a rank can have only one."),
    Cause.MISSING_RANK: phrase("The short deck has no {rank}, so that rank cannot have a power."),
    Cause.TARGET_AND_DEALS: phrase("A match has a target or a number of deals, not both."),
    Cause.COUNTDOWN_COMBINED: phrase("Countdown combines only with drawing rules and Must play."),
}


def power_name(lang: Language, power: Power, rank: Rank | None) -> str:
    with_rank, without = _POWERS[power]
    return lang.say(with_rank, rank=str(rank)) if rank else lang.say(without)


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


def contradiction(lang: Language, error: Contradiction) -> str:
    return lang.say(_CONTRADICTIONS[error.cause], rank=str(error.rank))


def set_of(rules: Rules) -> RuleSet | None:
    """The set whose cards these rules play with, however they draw and however long they last."""
    if rules.countdown:
        return RuleSet.COUNTDOWN
    plainest = {name: getattr(STANDARD, name) for name in ("draw", "must_play", "hand_size")}
    return RuleSet.of(replace(rules, target=None, deals=None, **plainest))


@lru_cache(maxsize=256)
def rules_line(lang: Language, rules: Rules) -> str:
    """The set's name and what has been added to it, or else all that differs from Classic."""
    rule_set = set_of(rules)
    if rule_set is None:
        moved = [p for p in Power if rules.rank_with(p) is not STANDARD.rank_with(p)]
        parts = [power_name(lang, power, rules.rank_with(power)) for power in moved]
        parts += [lang.say(SWITCHES[name][0]) for name in ("short", "call") if getattr(rules, name)]
    elif rules.countdown and rules.countdown != FULL_COUNTDOWN:
        parts = [match_name(lang, rules)]
    else:
        parts = [lang.say(SETS[rule_set][0])]
    return dots(
        *parts,
        None if rules.draw is STANDARD.draw else lang.say(DRAW_RULES[rules.draw][0]),
        lang.say(SWITCHES["must_play"][0]) if rules.must_play else None,
        hand_size_name(lang, rules.hand_size) if rules.hand_size else None,
        match_name(lang, rules) if rules.target or rules.deals else None,
    )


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
