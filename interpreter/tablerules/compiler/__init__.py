"""Turns a checked ruleset into a game, by passes on the IR and then a back end."""
