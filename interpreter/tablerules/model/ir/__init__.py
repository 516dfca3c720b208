"""The IR: what the checker makes of a ruleset, what passes rewrite, and what back ends read.

`Term` and `Step` are closed unions, so mypy tells a back end which node it has left out.
"""
