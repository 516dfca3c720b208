"""What running a ruleset's examples can find."""

from tablerules.diagnostics.diagnostic import Problem

EXAMPLE_FAILS = Problem(
    "example-fails", "Mend the rule or the example. A variant drops one with `NAME: remove`."
)
