"""Parses a ruleset's expressions, resolves their names and checks their types.

Declarations are read first. Then the checker starts from `setup`, `play` and the score lines, and
checks each function, procedure and action once for every set of argument types that it is called
with, so that authors need not declare parameter types. A part that is wrong gets the type
`MISTAKE`, which fits everywhere: one mistake gives one message.
"""
