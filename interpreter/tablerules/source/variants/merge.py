"""Applies a variant's changes to the tree that it inherits.

The schema guides the merge: it tells a fixed key, which a variant simply sets, from a name, which
must exist unless it comes after `add`. Nodes keep their places, so a later finding points into
the file that holds the mistake.
"""

from tablerules.diagnostics.catalogue import BAD_CHANGE, MISSING_VALUE, PART_EXISTS, UNKNOWN_PART
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import Hint, ReplaceText, did_you_mean, suggest
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import closest
from tablerules.source.bundled import is_bundled
from tablerules.source.schema import shapes
from tablerules.source.schema.messages import part_name, unknown_key, worth_suggesting
from tablerules.source.schema.shapes import AROUND, Shape, shape
from tablerules.source.schema.steps_and_cells import cell_shape, enum_values
from tablerules.source.schema.tree_check import SchemaCheck, is_step
from tablerules.source.tree import (
    VERB,
    Absent,
    Broken,
    Entries,
    Mapping,
    Node,
    Scalar,
    Sequence,
    bare,
    is_blank,
    made_up,
    mapping_of,
    standing_for,
    tail,
    with_each_part,
    with_value,
    without,
)

_ENDINGS = (["end", "turn"], ["end", "game"])  # nothing would run after these
_ROWS = ("list", "from")
_SHOWN_AS = {"label": "title", "rule": "text"}
_ONLY_WORDS = ("ruling", "icon")


class Merge:
    def __init__(self, found: list[Diagnostic], *, needs_add: bool = True) -> None:
        self.found = found
        self.needs_add = needs_add
        self.removed: set[tuple[Span, str]] = set()  # two variants may drop the same part

    def node(self, base: Node, change: Node, wanted: Shape) -> Node:
        """What `base` becomes under a plain key of the variant."""
        if isinstance(change, Broken):
            return base or change
        if wanted.get("x-accumulates"):
            return Sequence(change.span, base.each() + change.each())
        if wanted is shape("enum") and isinstance(base, Sequence) and isinstance(change, Mapping):
            base = _with_texts(base)
        if wanted is shape("enum") and isinstance(base, Mapping) and _can_have_texts(change):
            return _with_texts(change, base)
        if wanted is shape("procedure"):
            wanted = shape("described_steps")
            if isinstance(base, Mapping) and any(key in base for key in shapes.leading_keys()):
                base = Sequence(base.span, [base])
            if isinstance(change, Mapping) and is_step(change, wanted):
                change = Sequence(change.span, [change])
        if not isinstance(change, Mapping):
            short = wanted.get("x-short")
            if not short or not isinstance(base, Mapping):
                return change
            return with_value(without(base, "sentence") if short == "do" else base, short, change)
        if "additionalProperties" not in wanted:
            return change
        if isinstance(base, Broken):
            return base
        if wanted is shape("table"):
            return self._table(base, change)
        if wanted is shape("card") and isinstance(base, Mapping):
            base = _without_replaced_rows(base, change)
        return _InheritedMapping(self, _long_form(base, wanted), wanted).changed_by(change)

    def _table(self, base: Node, change: Mapping) -> Node:
        """The columns go first, since they are the keys that a row may have."""
        if any(key in change for key in ("from", "replace from")) and isinstance(base, Mapping):
            base = without(base, "rows")
        table = _InheritedMapping(self, base, shape("table")).changed_by(without(change, "rows"))
        columns = {bare(name.text): column for name, column in table["columns"].pairs()}
        gone = {bare(name.text) for name in base["columns"].keys} - columns.keys()
        if gone:
            table = with_each_part(table, "rows", lambda _, row: _without_cells(row, gone))
        if "rows" not in change:
            return table
        row = {
            "x-signatures": True,
            "x-defaults": {name: column["default"] for name, column in columns.items()},
            "properties": {name: cell_shape(column) for name, column in columns.items()},
            "additionalProperties": False,
        }
        rows_shape = shape("table")["properties"]["rows"] | {"additionalProperties": row}
        wanted = shape("table") | {"properties": {"rows": rows_shape}}
        only_rows = Mapping(change.span, {"rows": change.entries["rows"]})
        return _InheritedMapping(self, table, wanted).changed_by(only_rows)

    def joined_steps(self, *parts: Node) -> Node:
        """Joins lists of steps. An `else if` must not come to continue another file's `if`."""
        steps: list[Node] = []
        for part in parts:
            items = [] if is_blank(part) else list(part.each())
            if steps and items and isinstance(first := items[0], Mapping) and "else if" in first:
                message = '"else if" cannot come first here: the "if" before it is another part\'s'
                hint = 'write "if", or replace the steps as a whole'
                self.found.append(BAD_CHANGE.at(first.entries["else if"][0].span, message, hint))
                items[0] = Broken(first.span)
            steps += items
        return Sequence(next(part.span for part in parts if part), steps)


