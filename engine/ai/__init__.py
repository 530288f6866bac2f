"""The computer players. Each decides from a `View`, so none can cheat."""

from engine.ai.levels import Level, choose

__all__ = ["Level", "choose"]
