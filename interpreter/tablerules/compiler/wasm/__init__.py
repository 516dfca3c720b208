"""The back end that turns the IR into a WebAssembly module, by way of a subset of Python."""
