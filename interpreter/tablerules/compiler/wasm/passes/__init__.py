"""Rewrites terms for the fast engine alone, after the passes that both engines share."""
