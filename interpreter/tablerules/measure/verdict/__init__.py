"""Draws conclusions from the games of a playtest."""
