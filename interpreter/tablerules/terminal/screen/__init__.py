"""Full-screen play and replay, drawn from a seat's view alone."""
