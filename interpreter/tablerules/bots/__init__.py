"""Players that need no code for any one game."""
