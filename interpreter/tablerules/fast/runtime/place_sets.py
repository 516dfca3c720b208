"""Works on sets of a board's places, with a bit for each.

A set is its bits if the board has at most 64 places, and else a list of words. Each function is
written out for its board, so the loops over words cost nothing.
"""

from tablerules.fast.runtime.base import NONE, Items, pay, spare, work
from tablerules.fast.runtime.lists import new_list
from tablerules.fast.runtime.looks import top_look
from tablerules.fast.runtime.rules import CHANGES_KEPT, rules
from tablerules.fast.subset import (
    Array,
    Record,
    bit_count,
    inline,
    leading_zeros,
    rotate_left,
    select,
    shift_left,
    shift_right,
    specialised,
    trailing_zeros,
    unrolled,
    unsigned_less,
    wrapping_add,
)


class Shift(Record):
    """Leads from some places of one word to a neighbour of each, by rotating their bits."""

    word: int
    bits: int
    distance: int


class Shape(Record):
    """Stands for sets that differ only in their lowest place."""

    starts: Items  # These are the words of a set with those places.
    offsets: Items


class Board(Record):
    """Describes all zones of one kind. It keeps the places that pass each test of a top card."""

    first: int
    size: int
    words: int
    shifts: Array[Array[Shift]]  # These lead to all neighbours, by the word in which they lie.
    faces: int  # Its cards have so many.
    first_look: int
    if_empty: int  # This is the look of a place without a card.
    passed_by: Items  # This has for each look a bit for each test that it passes.
    # The rest lies outside the state, and catches up with it when it is read.
    epoch: Items
    # All places have been looked at anew so often. Nothing that is kept outlasts that, so the work
    # of a game or a search, by which budgets go, does not depend on what the engine did before.
    surveys: Items
    passed_at: Items  # This has those bits for each place.
    passing: Items  # These are the words of each test's set.
    versions: Items  # Each test has one, which grows whenever its set changes.


@inline
def _word(board: Board, places: int, number: int) -> int:
    return places if board.words == 1 else Items(places)[number]


@inline
def _new(board: Board) -> int:
    return 0 if board.words == 1 else new_list(board.words)


@inline
def _with_word(board: Board, places: int, number: int, bits: int) -> int:
    """Changes a set that nothing else holds, and returns it."""
    if board.words == 1:
        return bits
    Items(places)[number] = bits
    return places


@inline
def _nothing(board: Board) -> int:
    made = _new(board)
    for number in unrolled(board.words):
        made = _with_word(board, made, number, 0)
    return made


@inline
def _flipped(board: Board, places: int, place: int) -> int:
    bits = _word(board, places, place >> 6) ^ shift_left(1, place & 63)
    return _with_word(board, places, place >> 6, bits)


@inline
def loaded(board: Board, words: Items) -> int:
    made = _new(board)
    for number in unrolled(board.words):
        made = _with_word(board, made, number, words[number])
    return made


@inline
def store(board: Board, places: int, words: Items) -> None:
    for number in unrolled(board.words):
        words[number] = _word(board, places, number)


@inline
def both(board: Board, one: int, other: int) -> int:
    made = _new(board)
    for n in unrolled(board.words):
        made = _with_word(board, made, n, _word(board, one, n) & _word(board, other, n))
    return made


@inline
def either(board: Board, one: int, other: int) -> int:
    made = _new(board)
    for n in unrolled(board.words):
        made = _with_word(board, made, n, _word(board, one, n) | _word(board, other, n))
    return made


@inline
def but_not(board: Board, one: int, other: int) -> int:
    made = _new(board)
    for n in unrolled(board.words):
        made = _with_word(board, made, n, _word(board, one, n) & ~_word(board, other, n))
    return made


@inline
def size(board: Board, places: int) -> int:
    count = 0
    for number in unrolled(board.words):
        count += bit_count(_word(board, places, number))
    return count


@inline
def has_any(board: Board, places: int) -> bool:
    bits = 0
    for number in unrolled(board.words):
        bits |= _word(board, places, number)
    return bits != 0


@inline
def has(board: Board, zone: int, places: int) -> bool:
    place = wrapping_add(zone, -board.first)
    if not unsigned_less(place, board.size):
        return False
    return shift_right(_word(board, places, place >> 6), place & 63) & 1 != 0


@inline
def counted(board: Board, places: int, work_each: int) -> int:
    """Counts what the referee pays for going through the set."""
    spare(size(board, places) * work_each)
    return places


