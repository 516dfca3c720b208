"""Prints the IR as Python functions, which the referee runs.

The flow becomes a list of instructions. Each is a small Python function that runs up to the next
branch, call or pause and returns the number of the next. Their source is made only of our own
templates, generated names and integers: whatever an author wrote is passed as a constant, so it
never becomes Python source or a Python name. Each line remembers its place in the ruleset and the
inlined calls around it, for the message of a fault.
"""
