"""Draws views and reads moves, line by line or on a full screen."""
