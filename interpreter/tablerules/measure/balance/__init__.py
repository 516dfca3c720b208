"""Searches for the few changes of numbers that bring a game to its aims."""
