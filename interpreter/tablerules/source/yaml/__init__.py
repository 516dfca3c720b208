"""Reads YAML into the located tree, and writes it out again."""
