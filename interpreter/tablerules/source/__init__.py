"""From files to a located tree: decoding, YAML, CSV, `extends` and the schema."""
