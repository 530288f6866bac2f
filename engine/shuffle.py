"""A shuffle that anyone can redo from the seed, with SHA-256 alone.

Stored games are replayed through it, so the method (docs/rules.md) can never change.
"""

from hashlib import sha256

from engine.cards import Cards

SEED_BYTES = 32


def seed_hash(seed: bytes) -> str:
    """Safe to show during the deal: it commits to the seed and tells nothing of the order."""
    return sha256(b"commit:" + seed.hex().encode()).hexdigest()


def shuffled(cards: Cards, seed: bytes, number: int) -> Cards:
    """The cards as a stock, top first. Shuffle 0 opens the deal; reshuffles count up from 1."""
    prefix = f"shuffle:{seed.hex()}:{number}:".encode()
    keys = [sha256(b"%b%d" % (prefix, place)).digest() for place in range(len(cards))]
    return tuple([cards[place] for place in sorted(range(len(cards)), key=keys.__getitem__)])
