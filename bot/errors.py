"""Errors whose message is written for a person to read."""


class Refusal(Exception):
    """A player asked for something that cannot be done. Says why, and what to do instead."""


class HostError(Exception):
    """Something that whoever runs the program must put right. Shown without a traceback."""
