"""Deals with processes, signals, files, the cache and text for terminals. It knows no game."""


class UserFacingError(Exception):
    """Work cannot start or go on. The message is for the user, who needs no traceback."""
