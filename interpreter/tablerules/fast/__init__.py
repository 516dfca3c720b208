"""Holds the fast engine: a run time in a subset of Python, and its driver."""
