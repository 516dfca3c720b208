"""Bots think in processes of their own, so that no table waits for the bot of another."""
