"""Says what people know by now that they did not know at the decision to which an undo leads."""

from collections.abc import Sequence
from itertools import islice

from tablerules.game.internals import present_table, record_of, with_table
from tablerules.game.new_information import revealed
from tablerules.records.recording import Recording
from tablerules.records.timeline import played_on

# What was seen before so many decisions counts as forgotten. That can only add a warning.
_DECISIONS_RECALLED = 100


def undo_warning(recording: Recording, count: int, people: Sequence[int]) -> str | None:
    """Return what to say before going back to so many steps, or None if nothing is new."""
    steps, real = recording.steps, recording.state_after(count)
    ends = (n + 1 for n, step in recording.backwards() if step.closes and n < count)
    earlier = real
    if first := next(islice(ends, _DECISIONS_RECALLED, None), 0):
        begun = with_table(real, present_table(recording.state_after(first)))
        earlier = played_on(begun, steps[first:count])
    for person in dict.fromkeys(people):
        record_of(earlier, person)  # The clone then goes on from this record.
        if what := revealed(earlier, played_on(earlier.clone(), steps[count:]), person, real):
            return f"Since that decision, {what}. Undo deals nothing anew, so you know more now."
    return None
