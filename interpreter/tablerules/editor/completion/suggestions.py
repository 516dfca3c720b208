"""One entry in a list of completions."""

from typing import NamedTuple

from lsprotocol import types

Kind = types.CompletionItemKind
FITTING, USUAL, RARE = range(3)


class Suggestion(NamedTuple):
    label: str
    kind: Kind
    detail: str = ""
    about: str = ""  # Markdown
    rank: int = USUAL
    ending: str = ""  # written after the label
    covers: int | None = None  # how much of the typed text it replaces, if not the last word
