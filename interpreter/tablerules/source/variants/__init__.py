"""Follows `extends`, and applies what a variant or a setting changes."""
