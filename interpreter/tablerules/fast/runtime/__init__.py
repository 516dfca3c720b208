"""What every ruleset needs to run, in the subset of Python that `docs/subset.md` describes."""
