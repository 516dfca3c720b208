"""Turns files into a located tree: decoding, YAML, sheets, `extends` and the schema."""
