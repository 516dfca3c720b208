"""Sums over games, and what they allow us to say."""
