"""Runs a game that people play from their browsers: its seats, its clocks and what each is sent."""
