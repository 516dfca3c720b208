"""Gathers the keys and values that can stand at the cursor into the list that an editor shows."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from tablerules.editor.completion import cursor as cursors
from tablerules.editor.completion.cursor import Cursor
from tablerules.editor.completion.name_suggestions import FITTING, RARE, USUAL, Kind, Suggestion
from tablerules.editor.completion.value_suggestions import ValueSuggestions
from tablerules.editor.descriptions import of_key
from tablerules.editor.key_paths import ITEM, KeyPath, name_in, node_at, shapes_at
from tablerules.editor.project import Project
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.schema import shapes
from tablerules.source.schema.shapes import AROUND, Shape, shape, takes_steps
from tablerules.source.schema.steps_and_cells import declarations, enum_values
from tablerules.source.tree import VERB, Node, Scalar, bare


def complete(project: Project, path: Path, offset: int) -> list[types.CompletionItem]:
    documents, ruleset = project.documents, project.owners[path]
    text = documents.text(path)
    cursor = cursors.find(text, offset, project.root_of(path))
    if cursor is None:
        return []
    if ruleset not in project.last_readable:
        project.analysis(ruleset)
    last = project.last_readable.get(ruleset)
    found = list(ValueSuggestions(project, path, text, cursor).suggestions())
    if cursor.is_key or cursor.may_be_key:
        found += _keys(cursor, last.source if last else None)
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


def _keys(cursor: Cursor, source: RulesetSource | None) -> Iterator[Suggestion]:
    """Suggests the schema's keys, and names from `source`, the ruleset as last read."""
    path, tree = cursor.path, source.tree if source else None
    there = [name_in(key, path) for key in cursor.siblings]
    forms = [form for form in shapes_at(path, tree) if shapes.allows(form, "object")]
    inherited = _inherited(source, path)
    verb = VERB.match(cursor.before)
    covers = len(cursor.before) - (verb.end() if verb else 0)

    def suggestion(name: str, kind: Kind, rank: int, about: str | None = None) -> Suggestion:
        ending = "" if cursor.has_colon else ": "
        return Suggestion(name, kind, "", about or "", rank, ending, covers)

    typed = cursor.before[len(cursor.before) - covers :]
    whole_words = re.sub(r"\w*$", "", typed)  # an editor filters by the last word alone
    for form in forms:
        for name in _own_keys(form, there, is_inherited=bool(inherited)):
            if name not in there and name.startswith(whole_words):
                rank = FITTING if name in form.get("required", ()) and not inherited else USUAL
                yield suggestion(name, Kind.Property, rank, of_key((*path, name)))
    is_named = any("x-names" in form for form in forms)
    named = [key for one in inherited for key in one.keys] if is_named else []
    for name in (bare(key.text) for key in (*named, *_referred_to(tree, path))):
        if name not in there and not (verb and verb[1] == "add" and is_named):
            yield suggestion(name, Kind.Reference, FITTING)
    if inherited and is_named and not verb:
        for word in ("add", "replace"):
            yield Suggestion(word, Kind.Keyword, rank=RARE, ending=" ", covers=covers)


def _own_keys(form: Shape, there: list[str], *, is_inherited: bool) -> list[str]:
    if form is shape("step"):
        lead = next((name for name in there if name in shapes.leading_keys()), None)
        return list(shapes.step_form(lead)["properties"]) if lead else shapes.leading_keys()
    return [*form.get("properties", ()), *(AROUND if is_inherited and takes_steps(form) else ())]


def _inherited(source: RulesetSource | None, path: KeyPath) -> list[Node]:
    """What each parent has in this place."""
    if source is None or ITEM in path:
        return []
    layers = source.layers[:-1]
    if path == ("examples",) and layers:
        return [source.examples()[0]]
    return [node for layer in layers if (node := node_at(layer.rules, path))]


def _referred_to(tree: Node | None, path: KeyPath) -> list[Scalar]:
    """Where keys are names that are declared elsewhere."""
    if tree is None:
        return []
    match path:
        case ("examples", _, "options" as section) | ("examples", _, "position", section):
            owners = [tree[section]]
        case ("tables", _, "rows", _):
            owners = [declarations(node_at(tree, path[:2]))]
        case ("cards", _, "list", "") | ("cards", _, "change", *_, "set"):
            owners = [node_at(tree, (*path[:2], key)) for key in ("one_per", "fields")]
        case ("cards", _, "faces", _):
            owners = [face for _, face in node_at(tree, path[:3]).pairs()]
        case ("colours" | "icons",):
            values = [one for _, enum in tree["enums"].pairs() for one in enum_values(enum)]
            rows = [row for _, table in tree["tables"].pairs() for row in table["rows"].keys]
            return [*values, *rows]
        case _:
            owners = []
    return [key for owner in owners for key in owner.keys]
