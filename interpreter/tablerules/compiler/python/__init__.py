"""Prints the IR as Python functions, which the referee runs.

Each instruction is a small function that returns the number of the next, and like any other it is
compiled on its first call. The source is made only of our own templates, generated names and
integers: whatever an author wrote is passed as a constant, so it never becomes Python source or a
Python name. Each line remembers its place in the ruleset and the inlined calls around it, for the
message of a fault.
"""
