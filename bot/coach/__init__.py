"""Hints, reviews and second tries: who may have one, and the AI's work for it.

All that looks back goes through `Table.reveal`, which guards cards that are still being played.
"""

from bot.errors import Refusal


class NotPractice(Refusal):
    pass


class NotOnTurn(Refusal):
    pass


class StillWorking(Refusal):
    """On this person's last request."""


class NoSuchDecision(Refusal):
    pass
