"""Finds what is wrong with a ruleset: validation, examples and trial games."""
