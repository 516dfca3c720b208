"""Prints a game's pieces: as sheets to cut out, and as pictures."""


class PaperError(Exception):
    """Something cannot be printed as asked. The message says why."""