@inline
def without(board: Board, places: int, unwanted: int, length: int) -> int:
    """The referee has the unwanted in a list of that length."""
    spare(size(board, places) * (8 + length) // 8)
    return but_not(board, places, unwanted)


@inline
def only(board: Board, zone: int) -> int:
    made, place = _nothing(board), wrapping_add(zone, -board.first)
    return _flipped(board, made, place) if unsigned_less(place, board.size) else made


@specialised
def set_of(board: Board, zones: Items) -> int:
    """Leaves out what is no place of the board."""
    made = _nothing(board)
    for zone in zones:
        place = wrapping_add(zone, -board.first)
        if unsigned_less(place, board.size):
            bits = _word(board, made, place >> 6) | shift_left(1, place & 63)
            made = _with_word(board, made, place >> 6, bits)
    return made


@specialised
def members(board: Board, places: int) -> Items:
    found, count = new_list(size(board, places)), 0
    pay(len(found))
    for number in unrolled(board.words):
        bits = _word(board, places, number)
        while bits:
            found[count] = board.first + 64 * number + trailing_zeros(bits)
            bits &= wrapping_add(bits, -1)
            count += 1
    return found


@specialised
def members_of_each(board: Board, sets: Items) -> Items:
    found = new_list(len(sets))
    for number, places in enumerate(sets):
        found[number] = members(board, places)
    return found


# ---- Tests of top cards


@inline
def passing(board: Board, test: int) -> int:
    """Returns the places whose top card passes."""
    if board.epoch[0] != work.epoch:
        _catch_up(board)
    return loaded(board, board.passing[test * board.words :])


@inline
def version(board: Board, test: int) -> int:
    if board.epoch[0] != work.epoch:
        _catch_up(board)
    return board.versions[test] + board.surveys[0]


@specialised
def _catch_up(board: Board) -> None:
    """Looks at the zones that have changed, or at all of them if some change was not noted."""
    for epoch in range(board.epoch[0] + 1, work.epoch + 1):
        change = rules.changes[epoch % CHANGES_KEPT]
        if change.epoch != epoch:
            board.surveys[0] += 1
            for place in range(board.size):
                _look_again(board, place)
            break
        if unsigned_less(change.source - board.first, board.size):
            _look_again(board, change.source - board.first)
        if unsigned_less(change.target - board.first, board.size):
            _look_again(board, change.target - board.first)
    board.epoch[0] = work.epoch


@inline
def _look_again(board: Board, place: int) -> None:
    look = top_look(board.first + place, board.faces, board.if_empty)
    passed = board.passed_by[look - board.first_look]
    changed, board.passed_at[place] = passed ^ board.passed_at[place], passed
    while changed:
        test = trailing_zeros(changed)
        board.passing[test * board.words + (place >> 6)] ^= shift_left(1, place & 63)
        board.versions[test] += 1
        changed &= changed - 1


# ---- Searches


@inline
def _lowest(board: Board, places: int) -> int:
    found = 0
    for earlier in unrolled(board.words):
        number = board.words - 1 - earlier
        bits = _word(board, places, number)
        found = select(earlier == 0 or bits != 0, 64 * number + trailing_zeros(bits), found)
    return found


@inline
def _highest(board: Board, places: int) -> int:
    found = 0
    for number in unrolled(board.words):
        bits = _word(board, places, number)
        found = select(number == 0 or bits != 0, 64 * number + 63 - leading_zeros(bits), found)
    return found


@inline
def first(board: Board, places: int, is_descending: bool) -> int:
    place = select(is_descending, _highest(board, places), _lowest(board, places))
    return select(has_any(board, places), board.first + place, NONE)


@inline
def _around(board: Board, places: int, number: int) -> int:
    bits = 0
    for each in unrolled(len(board.shifts[number])):
        shift = board.shifts[number][each]
        bits |= rotate_left(_word(board, places, shift.word) & shift.bits, shift.distance)
    return bits


@specialised
def around(board: Board, places: int) -> int:
    """Returns the places that have a neighbour in the set."""
    made = _new(board)
    for number in unrolled(board.words):
        made = _with_word(board, made, number, _around(board, places, number))
    return made


@inline
def _spread(board: Board, reached: int, within: int) -> int:
    """Adds to a set that nothing else holds all places of another to which they lead."""
    is_growing = True
    while is_growing:
        gained = 0
        for number in unrolled(board.words):
            before = _word(board, reached, number)
            bits = before | _around(board, reached, number) & _word(board, within, number)
            reached, gained = _with_word(board, reached, number, bits), gained | bits ^ before
        is_growing = gained != 0
    return reached


@inline
def regions(board: Board, places: int) -> Items:
    return regions_at(board, places, places)


@specialised
def regions_at(board: Board, wanted: int, places: int) -> Items:
    """Returns the regions of a set in which some of the wanted lie."""
    found, count = new_list(size(board, wanted)), 0
    pay(len(found))
    while has_any(board, wanted):
        start = _flipped(board, _nothing(board), _lowest(board, wanted))
        found[count] = _spread(board, start, places)
        wanted = but_not(board, wanted, found[count])
        count += 1
    return found[:count]


@specialised
def are_connected(board: Board, starts: int, goals: int, via: int) -> bool:
    if not (has_any(board, starts) and has_any(board, goals)):
        return False
    pay(size(board, via))
    passed = _spread(board, both(board, starts, starts), via)
    return has_any(board, both(board, goals, either(board, passed, around(board, passed))))


@specialised
def regions_with(board: Board, places: int, wanted: int) -> int:
    """Returns all places of the set's regions in which some of the wanted lie."""
    pay(board.words)
    return _spread(board, both(board, places, wanted), places)


@inline
def regions_without(board: Board, places: int, unwanted: int) -> int:
    return but_not(board, places, regions_with(board, places, unwanted))


@specialised
def has_room_for(board: Board, places: int, shapes: Array[Shape]) -> bool:
    """Says whether one of the sets that the shapes stand for lies wholly in this one."""
    pay(len(shapes))
    found = 0
    for shape in shapes:
        for number in unrolled(board.words):
            bits = shape.starts[number]
            for offset in shape.offsets:
                bits &= _bits_from(board, places, 64 * number + offset)
            found |= bits
    return found != 0


@inline
def _bits_from(board: Board, places: int, place: int) -> int:
    """Returns 64 bits of a set from this place on. Those beyond its end may be anything."""
    number, last = place >> 6, board.words - 1
    lower = shift_right(_word(board, places, min(number, last)), place & 63)
    if board.words == 1:
        return lower
    return lower | shift_left(
        shift_left(_word(board, places, min(number + 1, last)), 1), ~place & 63
    )


@specialised
def distance(board: Board, starts: int, goals: int, via: int) -> int:
    steps, seen, edge = 0, starts, starts
    while has_any(board, edge):
        if has_any(board, both(board, edge, goals)):
            return steps
        pay(board.words)
        edge = but_not(board, around(board, both(board, edge, via) if steps else edge), seen)
        seen = either(board, seen, edge)
        steps += 1
    return NONE
