"""Runs a compiled ruleset: state, the instruction loop, decisions, chance, events and views."""
