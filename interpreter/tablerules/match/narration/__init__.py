"""What happens in a game, put into sentences for one viewer."""
