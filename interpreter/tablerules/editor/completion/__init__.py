"""Completion: `cursor` finds the place, and `items` gathers what can be written there."""
