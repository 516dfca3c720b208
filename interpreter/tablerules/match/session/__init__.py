"""One game being played: its seats, devices, clocks, undo and saving."""
