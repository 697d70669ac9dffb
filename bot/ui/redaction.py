"""Libraries log the addresses of their requests, and those hold ids and tokens."""

import logging
import re

_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
_ID = re.compile(r"(?<!client_id=)(?<![\d.])\d{15,}")
"""But for the application's own, in the links that add it."""


class _Redacting(logging.Formatter):
    def __init__(self, inner: logging.Formatter) -> None:
        self._inner = inner

    def format(self, record: logging.LogRecord) -> str:
        return _ID.sub("…", _TOKEN.sub(r"\1…", self._inner.format(record)))


def keep_people_out_of_logs() -> None:
    for handler in logging.getLogger().handlers:
        handler.setFormatter(_Redacting(handler.formatter or logging.Formatter()))
