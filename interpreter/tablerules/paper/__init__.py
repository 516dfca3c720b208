"""The front end on paper: sheets of cards to cut out, pictures of them, and a rulebook."""


class PaperError(Exception):
    """Something cannot be printed as asked. The message says why."""
