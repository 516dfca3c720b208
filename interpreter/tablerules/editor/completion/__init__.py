"""Completion: `cursor` finds the place, and `keys` and `values` say what can stand there."""
