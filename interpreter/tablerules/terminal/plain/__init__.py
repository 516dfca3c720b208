"""Plays line by line, for screen readers, scripts and pipes. It prints no colours."""
