"""What a player needs to check that a deal was shuffled fairly."""

from bot.screens.kit.controls import ShowHash, ShowSeed
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Accent, Component, Screen, button, screen
from bot.screens.kit.markup import lines, monospace
from engine.shuffle import seed_hash


def check_button(lang: Language, control: ShowHash | ShowSeed) -> Component:
    return button(lang.say("Check the shuffle"), control)


def commitment(lang: Language, digits: str) -> Screen:
    text = lang.say(
        "Hash of this deal's seed, which /review reveals: {hash}", hash=monospace(digits)
    )
    return screen(Accent.WAIT, text)


def revealed(lang: Language, seed: bytes) -> Screen:
    text = lines(
        lang.say("The seed fixed the order of the cards. The rules showed its hash in advance."),
        lang.say("Seed {seed}", seed=monospace(seed.hex())),
        lang.say("Hash {hash}", hash=monospace(seed_hash(seed))),
    )
    return screen(Accent.WAIT, text)
