"""Declares what is fixed about a compiled ruleset. The translator folds it into the code."""

from collections.abc import Callable

from tablerules.fast.runtime.base import FIXED, Items
from tablerules.fast.subset import I8, I16, I32, Array, Record

NOBODY = -1  # This stands for a seat, a team or a card that there is not.

# These say who sees a zone or a variable.
EVERYONE, OWNER, OTHERS, NO_ONE, TOP_ONLY = range(5)
# These say what a stage's moves pick. `DONE` ends a choice of several. Of `MIXED` items, those
# from 0 up are cards.
NO_ITEM, VALUE, CARD, FACE, DONE, SET, MIXED = range(7)
# These are the results that a seat can have.
WIN, LOSE, DRAW, BY_SCORE = range(4)
# These are the kinds of decision.
ALONE, SEALED, RACE = range(3)

CHANGES_KEPT = 64

Term = Callable[[Items], int]  # It takes the bound values: `me`, the arguments, the choices.


class ListShape(Record):
    """Says which items of a list are lists. None is the shape of any other value."""

    parts: Items  # These are the items' shapes. The last one stands for all further items.
    is_flat: bool
    is_map: bool


class Slots(Record):
    """Names neighbouring variables or locals that hold lists."""

    first: int
    count: int
    shape: ListShape


class GrowingGrid(Record):
    first: int  # Its places are the zones from this one on, row by row.
    height: int
    width: int
    rows: int  # Its cards may span so many.
    columns: int
    steps: Items  # These lead from a zone to its neighbours.
    is_spanned: bool  # A card may lie on several of its places, as two variables then say.
    cards_on: int  # A zone plus this is the slot of its cards.
    places_of: int  # A token plus this is the slot of its places.


class Zone(Record):
    kind: I32  # This is its entry under `zones`.
    holds: "CardType"
    key: int  # It is NONE if the zone has no key.
    host: I32  # The zone is on this card.
    seat: I8
    team: I8
    seen_by: I8
    ordered: bool
    capacity: I32
    checked: bool  # It may refuse a card.
    single: bool  # It has room for just one.
    on_board: bool
    only: Array[bool]  # This has an item for each kind of card, or is empty.
    row: I32
    column: I32
    grid: GrowingGrid | None


class CardVariable(Record):
    offset: int  # A token plus this is its slot.
    seen_by: int
    shape: ListShape | None


class CardZones(Record):
    offset: int  # A token times `count`, plus this, is its first zone.
    count: int


class CardType(Record):
    back: int  # This is the index of that face, or NO_FACE.
    has_copies: bool
    is_die: bool
    has_edges: bool
    variables: Array[CardVariable]
    zones: Array[CardZones]


class CardKind(Record):
    """Describes cards that are equal in every field."""

    type: CardType
    first_copy: int  # This is its token at the start.
    faces: Items
    looks: Array[I32]  # These point to its records, with no face in play and then with each face.
    first_look: int  # This is their place among those of all kinds.


class Formula(Record):
    """Holds the function of one row of a table."""

    work_out: Callable[[Items], int]  # It takes the arguments.


class Cached(Record):
    """Keeps one result of a function."""

    epoch: int
    key: int
    value: int


class Change(Record):
    """Names the only zones whose cards differ from those of the epoch before."""

    epoch: int
    source: I32
    target: I32


class Instruction(Record):
    run: Callable[[Items], "Instruction | None"]  # It takes the frame, and None pauses the game.
    receives: bool  # It reads `work.result`, which garbage collection would lose.
    latest_round: int  # The engine's loop has last run it in this one.
    procedure: "Procedure"  # It runs in this one's frame.
    decision: "Decision"  # This is set only where a decision goes on here.


class Procedure(Record):
    entry: Instruction
    size: int  # Its frame has so many words.
    lists: Array[Slots]


class Stage(Record):
    """Describes one entry of an action's `with`."""

    action: "Action"
    number: I16  # This is its place among the action's stages.
    picks: I8
    distinct: bool  # No item is listed twice.
    one_place: bool  # Its cards are some of one zone's, in order, or its faces some of one card's.
    zone: Zone | None  # That zone is of this one's kind, if that is plain to see.
    is_in_sight: bool  # The seat that picks can look into it.
    counting_suffices: bool
    orderless: bool
    members: I8  # A set is of VALUE, CARD, FACE or MIXED.
    items: Term
    item_shape: ListShape | None
    items_shape: ListShape
    following: "Stage | None"
    # These are its copies of `take_pick` and `go_on`, where a move needs them. Each takes a draft.
    take: Callable[[int, Items, int], int] | None
    go_on: Callable[[int, Items, int], int] | None
    # A single choice with an `if` has this in its place wherever its one item is NONE.
    left_out: "Stage | None"
    # The rest is for a choice of several.
    fewest: Term | None
    most: Term
    accepts: Term | None
    partner: "Stage"  # The choice's stage and that of the move that ends it point to each other.


class Action(Record):
    index: int  # This is its place among the compiled actions, of which one name may have several.
    number: int  # This is its value in the enum of actions, or NO_ACTION.
    is_refusal: bool  # It is the engine's own `decline`, `done` or `wait`.
    lays_picks: bool  # It openly moves each chosen card, and handles no others.
    given: int  # So many of its bound values are no choices.
    bound_shape: ListShape
    possible: Term | None
    first: Stage
    steps: Procedure | None
    right: Term | None
    plainly_right: Term | None  # This stops at a look at anything that the seat does not see.
    is_handed_secret: bool  # `right` reads an argument that the seat may not know.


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
    lines: Callable[[int], int]  # It takes a seat, and gives pairs of an item and its points.


class Ending(Record):
    holds: Callable[[int], int]  # It takes a seat.
    result: int


class Rules(Record):
    players: int
    teams: int
    lowest_wins: bool
    ranks_teams: bool
    needs_goal: bool
    has_growing_grids: bool
    asks_several: bool  # Some decision is sealed, or a race.
    has_races: bool
    has_secrets: bool  # Without any, a seat knows all but what chance will bring.
    has_stages: bool  # Some stage has a `take`.
    card_count: int
    zones: Array[Zone]
    kinds: Array[CardKind]
    lists: Array[Slots]  # These variables hold lists.
    alone: Array[Items]  # Each seat has a list of just that seat.
    scoring: Array[ScoreRule]
    tie_breaks: Array[ScoreRule]
    endings: Array[Ending]
    changes: Array[Change]  # It goes by the epoch, and is empty if no board needs it.
    flat: ListShape  # Any list that holds no others has this shape.
    instructions: Array[Instruction]
    game: Procedure  # It runs `setup` and `play`, and ends the game.
    fresh: Array[I8]  # This is the state before that.
    heap: int  # The heap starts at this address.
    round_constants: Items  # SHAKE-128 needs these.
    # The table's arrays lie at these addresses.
    cards: int
    known_by: int
    listed: int
    piles: int
    values: int
    drafts: int
    asked: int
    answered: int


rules = Rules(FIXED)
