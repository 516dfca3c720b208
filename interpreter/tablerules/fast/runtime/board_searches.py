"""Holds the twins of the searches in `language/board_searches.py`.

`near` has the neighbours of each value that a place can have.
"""

from tablerules.fast.runtime.base import FAULT, NONE, Items, pay, stop
from tablerules.fast.runtime.lists import (
    copy_items,
    grouped,
    new_list,
    release,
    zeros,
)
from tablerules.fast.runtime.table import table
from tablerules.fast.subset import inline, unsigned_less

_START, _GOAL, _PASSABLE, _SEEN = 1, 2, 4, 8


def _mark(marks: Items, places: Items, mark: int) -> None:
    for place in places:
        if not unsigned_less(place, len(marks)):
            stop(FAULT)
        marks[place] |= mark


def by_places(near: Items, starts: Items, goals: Items, via: Items) -> int:
    top = table.top
    marks, queue = zeros(len(near)), new_list(len(starts) + len(near))
    _mark(marks, starts, _SEEN | _PASSABLE)
    _mark(marks, goals, _GOAL)
    _mark(marks, via, _PASSABLE)
    copy_items(queue, starts)
    steps, begin, end = 0, 0, len(starts)
    release(top)  # Nothing is made from here on.
    while begin < end:
        edge, begin = queue[begin:end], end
        for place in edge:
            if marks[place] & _GOAL:
                return steps
            if marks[place] & _PASSABLE:
                for other in Items(near[place]):
                    if not marks[other] & _SEEN:
                        marks[other] |= _SEEN
                        queue[end] = other
                        end += 1
        steps += 1
    return NONE


def by_links(starts: Items, goals: Items, links: Items) -> int:
    """Chains the links of each place. A link's two ends are numbered side by side, from 2."""
    top, count = table.top, max(_highest(starts), _highest(goals)) + 1
    for link in links:
        count = max(count, _highest(Items(link)) + 1)
    marks, latest, earlier = zeros(count), zeros(count), new_list(2 * len(links) + 2)
    queue = new_list(len(starts) + count + 1)
    pay(count // 16)
    for number, link in enumerate(links):
        for side, place in enumerate(Items(link)):
            if place < 0:
                stop(FAULT)
            earlier[2 * number + side + 2], latest[place] = latest[place], 2 * number + side + 2
    _mark(marks, starts, _SEEN)
    _mark(marks, goals, _GOAL)
    copy_items(queue, starts)
    steps, begin, end = 0, 0, len(starts)
    release(top)  # Nothing is made from here on.
    while begin < end:
        edge, begin = queue[begin:end], end
        for place in edge:
            if marks[place] & _GOAL:
                return steps
            at = latest[place]
            while at:
                other = queue[end] = Items(links[at // 2 - 1])[1 - at % 2]
                end += not marks[other] & _SEEN
                marks[other] |= _SEEN
                at = earlier[at]
        steps += 1
    return NONE


@inline
def _highest(places: Items) -> int:
    found = 0
    for place in places:
        found = max(found, place)
    return found


def regions(near: Items, listed: Items) -> Items:
    """Returns the regions, which like the places of each come in the order of the list."""
    marks, places, count = zeros(len(near)), new_list(len(listed)), 0
    _mark(marks, listed, _PASSABLE)
    for place in listed:
        places[count] = place
        count += not marks[place] & _START
        marks[place] |= _START
    region_of, firsts, waiting = new_list(len(near)), new_list(count), new_list(count)
    for number, start in enumerate(places[:count]):
        waiting[0], left = start, int(not marks[start] & _SEEN)
        marks[start] |= _SEEN
        while left:
            left -= 1
            place = waiting[left]
            region_of[place] = number
            for other in Items(near[place]):
                if marks[other] & (_PASSABLE | _SEEN) == _PASSABLE:
                    marks[other] |= _SEEN
                    waiting[left] = other
                    left += 1
        firsts[number] = region_of[start]
    return grouped(places[:count], firsts)
