"""Reads card lists from spreadsheets."""
