"""Checks a tree against the schema, and mends what it reports.

jsonschema finds the places that are at fault. At each, a misspelt key takes the name that was
suggested for it, and anything else that is wrong or missing becomes `Broken`. So later stages can
go on to find the file's other mistakes, and none of them reports this one again.
"""

import json
import re
from bisect import bisect
from collections import defaultdict
from hashlib import sha256
from itertools import count
from typing import Any

from tablerules.diagnostics.catalogue import MISSING_VALUE, SPLIT_AT_COMMA, YAML_SYNTAX
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    did_you_mean,
    suggest,
)
from tablerules.diagnostics.wording import closest
from tablerules.source.schema import messages as messages
from tablerules.source.schema import shapes
from tablerules.source.schema.shapes import Shape, shape
from tablerules.source.tree import (
    VERB,
    Broken,
    Entries,
    Mapping,
    Node,
    Scalar,
    Sequence,
    first_line,
    mapping_of,
    standing_for,
    tail,
)
from tablerules.system import cache

_KEY_LOSING = (SPLIT_AT_COMMA.code, YAML_SYNTAX.code, MISSING_VALUE.code)
_FILES_OF_A_COMMAND = 6  # A process that checks more, such as an editor's, stays off the disk.
_files_checked = count()


class _ErrorTree:
    """Where jsonschema found errors: at a node itself, and below it."""

    def __init__(self) -> None:
        self.here = False
        self.below: defaultdict[str | int, _ErrorTree] = defaultdict(_ErrorTree)


def _name_in_cache(instance: object, wanted: Shape) -> str | None:
    """A file that has passed before spares the import of jsonschema."""
    kind = next((one for one in ("ruleset", "examples") if wanted is shape(one)), None)
    if not kind or next(_files_checked) >= _FILES_OF_A_COMMAND:
        return None
    text = json.dumps(instance, default=lambda _: float("nan"))  # No other value is a float.
    return f"{kind} {sha256(shapes.SCHEMA_FILE.read_bytes() + text.encode()).hexdigest()}"


class SchemaCheck:
    def __init__(self, found: list[Diagnostic]) -> None:
        self._found = found
        self._sound: set[Node] = set()
        self._slips = sorted(
            (slip.file, slip.span.start) for slip in found if slip.code in _KEY_LOSING
        )

    def trust(self, node: Node) -> None:
        """Spares a checked tree's parts another check, when a variant has changed only a few."""
        if isinstance(node, Mapping | Sequence) and node not in self._sound:
            self._sound.add(node)
            for part in node.children:
                self.trust(part)

    def mended(self, node: Node, wanted: Shape, key: Scalar | None = None) -> Node:
        instance: Any = shapes.instance(node, self._sound)
        name = _name_in_cache(instance, wanted)
        if name and cache.fetch(name):
            return node
        faults = _ErrorTree()
        for error in shapes.validator(wanted).iter_errors(instance):
            if error.instance is not shapes.UNCHECKED:
                place = faults
                for step in error.absolute_path:
                    place = place.below[step]
                place.here = True
        if name and not (faults.here or faults.below):
            cache.keep(name, b"sound")
        return self._mend(node, wanted, key, faults)

    def _mend(self, node: Node, outer: Shape, key: Scalar | None, faults: _ErrorTree) -> Node:
        if not faults.here and not faults.below:
            return node
        wanted = shapes.branch(outer, node)
        if isinstance(node, Mapping) and shapes.allows(wanted, "object"):
            return self._mapping(node, outer, wanted, key, faults)
        if isinstance(node, Sequence) and not faults.here:
            items = [
                self._mend(item, wanted["items"], None, faults.below[index])
                for index, item in enumerate(node.items)
            ]
            return Sequence(node.span, items)
        return self._broken(messages.wrong_value(node, wanted, key), node)

    def _broken(self, diagnostic: Diagnostic, node: Node) -> Broken:
        self._found.append(diagnostic)
        return Broken(node.span)

    def _mapping(
        self, node: Mapping, outer: Shape, wanted: Shape, key: Scalar | None, faults: _ErrorTree
    ) -> Node:
        entries = node.entries
        if faults.here:
            if slip := _misspelt_leading_key(node, wanted):
                written, meant = slip
                hint = did_you_mean(written.text, meant)
                self._found.append(messages.unknown_key(written, "a step", hint))
                return self.mended(renamed(node, written, meant), outer, key)
            if is_step(node, wanted):
                lead = next((name for name in entries if name in shapes.leading_keys()), None)
                if lead is None:
                    return self._broken(messages.not_a_step(node), node)
                wanted, key = shapes.step_form(lead), entries[lead][0]
            reported = len(self._found)
            entries = self._with_right_keys(node, wanted, key)
            if wanted is shape("move") and not _has_one_seat(entries):
                if len(self._found) == reported:
                    self._found.append(messages.wrong_value(node, wanted, key))
                return Broken(node.span)
        mended: Entries = {}
        for name, (written, value) in entries.items():
            inner = shapes.under(wanted, name) or shape("data")
            if name in node.entries:
                value = self._mend(value, inner, written, faults.below[name])
            else:
                value = self.mended(value, inner, written)
            mended[name] = (written, value)
        return Mapping(node.span, mended)

    def _with_right_keys(self, node: Mapping, wanted: Shape, owner: Scalar | None) -> Entries:
        entries: Entries = {}
        unused = [name for name in wanted.get("properties", ()) if name not in node.entries]
        place = _place(wanted, owner)
        strangers = []
        for key, value in node.pairs():
            verb = VERB.match(key.text)
            if verb and shapes.under(wanted, key.text[verb.end() :]) and _refuses_verbs(wanted):
                self._found.append(messages.needless_verb(key, verb))
                key = tail(key, verb.end())
            elif not shapes.under(wanted, key.text):
                meant = _meant(key.text, wanted, unused)
                if meant is None:
                    strangers.append(key)
                    continue
                hint = did_you_mean(key.text, meant)
                self._found.append(messages.unknown_key(key, place, hint))
                unused = [name for name in unused if name != meant]
                key = standing_for(key.span, meant)
            entries.setdefault(key.text, (key, value))
        missing = _missing(wanted, entries)
        self._report(node, wanted, owner, strangers, missing)
        for name, *_ in missing:
            entries[name] = (standing_for(node.span, name), Broken(node.span))
        return entries

    def _report(
        self,
        node: Mapping,
        wanted: Shape,
        owner: Scalar | None,
        strangers: list[Scalar],
        missing: list[list[str]],
    ) -> None:
        place = _place(wanted, owner)
        # One unknown key in the place of one that is needed is a single mistake.
        if len(strangers) == len(missing) == 1:
            hint = did_you_mean(strangers[0].text, missing[0][0], "which it needs")
            self._found.append(messages.unknown_key(strangers[0], place, hint))
            return
        for key in strangers:
            known = suggest(key.text, wanted["properties"]) if wanted is not shape("move") else None
            self._found.append(messages.unknown_key(key, place, known))
        if missing and not self._lost_a_key(node):
            at = owner.span if owner else first_line(node)
            self._found.append(messages.missing_keys(at, place, missing, wanted))

    def _lost_a_key(self, node: Mapping) -> bool:
        """Says whether a slip in `{...}`, such as a forgotten colon, has been reported already."""
        span = node.span
        first, last = (bisect(self._slips, (span.file.name, at)) for at in (span.start, span.end))
        return first < last and span.file.text.startswith("{", span.start)


