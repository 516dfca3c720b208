"""Saved games and their replay."""

from tablerules.system import UserFacingError


class SavedGameError(UserFacingError):
    """The file cannot be used as a saved game."""
