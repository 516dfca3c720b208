"""A game at a table, for every front end: seats, undo, saving, and what to show."""
