"""Adds games up, and works out what the sums allow us to say."""
