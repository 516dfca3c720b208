"""Places in files, the catalogue of problems, and how a problem is shown."""
