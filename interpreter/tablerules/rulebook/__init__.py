"""Says what the rules say, once, as a document for the terminal, the browser and paper."""
