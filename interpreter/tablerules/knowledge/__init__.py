"""What a seat has seen and can know: its events, its observations, its memory and samples."""
