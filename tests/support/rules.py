"""Valid rule sets for tests: the named ones, and random ones from a seed or from Hypothesis."""

from random import Random

from hypothesis import strategies as st

from engine import Deal, DrawRule, Power, Rules, RuleSet
from engine.rules import COUNTDOWNS, HAND_SIZES, MATCH_DEALS, TARGETS, deck_for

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
    ranks = sorted({card.rank for card in deck_for(2, short="short" in words)})
    for power, rank in zip(Power, rng.sample(ranks, len(Power)), strict=True):
        words += sometimes(f"{power.value}={rank}", 1 if power is Power.WILD else 0.6)
    length = rng.choice([f"to={rng.choice(TARGETS)}", f"deals={rng.choice(MATCH_DEALS)}"])
    return words + sometimes(f"hand={rng.choice(HAND_SIZES)}", 0.2) + sometimes(length, 0.3)
