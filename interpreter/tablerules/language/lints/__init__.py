"""Finds what is sound but probably not meant, and slips in names."""
