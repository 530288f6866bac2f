"""The host's log: one line for each event, and never a token."""

import logging
import re

_OURS = ("bot", "cogs", "db")
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class _Formatter(logging.Formatter):
    """Libraries put URLs into their errors, and an interaction's URL holds its token."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_URL.sub(r"\1<token>", super().format(record))
        return line.replace(self._token, "<token>") if self._token else line


def set_up_logging(level: str, token: str = "") -> None:
    """Only our own loggers follow `level`: at DEBUG, discord.py logs tokens."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
