"""Plays games inside the fast engine. `driver` sets the job up, and the rest is in the subset."""
