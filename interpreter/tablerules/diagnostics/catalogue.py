"""Every kind of diagnostic, with its code and its mend."""

from tablerules.diagnostics.diagnostic import Problem

# These are found while files are read, before any expression is looked at.
UNREADABLE_FILE = Problem("unreadable-file", "Name a text file that exists and can be read.")
FORBIDDEN_FILE = Problem(
    "forbidden-file", "Move the file under the ruleset's folder or the working directory."
)
BAD_ENCODING = Problem("bad-encoding", "Save the file as plain text in UTF-8.")
INPUT_TOO_LARGE = Problem(
    "input-too-large", "Make the file smaller, or nest its parts less deeply."
)
BAD_PICTURE = Problem(
    "bad-picture", "Name a PNG, JPEG, GIF, WebP or SVG file beside the ruleset.", "warning"
)
BAD_DATA = Problem("bad-data", "Pass only dicts, lists, strings, numbers, booleans and None.")

YAML_SYNTAX = Problem("yaml-syntax", "Check the line's indentation, colons, quotes and brackets.")
ODD_CHARACTER = Problem(
    "odd-character", "Retype the line with ordinary spaces and straight quotes."
)
NEEDS_QUOTES = Problem(
    "needs-quotes", "Put the whole value in quotes, so that YAML leaves it alone."
)
SPLIT_AT_COMMA = Problem("split-at-comma", "Inside `{...}` or `[...]`, quote a value with a comma.")
YAML_TAG = Problem("yaml-tag", "Write `not` in place of `!`, or put the text in quotes.")
CUT_TEXT = Problem("cut-text", "Put the text in quotes, so that YAML keeps all of it.")
DUPLICATE_KEY = Problem("duplicate-key", "Join the two entries, or rename one of them.")
SEVERAL_DOCUMENTS = Problem("several-documents", "Remove the `---` line inside the file.")

UNKNOWN_KEY = Problem("unknown-key", "Correct the key's spelling or its indentation.")
MISSING_KEY = Problem("missing-key", "Add the key that the message names.")
MISSING_VALUE = Problem("missing-value", "Fill it in, remove the key, or declare a `default`.")
WRONG_SHAPE = Problem("wrong-shape", "Write the value in the form that the message names.")
BAD_SETTING = Problem("bad-setting", "Use a value that the key or the option's range allows.")

CARD_LIST_HEADER = Problem(
    "card-list-header", "Head each column with a different field of the card."
)
CARD_LIST_ROW = Problem("card-list-row", "Give the row one value for each column.")
BAD_WORKBOOK = Problem("bad-workbook", "Name a sheet of a sound .xlsx or .ods file.")
BAD_CELL = Problem("bad-cell", "Say how the column is to be read, or mend the cell.")
DOUBTFUL_SHEET = Problem(
    "doubtful-sheet", "Say in the ruleset how the sheet is meant, in one of the ways shown."
)

ASSUMED = Problem("assumed", "Say in the ruleset what is meant, as the hint shows.", "warning")

EXTENDS_CYCLE = Problem("extends-cycle", "Let one of the rulesets stand without the other.")
DIFFERENT_BASES = Problem("different-bases", "Combine only variants of one game.")
UNKNOWN_PART = Problem("unknown-part", "Correct the name, or write `add` before a new part's name.")
PART_EXISTS = Problem("part-exists", "Leave out `add` to change the part, or choose another name.")
BAD_CHANGE = Problem("bad-change", "Use `add`, `replace`, `remove`, `before` and `after` as shown.")

# The checker finds these in a ruleset's expressions, names and types.
SYNTAX = Problem("syntax", "Write the expression or effect in one of the forms of the reference.")
UNKNOWN_NAME = Problem("unknown-name", "Correct the spelling, or declare the name.")
AMBIGUOUS_NAME = Problem("ambiguous-name", "Put its enum before it, as in `suit.hearts`.")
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
UNFORESEEABLE = Problem("unforeseeable", "Read only what the player knows before the move.")
ASKS_ITSELF = Problem("asks-itself", "Ask about an action that does not ask back.")
READS_ITSELF = Problem("reads-itself", "Read a function in place of the score, or join the lines.")
MISPLACED = Problem("misplaced", "Move it to where it has a meaning.")
TOO_BIG = Problem("too-big", "Split it up, or stay within the stated limits.")
UNUSED = Problem("unused", "Use it or remove it.", "warning")
NEVER_RUNS = Problem("never-runs", "Move it to where it can run, or remove it.", "warning")
UNCLEAR = Problem("unclear", "Say which is meant, as the hints show.")
SUSPICIOUS = Problem("suspicious", "Write it as the hint says.", "warning")

# These go wrong while a game runs, or while a position is set up.
EMPTY = Problem("empty", "Check with `empty` or `count` before taking cards or items.")
WRONG_SORT = Problem("wrong-sort", "Test the sort first, as in `if: target is a player`.")
IS_NONE = Problem(
    "is-none", "Compare the value with `none` before using it, or give a fallback with `otherwise`."
)
OUT_OF_RANGE = Problem("out-of-range", "Keep the number within the list, the keys or the seats.")
DIVISION_BY_ZERO = Problem("division-by-zero", "Check that the divisor is not 0.")
ZONE_REFUSES = Problem("zone-refuses", "Respect the zone's `capacity` and `only`, or change them.")
NO_SPARE = Problem(
    "no-spare", "`destroy` those that are no longer needed, or give their kind more `spares`."
)
NO_LEGAL_MOVE = Problem(
    "no-legal-move", "Add an action that is possible then, or ask only under an `if`."
)
BLIND_CHOICE = Problem("blind-choice", "Use `pick`, or give the zone `ordered: true`.")
NO_TURN = Problem("no-turn", "Use this only within a `turns` step.")
RUNAWAY = Problem("runaway", "Look for a loop whose condition never changes, or endless calls.")
BAD_POSITION = Problem("bad-position", "Name the ruleset's own zones, cards and variables.")
BAD_CHANCE = Problem("bad-chance", "Script only outcomes that chance can give at that point.")
BAD_VALUE = Problem("bad-value", "Write a value of the type that is declared for this place.")

# `validate` finds these by comparing the rules with the cards, and by playing trial games.
NEVER_MATCHES = Problem(
    "never-matches", "Name a value that some card has, or add such a card.", "warning"
)
NEVER_ENDS = Problem(
    "never-ends", "Give the loop a condition that comes true, or a limit on its rounds.", "warning"
)
NEVER_LEGAL = Problem(
    "never-legal", "Mend its conditions. If it is only rare, add an example of it.", "warning"
)
GIVES_AWAY = Problem(
    "gives-away", "Allow the move, and look at the hidden card in the action's steps.", "warning"
)
TELLS_SECRET = Problem(
    "tells-secret", "If it is meant, put `openly` before it. Otherwise use `tell`.", "warning"
)
CANNOT_BE_LOST = Problem(
    "cannot-be-lost", "Say under `endings` when the game is won or lost.", "warning"
)

# Running a ruleset's examples finds this.
EXAMPLE_FAILS = Problem(
    "example-fails", "Mend the rule or the example. A variant drops one with `NAME: remove`."
)
