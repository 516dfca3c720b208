"""What depends on the operating system, and knows nothing of games."""
