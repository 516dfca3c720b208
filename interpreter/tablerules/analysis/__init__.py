"""Examples, trial games, simulation and reports."""
