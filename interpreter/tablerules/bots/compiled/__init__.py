"""The parts of bots that run inside the fast engine, in the subset of Python."""
