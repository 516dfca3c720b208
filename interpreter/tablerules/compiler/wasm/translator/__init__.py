"""Translates the subset of Python that `docs/subset.md` describes into WebAssembly."""
