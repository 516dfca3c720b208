"""From the text of an expression to its syntax tree, or to the reason why it has none."""