class _InheritedMapping:
    """One inherited mapping, while a variant's keys are applied to it."""

    def __init__(self, merge: Merge, base: Node, wanted: Shape) -> None:
        self._merge = merge
        self._base = base
        self._wanted = wanted
        self._fixed: dict[str, Shape] = wanted.get("properties", {})
        # By name, without parameters.
        self._entries: Entries = {self._name(key): (key, value) for key, value in base.pairs()}

    def _name(self, key: Scalar) -> str:
        return bare(key.text) if self._wanted.get("x-signatures") else key.text

    def _report(self, diagnostic: Diagnostic) -> None:
        self._merge.found.append(diagnostic)

    def changed_by(self, change: Mapping) -> Mapping:
        around: Entries = {}
        for written, value in change.pairs():
            verb, key = self._verb(written)
            if self._name(key) not in self._fixed and not self._wanted["additionalProperties"]:
                key = self._fixed_key(key) or key
            if key.text in AROUND and self._takes_steps():
                around[key.text] = (key, value)
            elif inner := shapes.under(self._wanted, self._name(key)):
                self._apply(verb, key, value, inner)
        if around:
            no_steps = standing_for(change.span, "do"), Absent(change.span)
            key, steps = self._entries.get("do", no_steps)
            self._entries["do"] = (key, self._around(steps, Mapping(change.span, around)))
        self._drop_outdated_words(change)
        return mapping_of((self._base or change).span, self._entries.values())

    def _drop_outdated_words(self, change: Mapping) -> None:
        # An inherited sentence would hide new steps, and an inherited look a new label or rule.
        changed = {self._verb(key)[1].text for key in change.keys}
        if self._takes_steps() and changed & {"do", *AROUND} and "sentence" not in changed:
            self._entries.pop("sentence", None)
        if self._wanted is shape("card") and "look" in self._entries and "look" not in changed:
            name, look = self._entries["look"]
            hiding = [part for key, part in _SHOWN_AS.items() if key in changed]
            if isinstance(look, Mapping):
                self._entries["look"] = name, without(look, *hiding)

    def _verb(self, key: Scalar) -> tuple[str, Scalar]:
        verb = VERB.match(key.text)
        if not verb or key.text in self._entries:
            return "", key
        name = tail(key, verb.end())
        # An example's name is a sentence, which may well start with one of the verbs.
        if not self._merge.needs_add and " " in name.text and name.text not in self._entries:
            return "", key
        return verb[1], name

    def _takes_steps(self) -> bool:
        return shapes.takes_steps(self._wanted) and "x-defaults" not in self._wanted

    def _fixed_key(self, key: Scalar) -> Scalar | None:
        """The key that was meant, if one is close."""
        around = AROUND if self._takes_steps() else ()
        if key.text in around:
            return key
        known = [*worth_suggesting(self._fixed, self._merge.found), *around]
        first, _, rest = key.text.partition(" ")
        verb = closest(first, ("add", "replace")) if rest in known else None
        hint = did_you_mean(key.text, f"{verb} {rest}") if verb else suggest(key.text, known)
        self._report(unknown_key(key, part_name(self._wanted), hint))
        meant = None if key.text in AROUND else closest(key.text, known)
        return standing_for(key.span, meant) if meant else None

    def _around(self, steps: Node, change: Node) -> Node:
        for key, value in change.pairs():
            if is_blank(value) or value.word() == "remove":
                message = f'"{key.text}" needs the steps to put {key.text} the inherited ones'
                self._report(BAD_CHANGE.at(key.span, message))
                return steps or Broken(value.span)
        inherited = steps.each()
        if change["after"] and inherited and inherited[-1].word().split() in _ENDINGS:
            parts = Sequence(steps.span, inherited[:-1]), change["after"], inherited[-1]
            return self._merge.joined_steps(change["before"], *parts)
        return self._merge.joined_steps(change["before"], steps, change["after"])

    def _apply(self, verb: str, key: Scalar, value: Node, inner: Shape) -> None:
        name = self._name(key)
        old_key, old = self._entries.get(name, (key, Absent(value.span)))
        removes = not verb and value.word() == "remove"
        if verb == "add":
            self._add(key, value, inner)
        elif not old and removes and (self._base.span, name) in self._merge.removed:
            return
        elif not old and (removes or (name not in self._fixed and self._merge.needs_add)):
            self._unknown(verb, key, removes=removes)
        elif removes and name in self._wanted.get("required", ()):
            self._report(BAD_CHANGE.at(key.span, f'"{name}" is needed, so it cannot go'))
        elif verb == "replace":
            self._entries[name] = (self._new_signature(key, old_key), value)
        elif name != key.text and _parameters(key) != _parameters(old_key):
            message = f'"{name}" is inherited as "{old_key.text}", with other parameters'
            hint = f'write "{name}" to keep them, or "replace {key.text}" to change them'
            self._report(BAD_CHANGE.at(key.span, message, hint))
        elif removes:
            del self._entries[name]
            self._merge.removed.add((self._base.span, name))
        else:
            kept = key if key.text == old_key.text and not isinstance(old, Mapping) else old_key
            self._entries[name] = (kept, self._changed(key, old, value, inner))

    def _changed(self, key: Scalar, old: Node, value: Node, inner: Shape) -> Node:
        name, defaults = self._name(key), self._wanted.get("x-defaults")
        if defaults and inner is shape("steps") and set(value.names) & set(AROUND):
            if set(value.names) <= set(AROUND):
                return self._around(old or defaults[name], value)
        elif is_blank(value) and isinstance(old, Mapping) and not defaults:
            message = f'nothing is written after "{name}"'
            hint = f'indent the changes under it, or write "{name}: remove"'
            self._report(MISSING_VALUE.at(key.span, message, hint))
            return old
        elif not old and name not in self._fixed:
            return value
        return self._merge.node(old, value, inner)

    def _new_signature(self, key: Scalar, old_key: Scalar) -> Scalar:
        name = self._name(key)
        if name == key.text != old_key.text:
            return old_key
        return key if name == key.text or _parameters(key) else standing_for(key.span, name)

    def _add(self, key: Scalar, value: Node, inner: Shape) -> None:
        name = self._name(key)
        default = self._wanted.get("x-defaults", {}).get(name)
        if name not in self._entries or self._gives_way(name):
            if isinstance(default, Sequence):
                value = Sequence(value.span, default.items + value.each())
            self._entries[name] = (key, value)
            return
        old_key, old = self._entries[name]
        if inner is shape("enum") and Mapping in (type(old), type(value)):
            self._entries[name] = (old_key, self._more_values(old, value))
            return
        holds_steps = inner is shape("steps") or inner is shape("procedure")
        takes_list = shapes.allows(shapes.branch(inner, Sequence(value.span, [])), "array")
        if not holds_steps and (takes_list or isinstance(old, Sequence)):
            self._entries[name] = (old_key, Sequence(value.span, old.each() + value.each()))
            return
        if isinstance(old, Broken):
            return
        if holds_steps:
            hint = 'to add steps, write them under "before" or "after"'
        elif "x-names" in inner:
            hint = f'write "{name}:", and "add" before each new name under it'
        else:
            hint = f'write "{name}" to change it, or "replace {name}" to start afresh'
        message = f'"{name}" is there already, at {old_key.span}'
        self._report(PART_EXISTS.at(key.span, message, hint))

    def _more_values(self, old: Node, new: Node) -> Node:
        """Adds to an enum, where either part gives texts."""
        if isinstance(old, Broken):
            return old
        if isinstance(new, Scalar) and not is_blank(new):
            new = Sequence(new.span, [new])
        values = _InheritedMapping(self._merge, _with_texts(old), shape("enum"))
        added = SchemaCheck(self._merge.found).mended(new, shape("enum"))
        for key, text in _pairs_of(added):
            values._add(key, text, shape("text"))
        return mapping_of(old.span, values._entries.values())

    def _gives_way(self, name: str) -> bool:
        # A bundled game may gain such a name, which must not break a variant that adds it.
        only_words = self._wanted.get("x-names") in _ONLY_WORDS
        return only_words and is_bundled(self._entries[name][0].span.file.name)

    def _unknown(self, written_verb: str, key: Scalar, *, removes: bool) -> None:
        name, span = self._name(key), key.span
        noun = "key" if name in self._fixed else self._wanted.get("x-names", "part")
        message = f'there is no {noun} called "{name}" to {"remove" if removes else "change"}'
        word, _, rest = name.partition(" ")
        if verb := rest and closest(word, ("add", "replace")):
            meant = f"{verb} {key.text.partition(' ')[2]}"
            hints: list[str | None] = [did_you_mean(key.text, meant)]
            key = tail(key, len(word) + 1)
        elif word == "remove" and rest:
            hints, removes = [f'write "{rest}: remove"'], True
        else:
            hints = [suggest(name, worth_suggesting(self._entries, self._merge.found))]
            if not removes:
                new = f"add {key.text}"
                edit = ReplaceText(f"{written_verb} {key.text}".lstrip(), new)
                hints.append(Hint(f'to make a new one, write "{new}"', edit))
        self._report(UNKNOWN_PART.at(span, message, *hints))
        # The variant may use the name elsewhere, which is no further mistake.
        if not removes and self._name(key) not in self._entries:
            self._entries[self._name(key)] = (key, Broken(key.span))


