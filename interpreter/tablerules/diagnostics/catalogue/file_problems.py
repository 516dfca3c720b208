"""Problems found while files are read, before any expression is looked at."""

from tablerules.diagnostics.diagnostic import Problem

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
