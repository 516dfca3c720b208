"""What is fixed about a compiled ruleset. The translator puts what it reads here into the code."""

from collections.abc import Callable

from tablerules.fast.runtime.base import FIXED, Items
from tablerules.fast.subset import I8, I16, I32, Array, Record

NOBODY = -1  # for a seat, a team or a card that there is not

# Who sees a zone or a variable.
EVERYONE, OWNER, OTHERS, NO_ONE, TOP_ONLY = range(5)
# What a stage's moves pick. `DONE` ends a choice of several.
NO_ITEM, VALUE, CARD, FACE, DONE, SET = range(6)
# A seat's result.
WIN, LOSE, DRAW, BY_SCORE = range(4)
# Kinds of decision.
ALONE, SEALED, RACE = range(3)

Term = Callable[[Items], int]  # of an action's bound values: `me`, its arguments, its choices


class ListShape(Record):
    """Of a list: which of its items are lists. None is the shape of any other value."""

    parts: Items  # the items' shapes. The last one stands for all further items.
    is_flat: bool
    is_map: bool


class Slots(Record):
    """Neighbouring variables or locals that hold lists."""

    first: int
    count: int
    shape: ListShape


class Zone(Record):
    kind: I32  # its entry under `zones`
    key: int  # or NONE
    host: I32  # the card that it is on
    seat: I8
    team: I8
    seen_by: I8
    ordered: bool
    capacity: I32
    checked: bool  # it may refuse a card
    single: bool  # it has room for just one
    only: Array[bool]  # for each kind of card, or empty
    row: I32  # 0 if it is in no grid
    column: I32


class CardVariable(Record):
    offset: int  # from a token to its slot
    seen_by: int
    shape: ListShape | None


class CardZones(Record):
    offset: int  # from a token times `count` to its first zone
    count: int


class CardType(Record):
    back: int  # the index of that face, or NO_FACE
    has_copies: bool
    is_die: bool
    variables: Array[CardVariable]
    zones: Array[CardZones]


class CardKind(Record):
    """Cards that are equal in every field."""

    type: CardType
    first_copy: int  # its token at the start
    faces: Items
    looks: Array[I32]  # the addresses of its records: with no face in play, then with each face
    first_look: int  # their place among those of all kinds


class Formula(Record):
    """Of one row of a table."""

    work_out: Callable[[Items], int]  # of the arguments


class Cached(Record):
    """The result of a function."""

    epoch: int
    key: int
    value: int


class Instruction(Record):
    run: Callable[[Items], "Instruction | None"]  # It takes the frame, and None pauses the game.
    receives: bool  # It reads `work.result`, which garbage collection would lose.
    procedure: "Procedure"  # It runs in this one's frame.
    decision: "Decision"  # This is set only where a decision goes on here.


class Procedure(Record):
    entry: Instruction
    size: int  # of its frame
    lists: Array[Slots]


class Stage(Record):
    """One entry of an action's `with`."""

    action: "Action"
    number: I16  # among the action's stages
    picks: I8
    distinct: bool  # no item is listed twice
    one_place: bool  # its cards are some of one zone's, in order, or its faces some of one card's
    counting_suffices: bool
    orderless: bool
    members: I8  # what a set is of: VALUE, CARD or FACE
    items: Term
    item_shape: ListShape | None
    items_shape: ListShape
    following: "Stage | None"
    # For a choice of several:
    fewest: Term | None
    most: Term
    accepts: Term | None
    partner: "Stage"  # the stage of the move that ends it, and for that one the choice's own


class Action(Record):
    index: int  # among the compiled actions, of which one name may have several
    number: int  # its value in the enum of actions, or NO_ACTION
    is_refusal: bool  # the engine's own `decline`, `done` or `wait`
    lays_picks: bool  # openly: it moves each chosen card, and handles no others
    given: int  # how many of its bound values are no choices
    bound_shape: ListShape
    possible: Term | None
    first: Stage
    steps: Procedure | None
    right: Term | None
    plainly_right: Term | None  # stops at a look at anything that the seat does not see
    is_handed_secret: bool  # `right` reads an argument that the seat may not know


class Taker(Record):
    run: Callable[[Items, Items], Instruction | None] | None  # It takes a frame and a whole move.


class Decision(Record):
    number: int
    kind: int
    ask: Callable[[Items], Instruction | None]  # It takes the frame, and can be run again.
    actions: Items  # These are the offered ones, and then the refusal.
    takers: Array[Taker]  # These go by `Action.index`.
    refuse: Callable[[Items, Items], Instruction | None]  # This is the refusal's taker.
    resume: Instruction  # The game goes on here after an action.
    reactions: int  # This is the place in the frame for those of a race, or 0.


class ScoreRule(Record):
    lines: Callable[[int], int]  # of a seat: pairs of an item and its points


class Ending(Record):
    holds: Callable[[int], int]  # for a seat
    result: int


class Rules(Record):
    players: int
    teams: int
    lowest_wins: bool
    ranks_teams: bool
    needs_goal: bool
    card_count: int
    zones: Array[Zone]
    kinds: Array[CardKind]
    lists: Array[Slots]  # among the variables
    alone: Array[Items]  # for each seat, a list of just that seat
    scoring: Array[ScoreRule]
    tie_breaks: Array[ScoreRule]
    endings: Array[Ending]
    flat: ListShape  # of any list that holds no others
    instructions: Array[Instruction]
    game: Procedure  # `setup`, `play`, and the end
    fresh: Array[I8]  # the state before that
    heap: int  # where it starts
    round_constants: Items  # of SHAKE-128
    # Where the table's arrays lie:
    cards: int
    known_by: int
    listed: int
    piles: int
    values: int
    drafts: int
    asked: int
    answered: int


rules = Rules(FIXED)
