"""Holds one model of a document, such as a report or a rulebook, with a writer for each medium."""

MAKER = "tablerules"  # Our files name it, and so are known again.


class FontError(Exception):
    """A font cannot be used. The message says why."""
