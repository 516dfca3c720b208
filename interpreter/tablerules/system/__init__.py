"""Processes, signals, files and the cache: what depends on the machine and knows no game."""


class UserFacingError(Exception):
    """Work cannot start or go on. The message is for the user, who needs no traceback."""
