"""Writes a first ruleset for a card list that comes with no declarations."""
