"""What the checker finds in a ruleset's expressions, names and types."""

from tablerules.diagnostics.diagnostic import Problem

SYNTAX = Problem("syntax", "Write the expression or effect in one of the forms of the reference.")
UNKNOWN_NAME = Problem("unknown-name", "Correct the spelling, or declare the name.")
AMBIGUOUS_NAME = Problem("ambiguous-name", "Compare it with a typed value, or declare a type.")
DUPLICATE_NAME = Problem("duplicate-name", "Rename one of the two.")
BAD_NAME = Problem("bad-name", "Use letters, digits and `_`, starting with a letter.")
WRONG_TYPE = Problem("wrong-type", "Give a value of the type that this place needs.")
WRONG_ZONE = Problem("wrong-zone", "Move the card to a zone that `holds` its kind.")
NEVER_EQUAL = Problem("never-equal", "Compare values of the same type, or of the same enum.")
WRONG_ARGUMENTS = Problem("wrong-arguments", "Give one argument for each parameter.")
NO_PLAYER = Problem("no-player", "Use `me` within `turns` or `for: me in players`.")
NOT_FIXED = Problem("not-fixed", "Use only numbers, options and the player count here.")
NOT_ASSIGNABLE = Problem("not-assignable", "Assign only to a variable or to a `let` name.")
RECURSIVE_FUNCTION = Problem("recursive-function", "Give it a case without the call, or a `type`.")
MISPLACED = Problem("misplaced", "Move it to where it has a meaning.")
TOO_BIG = Problem("too-big", "Split it up, or stay within the stated limits.")
UNUSED = Problem("unused", "Use it or remove it.", "warning")
NEVER_RUNS = Problem("never-runs", "Move it to where it can run, or remove it.", "warning")
UNCLEAR = Problem("unclear", "Say which is meant, as the hints show.")
SUSPICIOUS = Problem("suspicious", "Write it as the hint says.", "warning")
