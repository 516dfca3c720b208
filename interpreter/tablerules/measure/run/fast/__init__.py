"""Plays and tallies whole batches inside the fast engine. All but `games` is in the subset."""
