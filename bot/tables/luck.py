"""Chance from the operating system."""

import secrets
from random import Random

from engine.shuffle import SEED_BYTES
from engine.table.luck import Luck


def system_luck() -> Luck:
    return Luck(
        new_seed=lambda: secrets.token_bytes(SEED_BYTES),
        first_dealer=secrets.randbelow,
        computers=Random(),
    )
