"""Turns a game into a row of whole numbers.

`layout` says which column holds what, and the `recorder` fills a row in. The recorder is in the
subset of Python and knows neither engine, so that a game is measured alike whoever plays it: it is
compiled into the fast engine's job, and the referee runs it on plain lists.
"""
