"""Gathers the suggestions for a place into the list that an editor shows."""

import re
from pathlib import Path

from lsprotocol import types

from tablerules.editor.completion import cursor as cursors
from tablerules.editor.completion.keys import keys
from tablerules.editor.completion.suggestions import Suggestion
from tablerules.editor.completion.values import Values
from tablerules.editor.project import Project


def complete(project: Project, path: Path, offset: int) -> list[types.CompletionItem]:
    documents, ruleset = project.documents, project.owners[path]
    text = documents.text(path)
    cursor = cursors.find(text, offset, project.root_of(path))
    if cursor is None:
        return []
    if ruleset not in project.last_readable:
        project.analysis(ruleset)
    last = project.last_readable.get(ruleset)
    found = list(Values(project, path, text, cursor).suggestions())
    if cursor.is_key or cursor.may_be_key:
        found += keys(cursor, last.source if last else None)
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    word = re.search(r"\w*$", line)
    unique: dict[tuple[str, str], Suggestion] = {}
    for one in sorted(found, key=lambda one: one.rank):
        unique.setdefault((one.label, one.ending), one)
    ranges: dict[int, types.Range] = {}
    items = []
    for place, one in enumerate(unique.values()):
        covers = min(len(line), len(word[0]) if word and one.covers is None else one.covers or 0)
        if covers not in ranges:
            ranges[covers] = documents.between(documents.original(path), offset - covers, offset)
        about = types.MarkupContent(types.MarkupKind.Markdown, one.about) if one.about else None
        item = types.CompletionItem(
            one.label,
            kind=one.kind,
            detail=one.detail or None,
            documentation=about,
            sort_text=f"{place:05}",
            text_edit=types.TextEdit(ranges[covers], one.label + one.ending),
        )
        items.append(item)
    return items
