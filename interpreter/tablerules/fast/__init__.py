"""The fast engine: a run time in a subset of Python, and the driver of its WebAssembly form."""
