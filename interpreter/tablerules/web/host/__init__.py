"""Holds what the host has: the games on offer, all tables, and the folder that keeps them."""
