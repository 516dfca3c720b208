"""Turns the text of an expression into its syntax tree, or says why it has none."""
