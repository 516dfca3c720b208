"""Changes the checked flow where running it as written would give a secret away."""
