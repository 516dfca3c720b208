"""Prepares a checked ruleset for the engine's loop.

The flow becomes a list of instructions. Each is a small Python function that runs up to the next
branch, call or pause and returns the number of the next. Their source is made only of our own
templates, generated names and integers: whatever an author wrote is passed as a constant, so it
never becomes Python source or a Python name.

A call costs Python as much as a short loop, so small functions, procedures and actions are written
out where they are used. Each line remembers the calls around it, for the message of a fault.
"""
