"""Gives each expression its type, and turns it into a term."""
