"""Derives a ruleset's features, trains a policy for it by self-play, and caches the weights."""