def renamed(node: Mapping, key: Scalar, name: str) -> Mapping:
    pairs = [(standing_for(k.span, name) if k is key else k, value) for k, value in node.pairs()]
    return mapping_of(node.span, pairs)


def is_step(node: Mapping, wanted: Shape) -> bool:
    """Says whether keys and values are meant as a step, where `{text, do}` might stand too."""
    if wanted is not shape("described_steps"):
        return wanted is shape("step")
    long_form = [*wanted["properties"], *shapes.AROUND]
    known = long_form + shapes.leading_keys()
    names = [VERB.sub("", name, count=1) for name in node.entries]
    meant = [name if name in known else closest(name, known) for name in names]
    if any(name in shapes.leading_keys() for name in meant):
        return True
    return bool(names) and not any(name in long_form for name in meant)


def _misspelt_leading_key(node: Mapping, wanted: Shape) -> tuple[Scalar, str] | None:
    """A key that, spelt right, would make the mapping a different kind of step."""
    if wanted is shape("move"):
        leads, others = ["refused", "expect"], ["after_ms", "seat 1"]
    elif is_step(node, wanted):
        leads, others = shapes.leading_keys(), list(shape("step")["properties"])
    else:
        return None
    if any(name in node.entries for name in leads):
        return None
    unused = [name for name in dict.fromkeys(leads + others) if name not in node.entries]
    for key in node.keys:
        # `if ready:` and `while x:` have their colon in the wrong place, not a misspelling.
        if key.text in others or (key.text.partition(" ")[0] in leads and " " in key.text):
            continue
        fitting = [name for name in unused if name not in leads or _fits(node, key, name)]
        if (meant := closest(key.text, fitting)) in leads:
            return key, str(meant)
    return None


def _fits(node: Mapping, key: Scalar, lead: str) -> bool:
    """Says whether the step's other keys suit this leading key.

    That tells `fo` for `for` from `if`.
    """
    form = shape("step")["dependentSchemas"].get(lead)
    if form is None:
        return True
    others = set(node.entries) - {key.text}
    known = others & shape("step")["properties"].keys()
    return known <= set(form["propertyNames"]["enum"]) and bool(others or "required" not in form)


def _place(wanted: Shape, owner: Scalar | None) -> str:
    return f'"{owner.text}"' if owner else messages.part_name(wanted)


def _meant(name: str, wanted: Shape, unused: list[str]) -> str | None:
    if name in shapes.AROUND and wanted is not shape("move"):
        return None
    if wanted is shape("move") and (number := re.search(r"[0-9]{1,3}", name)):
        return f"seat {number[0]}"
    return closest(name, unused)


def _refuses_verbs(wanted: Shape) -> bool:
    return "propertyNames" in wanted or wanted.get("additionalProperties") is False


def _has_one_seat(entries: Entries) -> bool:
    return len(entries.keys() - {"after_ms"}) == 1


def _missing(wanted: Shape, entries: Entries) -> list[list[str]]:
    """Each need that is not met, as the keys of which one would meet it."""
    needs = [[name] for name in wanted.get("required", ())]
    if "anyOf" in wanted:
        needs.append([choice["required"][0] for choice in wanted["anyOf"]])
    return [names for names in needs if not any(name in entries for name in names)]
