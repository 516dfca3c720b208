"""Holds what every ruleset needs to run, in the subset that `docs/subset.md` describes."""
