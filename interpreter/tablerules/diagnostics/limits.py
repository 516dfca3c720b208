"""The bounds that keep a stranger's ruleset from taking unbounded time or memory."""

FILE_BYTES = 1_000_000
WORKBOOK_BYTES = 50_000_000  # packed or unpacked
WORKBOOK_CELLS = 2_000_000  # from A1 to the last filled row and column, over all sheets
YAML_DEPTH = 60
YAML_NODES = 200_000  # counted with every alias expanded
EXTENDED_FILES = 100

PLAYERS = 20
CARDS = 2_000
SPARES = 20  # of a card that the rules create, unless `spares` says otherwise
ZONES = 50_000  # each player's hand and each slot of each card counts as one
VARIABLES = 200_000  # each player's and each card's copy counts as one
SIDES = 100  # of a die
BOARD_PLACES = 2_500
PIECE_CELLS = 100_000  # of all shapes in one `placements` or `lines`, times the board's places
GRID_REACH = 23  # rows or columns from the middle of a grid that grows
EDGE_VALUES = 100  # that a tile's `fit` compares
EXPRESSION_DEPTH = 40
EXPRESSION_SIZE = 50_000  # parts, with every function written out
TYPE_DEPTH = 3  # lists within lists
ROUTINE_FORMS = 5_000  # functions, procedures and actions, once for each set of argument types
CHOICES_PER_ACTION = 800  # entries of its `with`

INTEGER = 2**63 - 1
LIST_ITEMS = 10_000
MOVES_PER_DECISION = 5_000
STEPS_PER_MOVE = 100_000
WORK_PER_MOVE = 4_000_000  # items that expressions and effects look at
CALL_DEPTH = 200  # of procedures, and of functions that call themselves

PICTURE_BYTES = 10_000_000
PICTURE_PIXELS = 25_000_000
