"""Determinization: samples a whole state from one seat's information set.

`sampler` tries three ways in turn. While only the kinds of hidden cards are unknown, `incremental`
keeps one table in step with the game, and a sample is a new `deal` on it. Otherwise
`history_search` looks for a whole history that fits, and failing that there is an `approximation`.
The first two check each step with `step_replay`. The search is guided by `clues`, and on secret
boards by `place_facts` and `layouts`. Bots cannot afford it, and follow the game with `particles`.
"""
