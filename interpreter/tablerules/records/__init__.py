"""Saved games and their replay."""


class SavedGameError(Exception):
    """The file cannot be used as a saved game. The message is for the user."""
