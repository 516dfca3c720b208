"""Puts figures into words, tables, charts and files."""
