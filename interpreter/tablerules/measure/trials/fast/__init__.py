"""The job that plays and records one game, in the subset of Python."""
