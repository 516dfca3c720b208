"""Checks a tree against the JSON Schema."""
