"""The parts of bots that run inside the fast engine, in the subset of Python.

`memory` and `features` turn a seat's knowledge into the input of `network`, from which `policy`
gets move probabilities and values. `self_play` trains it by `updates`, and `trials` checks it.
`players` moves by it, with the `lapses` of a level. `search` improves on it, by `tactics` and by a
`tree` or `halving`. Budgets are counted as effort, which stands for nanoseconds but reads no clock.
"""
