"""The language server: help in an editor, from the same checker as `validate`.

It knows no form of the language. Keys come from the schema, words from the grammar, built-ins from
their table, and names, types and references from watching the checker at work.
"""
