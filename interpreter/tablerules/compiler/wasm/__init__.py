"""Prints the IR in a subset of Python, and translates that to a WebAssembly module."""
