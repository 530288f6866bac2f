"""Seeded random play on SimCord, with faults. Once things are calm, every message must be true."""
