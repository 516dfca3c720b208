"""Defines the IR, which the checker makes of a ruleset, passes rewrite, and back ends read.

`Term` and `Step` are closed unions, so mypy tells a back end which node it has left out.
"""
