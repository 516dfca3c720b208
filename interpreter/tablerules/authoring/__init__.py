"""Writes rulesets for their authors: a first draft, and how two differ."""
