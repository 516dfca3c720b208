"""What a seat sees and remembers: views, events, memory and samples."""
