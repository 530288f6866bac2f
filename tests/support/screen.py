"""A message as a player sees it: its text and its controls, and nothing of the bot's insides."""

import re
from functools import cached_property

from engine import Card

GREEN, GREY, RED = 3, 2, 4
SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")
CARD = re.compile(r"(?<![\w])(?:10|[2-9AJQK])[♠♥♦♣]")


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Screen:
    def __init__(self, components):
        self.parts = list(walk(components))

    @cached_property
    def raw_text(self):
        return "\n".join(part["content"] for part in self.parts if part["type"] == 10)

    @cached_property
    def text(self):
        """Without pictures or bold."""
        return re.sub(r"<:\w+:\d+>\xa0?|\*\*|\ufe0e", "", self.raw_text).replace("\xa0", " ")

    @cached_property
    def buttons(self):
        return [part for part in self.parts if part["type"] == 2]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def cards(self):
        return [label for label in self.labels if CARD.fullmatch(label)]

    @property
    def playable(self):
        return [
            b["label"] for b in self.buttons if CARD.fullmatch(b["label"]) and b["style"] == GREEN
        ]

    @property
    def my_turn(self):
        return self.text.startswith(("### Your turn", "### You must", "### Name a suit"))

    def button(self, label):
        """By its label, which may be followed by a number as in `Draw 4` or `Hearts (2)`."""
        for button in self.buttons:
            if re.fullmatch(rf"{re.escape(label)}( \(?\d+\)?)?", button["label"]):
                return button
        raise AssertionError(f"no {label!r} among {self.labels} on:\n{self.text}")

    def next_press(self):
        """The label that a plain player would press on their turn."""
        if "Back" in self.labels:
            return max(self.labels[:4], key=lambda label: int(re.sub(r"\D", "", label)))
        if self.playable:
            return min(self.playable, key=lambda label: label.startswith("8"))
        return "Pass" if "Pass" in self.labels else "Draw"

    def cards_named(self):
        """Every card in the text, the labels, the pictures and the ids."""
        everything = repr(self.parts)
        names = [
            name.translate(SUIT_LETTERS) for name in CARD.findall(self.text + repr(self.labels))
        ]
        names += re.findall(r"(?<![A-Za-z0-9])(?:10|[2-9AJQK])[SHDC](?![A-Za-z0-9])", everything)
        return {Card.parse(name) for name in names}

    def check_limits(self):
        ids = [part["custom_id"] for part in self.parts if "custom_id" in part]
        assert len(self.parts) <= 40
        assert sum(len(part["content"]) for part in self.parts if part["type"] == 10) <= 4000
        assert len(ids) == len(set(ids))
        assert all(len(custom_id) <= 100 for custom_id in ids)
        assert all(len(label) <= 80 for label in self.labels)
        assert all(1 <= len(part["components"]) <= 5 for part in self.parts if part["type"] == 1)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"
