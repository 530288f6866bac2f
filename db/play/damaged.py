"""The error for rows that cannot be turned back into a game or a tournament."""


class Damaged(Exception):
    """Its message names no card or seed."""
