"""An entry of `from`, which is a file's name or `{file: name, ...}`."""

import re

from tablerules.diagnostics.wording import quoted
from tablerules.source.tree import Mapping, Node


def file_name(entry: Node) -> Node:
    return entry["file"] if isinstance(entry, Mapping) else entry


def entry_with(entry: Node, settings: str) -> str:
    """Writes the entry with further settings, so that it can be pasted from a hint."""
    name = file_name(entry).word()
    if re.search(r"[^\w ./-]", name):
        name = quoted(name)
    others = ", ..." if any(key.text not in ("file", "columns") for key in entry.keys) else ""
    return f"from: {{file: {name}{others}, {settings}}}"
