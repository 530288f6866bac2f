"""Valid rule sets for tests: the named ones, and random ones from a seed or from Hypothesis."""

from collections import defaultdict
from random import Random

from hypothesis import strategies as st

from engine import JOKER, Deal, DrawRule, Power, Rules, RuleSet, StackRule
from engine.rules import COUNTDOWNS, HAND_SIZES, MATCH_DEALS, TARGETS

NAMED_SETS = [rule_set.rules for rule_set in RuleSet]


def random_rules(rng, seats=2):
    """Any rules, matches included, that can be dealt to this many seats."""
    while True:
        rules = Rules.parse(",".join(_random_words(rng)))
        if rules.can_deal(seats):
            return rules


def rule_sets(seats=2):
    """The Hypothesis strategy for a named set or `random_rules`."""
    named = st.sampled_from([rules for rules in NAMED_SETS if rules.can_deal(seats)])
    return named | st.integers().map(lambda seed: random_rules(Random(seed), seats))


def random_deal(rules, seats, rng):
    """A deal before its first move. In Countdown it is any deal of the match."""
    counts = [rng.randint(1, rules.countdown) for _ in range(seats)] if rules.countdown else None
    return Deal.start(rules, seats, rng.randbytes(32), rng.randrange(seats), counts)


def _random_words(rng):
    def sometimes(word, chance):
        return [word] if rng.random() < chance else []

    words = [rng.choice(list(DrawRule)).value, *sometimes("must_play", 0.3)]
    if rng.random() < 0.2:
        return [*words, f"countdown={rng.choice(COUNTDOWNS)}"]
    words += sometimes("short", 0.3) + sometimes("call", 0.5)
    words += sometimes("jokers", 0.4) + sometimes("multi", 0.3)
    words += sometimes(f"stack={rng.choice(list(StackRule)).value}", 0.6)
    words += _random_powers(rng, Rules.parse(",".join(words)).deck(2))
    length = rng.choice([f"to={rng.choice(TARGETS)}", f"deals={rng.choice(MATCH_DEALS)}"])
    return words + sometimes(f"hand={rng.choice(HAND_SIZES)}", 0.2) + sometimes(length, 0.3)


def _random_powers(rng, deck):
    """A wild rank, and other powers on some ranks, single cards and the joker.

    Only one whole rank draws, since a deck that is full of draw cards makes endless deals.
    """
    draws = [power for power in Power if power.draws]
    others = [Power.SKIP, Power.SKIP, Power.REVERSE, Power.AGAIN, Power.CANCEL]
    ranks = sorted({card.rank for card in deck if card != JOKER})
    wild, *ranks = rng.sample(ranks, 1 + len(others) + 1)
    holders = defaultdict(list, {Power.WILD: [wild]})
    for rank, power in zip(ranks, [*others, rng.choice(draws[:3])], strict=True):
        if rng.random() < 0.45:
            holders[power].append(rank)
    for card in rng.sample([card for card in deck if not card.is_wild(wild)], rng.randint(0, 2)):
        holders[rng.choice(draws + others)].append(card)
    if JOKER in deck and rng.random() < 0.6:
        holders[rng.choice(draws)].append(JOKER)
    return [f"{power.value}={'+'.join(map(str, given))}" for power, given in holders.items()]