def _without_replaced_rows(base: Mapping, change: Mapping) -> Mapping:
    # New rows replace all inherited ones, whether those were listed or came from a file.
    given = [change[key] for name in _ROWS for key in (name, f"replace {name}") if key in change]
    if all(rows.word() == "remove" for rows in given):
        return base
    return without(base, *(name for name in _ROWS if name not in change))


def _pairs_of(enum: Node) -> list[tuple[Scalar, Node]]:
    """Each value of an enum with its text, which may be blank."""
    return [(key, enum[key.text] or Scalar(key.span.ending, "")) for key in enum_values(enum)]


def _with_texts(enum: Node, earlier: Node | None = None) -> Mapping:
    """The enum as keys and values. A value keeps the text that it had in `earlier`."""
    pairs = ((key, (earlier or enum)[key.text] or text) for key, text in _pairs_of(enum))
    return mapping_of(enum.span, pairs)


def _can_have_texts(enum: Node) -> bool:
    """Says whether it is a sound list of values. Any other is left for the checks to report."""
    different = {value.text for value in enum_values(enum) if not is_blank(value)}
    return isinstance(enum, Sequence) and 0 < len(different) == len(enum.items)


def _long_form(base: Node, wanted: Shape) -> Node:
    if isinstance(base, Mapping | Absent) or is_blank(base):
        return base
    keys = ["min", "max"] if wanted is shape("players") else [wanted.get("x-short")]
    return made_up(base.span, {key: base for key in keys if key})


def _parameters(signature: Scalar) -> str:
    return "".join(signature.text.partition("(")[2].rstrip(") ").split())


def _without_cells(row: Node, columns: set[str]) -> Node:
    return without(row, *(name for name in row.names if bare(name) in columns))
