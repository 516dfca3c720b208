"""Looks ahead and back: the state after a move, whether there is a move, and repeated positions."""
