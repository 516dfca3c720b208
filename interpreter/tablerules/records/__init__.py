"""Records games, and saves and restores them."""

from tablerules.system import UserFacingError


class SavedGameError(UserFacingError):
    """The file cannot be used as a saved game."""
