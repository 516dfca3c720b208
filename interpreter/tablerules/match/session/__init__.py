"""Runs one game that is being played, with its seats, devices, clocks, undo and saving."""
