"""Plays and replays on the full screen, which is drawn from a seat's view alone."""
