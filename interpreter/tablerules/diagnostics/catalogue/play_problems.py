"""What can go wrong while a game runs, or while a position is set up."""

from tablerules.diagnostics.diagnostic import Problem

EMPTY = Problem("empty", "Check with `empty` or `count` before taking cards or items.")
IS_NONE = Problem(
    "is-none", "Compare the value with `none` before using it, or give a fallback with `otherwise`."
)
OUT_OF_RANGE = Problem("out-of-range", "Keep the number within the list, the keys or the seats.")
DIVISION_BY_ZERO = Problem("division-by-zero", "Check that the divisor is not 0.")
ZONE_REFUSES = Problem("zone-refuses", "Respect the zone's `capacity` and `only`, or change them.")
NO_LEGAL_MOVE = Problem(
    "no-legal-move", "Add an action that is possible then, or ask only under an `if`."
)
BLIND_CHOICE = Problem("blind-choice", "Use `pick`, or give the zone `ordered: true`.")
NO_TURN = Problem("no-turn", "Use this only within a `turns` step.")
RUNAWAY = Problem("runaway", "Look for a loop whose condition never changes, or endless calls.")
BAD_POSITION = Problem("bad-position", "Name the ruleset's own zones, cards and variables.")
BAD_CHANCE = Problem("bad-chance", "Script only outcomes that chance can give at that point.")
BAD_VALUE = Problem("bad-value", "Write a value of the type that is declared for this place.")
