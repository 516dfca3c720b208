"""Teaches a policy a ruleset by self-play, and keeps what it has learned."""
