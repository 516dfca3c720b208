"""Hints that say just what to write, and carry that as an edit for an editor's quick fix."""

from collections.abc import Callable, Iterable
from typing import Self

from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.wording import closest, joined

_LISTED = 12


@frozen
class Replace:
    """Writes `new` in place of all that is marked."""

    new: str
    only_for: str | None = None  # The edit may fit only where just this is marked.


@frozen
class ReplaceText:
    """Writes `new` in place of `old`, if that starts at the mark or reaches up to it."""

    old: str
    new: str


@frozen
class Respell:
    """Writes `new` in place of the marked word `old`, so that `drwa(n)` keeps its `(n)`.

    The file may have it in another letter case, or with `_` for a space.
    """

    old: str
    new: str


@frozen
class Wrap:
    """Keeps what is marked, and writes something on either side."""

    before: str
    after: str = ""


@frozen
class WriteOperator:
    """Writes a word, with spaces around it, in place of a sign such as `&&`."""

    word: str


@frozen
class StraightenQuotes:
    """Straightens the marked curly quote, and the next on its line, which closes it."""


Edit = Replace | ReplaceText | Respell | Wrap | WriteOperator | StraightenQuotes


class Hint(str):
    """A hint's text, with the edits that it offers to choose from."""

    edits: tuple[Edit, ...]

    def __new__(cls, text: str, *edits: Edit) -> Self:
        hint = super().__new__(cls, text)
        hint.edits = edits
        return hint


def edits_of(hints: Iterable[str]) -> list[Edit]:
    return [edit for hint in hints if isinstance(hint, Hint) for edit in hint.edits]


def did_you_mean(written: str, meant: str, remark: str = "") -> Hint:
    remark = f", {remark}" if remark else ""
    return Hint(f'did you mean "{meant}"{remark}?', Respell(written, meant))


def suggest(word: str, known: Iterable[str], spelt: Callable[[str], str] = str) -> Hint | None:
    """Makes a hint that names the closest known word, or all of them if they are few.

    `spelt` says how a word must be written in this place.
    """
    choices = list(dict.fromkeys(known))
    if match := closest(word, choices):
        return did_you_mean(word, spelt(match))
    if 0 < len(choices) <= _LISTED:
        choices = [*map(spelt, choices)]
        are_phrases = any("," in one or " or " in one for one in choices)
        shown = (f'"{one}"' if are_phrases else one for one in choices)
        edits = (Respell(word, one) for one in choices)
        return Hint(f"you can write {joined(shown, 'or')}", *edits)
    return None
