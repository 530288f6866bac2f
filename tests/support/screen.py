"""A message as a player sees it: its text and its controls, and nothing of the bot's insides."""

import re
from functools import cached_property

from bot.screens.kit.faces import emoji_name
from engine import Card
from engine.cards import EVERY_CARD
from tests.support.translated import english

GREEN, GREY, RED = 3, 2, 4
SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")
SUIT_PICTURES = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
SUIT_EMOJI = re.compile(r"<:(spades|hearts|diamonds|clubs):\d+>")
TEXT_KEYS = ("content", "label", "description", "placeholder", "title")
PICTURES = re.compile("<:|'emoji': {|[\u2190-\u2bff\U0001f000-\U0001ffff]")  # in a payload's repr
IN_A_GAME = re.compile("-# (Solo against|Table in|Table \\d|Tournament|Daily deal of)")
IN_PLAY = re.compile("(more|back|rejoin):")
MY_TURN = re.compile(r"###? (Your turn|Name a suit|\+\d+ to you)")
CARD = re.compile(r"(?<![\w])(?:10|[2-9AJQK])[♠♥♦♣]|\bJoker\b")


def notation_of(label):
    return label.translate(SUIT_LETTERS).replace("Joker", "JK")


def units(text):
    """Discord does not say how it counts, and UTF-16 gives the highest count."""
    return len(text.encode("utf-16-le")) // 2


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["accessory"]] if "accessory" in component else ())


def texts_in(payload):
    """All that a person can read in a request."""
    if isinstance(payload, dict):
        for key, value in payload.items():
            yield from [value] if key in TEXT_KEYS and value else texts_in(value)
    elif isinstance(payload, list):
        for value in payload:
            yield from texts_in(value)


def label_of(button):
    """A card is read as a player reads it, from its rank and the suit in its picture."""
    label = english(button["label"]).removeprefix("💡 ")
    picture = (button.get("emoji") or {}).get("name", "")
    return label + SUIT_PICTURES[picture] if re.fullmatch("10|[2-9AJQK]", label) else label


class Screen:
    def __init__(self, components, content=""):
        self.parts = list(walk(components))
        self.content = content or ""

    @cached_property
    def own_text(self):
        """In its own language. The other texts and labels here are read back into English."""
        texts = [part["content"] for part in self.parts if part["type"] == 10]
        return self.content or "\n".join(texts)

    @cached_property
    def raw_text(self):
        return english(self.own_text)

    @cached_property
    def text(self):
        """Without bold or the emojis of cards, and with a suit's emoji as its symbol."""
        text = SUIT_EMOJI.sub(lambda found: SUIT_PICTURES[found[1]], self.raw_text)
        return re.sub(r"<:\w+:\d+>[ \xa0]?|\*\*|\ufe0e", "", text).replace("\xa0", " ")

    @cached_property
    def buttons(self):
        return [part for part in self.parts if part["type"] == 2]

    @cached_property
    def labels(self):
        return [label_of(button) for button in self.buttons]

    @property
    def rows(self):
        rows = [part["components"] for part in self.parts if part["type"] == 1]
        return [[label_of(item) for item in row] for row in rows if row[0]["type"] == 2]

    @property
    def cards(self):
        return [label for label in self.labels if CARD.fullmatch(label)]

    @property
    def playable(self):
        pairs = zip(self.labels, self.buttons, strict=True)
        return [label for label, b in pairs if CARD.fullmatch(label) and b["style"] == GREEN]

    def menu(self, words):
        """By words in its placeholder, or in the option that it shows as chosen."""
        for part in (part for part in self.parts if "placeholder" in part):
            chosen = [option["label"] for option in part.get("options", ()) if option["default"]]
            if words in english(" ".join(chosen) or part["placeholder"]):
                return part
        raise AssertionError(f"no menu shows {words!r} on:\n{self.text}")

    @property
    def my_turn(self):
        return bool(MY_TURN.match(self.text))

    @property
    def is_hand(self):
        """Whether it is a game's private message, in play or not."""
        ids = [button["custom_id"] for button in self.buttons]
        return bool(IN_A_GAME.search(self.text) or any(IN_PLAY.match(each) for each in ids))

    @property
    def advised(self):
        return [label_of(button) for button in self.buttons if "💡" in button["label"]]

    def button(self, label):
        """By its label, which may be followed by a number as in `Draw 4` or `Hearts (2)`."""
        for shown, button in zip(self.labels, self.buttons, strict=True):
            if re.fullmatch(rf"{re.escape(label)}( \(?\d+\)?)?", shown):
                return button
        raise AssertionError(f"no {label!r} among {self.labels} on:\n{self.text}")

    def next_press(self):
        """The label that a plain player would press on their turn."""
        if "Back" in self.labels and "Name a suit" not in self:
            return "Back"
        if "Back" in self.labels:
            return max(self.labels[:4], key=lambda label: int(re.sub(r"\D", "", label)))
        may_call = "Last card!" in self.labels and "You have called" not in self
        if self.playable and len(self.cards) == 2 and may_call:
            return "Last card!"
        if self.playable:
            return min(self.playable, key=lambda label: label.startswith("8"))
        return "Pass" if "Pass" in self.labels else "Draw"

    def cards_named(self):
        """Every card in the text, the labels, the pictures and the ids."""
        everything = repr(self.parts)
        names = [notation_of(name) for name in CARD.findall(self.text + repr(self.labels))]
        names += re.findall(
            r"(?<![A-Za-z0-9])(?:(?:10|[2-9AJQK])[SHDC]|JK)(?![A-Za-z0-9])", everything
        )
        pictured = {card for card in EVERY_CARD if emoji_name(card) in everything}
        return pictured | {Card.parse(name) for name in names}

    def check_limits(self):
        ids = [part["custom_id"] for part in self.parts if "custom_id" in part]
        assert len(self.parts) <= 40
        assert sum(units(part["content"]) for part in self.parts if part["type"] == 10) <= 4000
        assert len(ids) == len(set(ids))
        assert all(len(custom_id) <= 100 for custom_id in ids)
        assert all(len(button["label"]) <= 80 for button in self.buttons)
        assert all(len(part.get("placeholder", "")) <= 150 for part in self.parts)
        for menu in (part for part in self.parts if "options" in part):
            assert 1 <= len(menu["options"]) <= 25
            assert len({option["value"] for option in menu["options"]}) == len(menu["options"])
            assert all(len(str(text)) <= 100 for o in menu["options"] for text in o.values())
        assert units(self.content) <= 2000
        assert all(1 <= len(part["components"]) <= 5 for part in self.parts if part["type"] == 1)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"
