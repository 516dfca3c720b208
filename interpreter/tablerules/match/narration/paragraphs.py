"""Defines a story's lines, and cuts them into what a log shows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

LineKind = Literal["move", "reaction", "note", "detail"]
_LONGEST_RUN = 5  # lines


@dataclass(frozen=True, slots=True)
class StoryLine:
    """One sentence of the log. A move opens a paragraph, and a note is what the rules say."""

    kind: LineKind
    text: str
    seat: int | None = None  # who moved or reacted
    event: int = 0  # how many of the viewer's events came before it
    # How many steps of the recording had been made. It counts others' secret stages: never show it.
    step: int = field(default=0, compare=False, repr=False)
    later: str | None = None  # without the cards that were shown to all for a moment
    above: int = field(default=0, compare=False, repr=False)  # lines of its paragraph before it


def add_line(lines: list[StoryLine], line: StoryLine) -> None:
    """Add a line that knows its paragraph, so that none has to be looked for from the start."""
    paragraph = lines[-1 - lines[-1].above :] if lines else []
    goes_on = paragraph and _goes_on(paragraph, line)
    lines.append(replace(line, above=len(paragraph)) if goes_on else line)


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
    plain = (one.kind in ("move", "detail") for one in paragraph)
    is_same_run = paragraph[0].seat == line.seat and len(paragraph) < _LONGEST_RUN
    return line.kind != "move" or (is_same_run and all(plain))


def _are_simultaneous(one: StoryLine, other: StoryLine) -> bool:
    return one.kind == other.kind == "move" and one.step == other.step and one.seat != other.seat


def since_last_move(
    lines: Sequence[StoryLine], seats: Collection[int], most: int | None = None
) -> list[StoryLine]:
    """Return the lines from the paragraph in which one of the seats last moved or reacted.

    With `most`, they begin no earlier than the paragraph that holds so many lines from the end.
    """
    first = max(0, len(lines) - (most or len(lines)))
    own = (place for place in reversed(range(first, len(lines))) if lines[place].seat in seats)
    first = next(own, first)
    return [*lines[first - lines[first].above :]] if lines else []


def hidden_again(lines: Sequence[StoryLine]) -> list[StoryLine]:
    """Return the lines without the cards that were shown to all for a moment."""
    return [line if line.later is None else replace(line, text=line.later) for line in lines]
