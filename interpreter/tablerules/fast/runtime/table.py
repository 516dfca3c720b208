"""Declares a game's state: the frames, the table and its arrays, and the heap, in one run."""

from tablerules.diagnostics.limits import CALL_DEPTH
from tablerules.fast.runtime.base import (
    LIMIT,
    NO_ROOM,
    NOTHING,
    STACK_END,
    TABLE,
    Items,
    stop,
    work,
)
from tablerules.fast.runtime.rules import (
    CHANGES_KEPT,
    Action,
    CardKind,
    Decision,
    Instruction,
    Procedure,
    Stage,
    Zone,
    rules,
)
from tablerules.fast.subset import I8, I16, I32, Array, Record, address_of, inline

# A card lies as its zone has it, the same with a face in play, or turned.
PLAIN, FACED, FACE_UP, FACE_DOWN = range(4)
# A frame starts with these. `me` and the other locals follow.
RETURN, CALLER, PROCEDURE, FIRST_LOCAL = range(4)
UNTIMED = -1


class Card(Record):
    look: I32  # This points to its record: its label, the face in play, then its fields.
    zone: I32
    came_from: I32  # It left this zone in its latest move.
    kind: I16
    facing: I8


class Turns(Record):
    """Describes a `turns` step that is running. It lies in its frame."""

    outer: "Turns | None"
    frame: Items
    depth: int
    turn_end: Instruction | None  # `end turn` goes on here, unless the turn is ending already.
    player: int
    direction: int
    given: int
    extra: int
    skips: Items  # Each seat misses so many turns.


class Group(Record):
    """Holds moves that differ only in the item that they pick."""

    stage: Stage
    bound: Items
    items: Items


class Draft(Record):
    """Holds what a seat may do next, or the whole move with which it waits for the others."""

    count: int  # It has so many moves.
    groups: Array[Group]
    picked: Items  # A choice of several has these so far.
    begun: bool
    is_asked: bool
    action: Action | None
    bound: Items
    time: int


class Table(Record):
    top: int  # The heap ends here.
    collect_at: int
    frame: Items
    depth: int
    turns: Turns | None
    first_turn: int  # A position says that this seat starts, or it is NOBODY.
    over: bool
    laid_in_hand: bool  # A card of some unordered zone may not lie plain.

    decision: Decision | None
    asked: int  # So many seats are asked.
    answered: int
    to_move: int  # This is the first of them that has not answered.
    tie: int
    limit: int

    seed: int
    draws: int
    quick: int  # This is the state of the quick generator, or 0 if chance is the referee's.

    # The rest is what the seats attend to. Sets of seats and of zones have a bit for each.
    shown: int  # This is a fingerprint of the cards.
    shown_to: I32
    picked_unseen_by: I32
    picked_from: int
    blind: I32  # These did not see from where the latest card was moved.
    to_lay: I32  # So many cards were chosen under seal, and are still to be laid down.
    only_laying: bool


table = Table(TABLE)
_ANY_LENGTH = 2**24


@inline
def card_at(token: int) -> Card:
    return Array[Card].at(rules.cards, _ANY_LENGTH)[token]


@inline
def kind_of(token: int) -> CardKind:
    return rules.kinds[card_at(token).kind]


@inline
def zone_of(token: int) -> Zone:
    return rules.zones[card_at(token).zone]


@inline
def record_at(address: int) -> Items:
    return Items.at(address, _ANY_LENGTH)


@inline
def known_by() -> Array[I32]:
    """Has for each card a bit for each seat that remembers it. Only `recall` keeps it up."""
    return Array[I32].at(rules.known_by, rules.card_count)


@inline
def listed_cards() -> Items:
    """Has all tokens in the order of the card list, which a sample changes."""
    return Items.at(rules.listed, rules.card_count)


@inline
def piles() -> Array[Items]:
    """Has each zone's cards, bottom first. The word before them says how many would fit."""
    return Array[Items].at(rules.piles, len(rules.zones))


@inline
def values() -> Items:
    """Has the variables. The first is whether each seat is out."""
    return Items.at(rules.values, _ANY_LENGTH)


@inline
def draft_of(seat: int) -> Draft:
    return Array[Draft].at(rules.drafts, rules.players)[seat]


@inline
def asked() -> Items:
    return Items.at(rules.asked, table.asked)


@inline
def answered() -> Items:
    return Items.at(rules.answered, table.answered)


@inline
def garbage_allowed() -> int:
    """So many bytes stay in cache. Collecting visits each zone, so it must be rare."""
    return 48 * 1024 + 128 * len(rules.zones)


@inline
def note_change(source: int, target: int) -> None:
    """Starts an epoch in which only these zones' cards differ. Without a note, any may."""
    work.epoch += 1
    if rules.changes:
        change = rules.changes[work.epoch % CHANGES_KEPT]
        change.epoch, change.source, change.target = work.epoch, source, target


@inline
def push_frame(procedure: Procedure, following: int) -> Items:
    """Makes a frame, whose arguments are still to be put in."""
    address = address_of(table.frame) - 8 * procedure.size
    if address < STACK_END:
        stop(NO_ROOM)
    frame = Items.at(address, procedure.size)
    frame[RETURN], frame[CALLER], frame[PROCEDURE] = following, table.frame, procedure
    if procedure.lists:
        for slots in procedure.lists:
            frame[slots.first] = NOTHING
    table.frame = frame
    table.depth += 1
    return frame


def push_call(procedure: Procedure, following: int) -> Items:
    """Makes the frame of a call, which unlike that of an action is held to a depth."""
    if table.depth > CALL_DEPTH:
        stop(LIMIT)
    return push_frame(procedure, following)


@inline
def pop_frame(frame: Items) -> Instruction:
    table.frame = Items(frame[CALLER])
    table.depth -= 1
    return Instruction(frame[RETURN])
