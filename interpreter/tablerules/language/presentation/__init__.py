"""Checks what is only for people to read: looks and sentences. No game depends on any of it."""
