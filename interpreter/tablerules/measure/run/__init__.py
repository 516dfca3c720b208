"""Has batches of games played, by either engine, on this machine or on a cluster."""
