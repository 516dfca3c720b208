"""Cuts a story's lines into what a log shows."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tablerules.match.narration.story import StoryLine

_LONGEST_RUN = 5  # lines


def paragraphs(lines: Sequence[StoryLine]) -> list[list[StoryLine]]:
    """Make a paragraph of each run of moves by one seat, with what came of them.

    Moves that were made at the same time share one, and what came of them has its own.
    """
    found: list[list[StoryLine]] = []
    for line in lines:
        if not found or not _goes_on(found[-1], line):
            found.append([])
        found[-1].append(line)
    return found


def _goes_on(paragraph: list[StoryLine], line: StoryLine) -> bool:
    """Say whether the line belongs to it. A note or a race ends it, whoever moves next."""
    if _are_simultaneous(paragraph[-1], line):
        return True
    if len(paragraph) > 1 and _are_simultaneous(*paragraph[-2:]):
        return False
    plain = all(one.kind in ("move", "detail") for one in paragraph)
    is_same_run = paragraph[0].seat == line.seat and len(paragraph) < _LONGEST_RUN
    return line.kind != "move" or (plain and is_same_run)


def _are_simultaneous(one: StoryLine, other: StoryLine) -> bool:
    return one.kind == other.kind == "move" and one.step == other.step and one.seat != other.seat


def since_last_move(lines: Sequence[StoryLine], seats: Collection[int]) -> list[StoryLine]:
    """Return the lines from the paragraph in which one of the seats last moved or reacted."""
    found = paragraphs(lines)
    own = [n for n, one in enumerate(found) if any(line.seat in seats for line in one)]
    return [line for one in found[own[-1] if own else 0 :] for line in one]


def hidden_again(lines: Sequence[StoryLine]) -> list[StoryLine]:
    """Return the lines without the cards that were shown to all for a moment."""
    return [line if line.later is None else replace(line, text=line.later) for line in lines]
