"""The three ways in which something asked for is not done."""


class Refusal(Exception):
    """A player asked for something that cannot be done. Subclasses carry the facts."""


class StorageError(Exception):
    """A read or write failed, and changed nothing."""


class HostError(Exception):
    """Something that whoever runs the program must put right. Shown without a traceback."""
