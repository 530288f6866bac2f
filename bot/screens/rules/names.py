"""Rules in a few words, for menus and for the small print under a game."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from discord import SelectOption

from bot.screens.kit.faces import written
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import option
from bot.screens.kit.markup import dots, sentences
from bot.screens.kit.names import short
from bot.screens.rules.powers import power_name, power_sentence
from engine import Cause, Contradiction, DrawRule, Power, Rules, RuleSet, StackRule
from engine.rules import FULL_COUNTDOWN, STANDARD
from engine.table.lobby import switched_to
from engine.table.view import TableView


class _SetWords(NamedTuple):
    name: str
    meaning: str
    in_command: str  # both in one short line, since a command's choice has no description


SETS = {
    RuleSet.CLASSIC: _SetWords(
        phrase("Classic"),
        phrase("Eights are wild, and no other card is special."),
        phrase("Classic: only eights are special"),
    ),
    RuleSet.ACTION: _SetWords(
        phrase("Action"),
        phrase("Classic with skips, draw-twos and reverses."),
        phrase("Action: skips, draw-twos and reverses"),
    ),
    RuleSet.MAU_MAU: _SetWords(
        phrase("Mau-Mau"),
        phrase("32 cards, wild jacks, and call your last card."),
        phrase("Mau-Mau: 32 cards and wild jacks"),
    ),
    RuleSet.SWITCH: _SetWords(
        phrase("Switch"),
        phrase("Wild aces, action cards, and call your last card."),
        phrase("Switch: wild aces and action cards"),
    ),
    RuleSet.PARTY: _SetWords(
        phrase("Party"),
        phrase("Skips, reverses, and jokers that mean draw four."),
        phrase("Party: jokers mean draw four"),
    ),
    RuleSet.PESTEN: _SetWords(
        phrase("Pesten"),
        phrase("Dutch: sevens go again, and all draw cards add up."),
        phrase("Pesten: Dutch, and sevens go again"),
    ),
    RuleSet.HUIT: _SetWords(
        phrase("Huit américain"),
        phrase("French: tens go again, and jokers mean draw five."),
        phrase("Huit américain: French, and tens go again"),
    ),
    RuleSet.BLACK_JACK: _SetWords(
        phrase("Black Jack"),
        phrase("British, not the casino game: play several of a rank."),
        phrase("Black Jack: British, not the casino game"),
    ),
    RuleSet.COUNTDOWN: _SetWords(
        phrase("Countdown"),
        phrase("A long match: count down from 8 cards to 1."),
        phrase("Countdown: a long match, from 8 cards to 1"),
    ),
}
# Each is a name and its meaning.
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
STACK_RULES = {
    StackRule.SAME_RANK: (
        phrase("Stack the same rank"),
        phrase("Pass a debt on with a draw card of the same rank."),
    ),
    StackRule.ANY: (phrase("Stack any draw card"), phrase("Pass a debt on with any draw card.")),
    StackRule.NONE: (phrase("No stacking"), phrase("A debt cannot be passed on.")),
}
# By the field of `Rules` that turns each on.
SWITCHES = {
    "must_play": (phrase("Must play"), phrase("No drawing or passing while you can play.")),
    "short": (phrase("Short deck"), phrase("32 cards: 7 to 10, J, Q, K and A.")),
    "jokers": (phrase("Jokers"), phrase("Two in each deck, and they are wild.")),
    "multi": (phrase("Several of a rank"), phrase("Play ordinary cards of one rank in one turn.")),
    "call": (phrase("Last-card call"), phrase("Announce your last card, or draw two.")),
}


_CONTRADICTIONS = {
    Cause.NO_WILD: phrase("One rank has to be wild."),
    Cause.ONE_WILD_RANK: phrase("One rank has to be wild."),
    Cause.SHARED_RANK: phrase("A rank can have only one power."),
    Cause.MISSING_RANK: phrase("The short deck has no {rank}."),
    Cause.SHARED_CARD: phrase("A card can have only one power."),
    Cause.MISSING_CARD: phrase("The short deck has no {rank}."),
    Cause.NO_JOKERS: phrase("A joker can have a power only while Jokers is on in House rules."),
    Cause.JOKER_POWER: phrase("A joker can only be a draw card."),
    Cause.TARGET_AND_DEALS: phrase("A match has a target or a number of deals, not both."),
    Cause.COUNTDOWN_COMBINED: phrase("Countdown combines only with drawing rules and Must play."),
}


def set_options(lang: Language) -> list[SelectOption]:
    return [
        option(lang.say(words.name), rule_set.value, lang.say(words.meaning))
        for rule_set, words in SETS.items()
    ]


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
    holder = error.holder
    if holder is None:
        return lang.say(_CONTRADICTIONS[error.cause])
    cause = lang.say(_CONTRADICTIONS[error.cause], rank=written(lang, holder))
    power = rules.power_of(holder)
    if power is None or power not in error.powers:
        return cause
    if power is Power.WILD:
        in_the_way, remedy = rules.powers.holders(power), lang.say("Move the wild first.")
    else:
        in_the_way, remedy = (holder,), lang.say("Take that power from it first.")
    return sentences(cause, power_sentence(lang, power, in_the_way), remedy)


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
        parts = [lang.say(SETS[rule_set].name)]
    return dots(*parts, *_additions(lang, rules))


def _cards(lang: Language, rules: Rules) -> list[str]:
    """What a set decides, where it differs from Classic."""
    moved = [p for p in Power if rules.powers.holders(p) != STANDARD.powers.holders(p)]
    switches = [name for name in SWITCHES if name != "must_play" and getattr(rules, name)]
    return [
        *(power_name(lang, power, rules.powers.holders(power)) for power in moved),
        *([] if rules.stack is STANDARD.stack else [lang.say(STACK_RULES[rules.stack][0])]),
        *(lang.say(SWITCHES[name][0]) for name in switches),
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
    """The rules, the deal of a match, and whether a win would count."""
    uncounted = None
    if table.practice:
        uncounted = lang.say("Practice")
    elif table.hinted:
        uncounted = lang.say("Hint taken: a win counts for nothing")
    elif table.hinted_earlier:
        uncounted = lang.say("Hint taken: the match will not count")
    in_match = table.rules.is_match and table.number
    deal = lang.say("Deal {number}", number=table.number) if in_match else None
    rules = _rules_in_brief(lang, table) if table.deal else rules_line(lang, table.rules)
    return dots(rules, deal, uncounted)


def _rules_in_brief(lang: Language, table: TableView) -> str:
    """A set's name and a match's length. Other rules go by their host's name, once play is on."""
    rules = table.rules
    if rules.countdown or _is_named_set(rules):
        return rules_line(lang, rules)
    name = lang.say("House rules")
    for number, seat in enumerate(table.seats):
        if seat.host:
            hosts = lang.say("{name}'s rules", name=short(seat.name))
            name = lang.say("Your rules") if number == table.me else hosts
    return dots(name, match_name(lang, rules) if rules.is_match else None)


@lru_cache(maxsize=256)
def _is_named_set(rules: Rules) -> bool:
    """Whether only their length sets them apart from a set."""
    return RuleSet.of(replace(rules, target=None, deals=None)) is not None
