"""Writes the new results of outdated examples into a variant, and changes nothing else in it."""

import codecs
import re
from dataclasses import dataclass, field

from tablerules.checks.examples import ExampleResult, Examples
from tablerules.checks.outdated_examples import UPDATED
from tablerules.diagnostics.diagnostic import RulesetError, has_errors
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.model.literals import one_line
from tablerules.records.storage import SaveFile
from tablerules.source.data import tree_from_data
from tablerules.source.encodings import encoding_of, normalised
from tablerules.source.files import Files
from tablerules.source.original_text import OriginalText
from tablerules.source.ruleset_source import read_ruleset
from tablerules.source.tree import (
    Mapping,
    Node,
    Scalar,
    is_blank,
    made_up,
    standing_for,
    with_each_changed,
)
from tablerules.source.yaml.tree_builder import parse_yaml
from tablerules.source.yaml.writer import entry_lines, in_flow

Edit = tuple[int, int, str]
_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LONGEST_COMMENT = 70


class CannotUpdate(Exception):
    pass


@dataclass
class _Addition:
    """A value to write under a key, or else further keys."""

    value: Node | None = None
    comment: str = ""
    below: dict[str, "_Addition"] = field(default_factory=dict)

    def under(self, key: str) -> "_Addition":
        return self.below.setdefault(key, _Addition())


class ExampleUpdate:
    """What the file would become. Raises CannotUpdate or OSError."""

    def __init__(self, examples: Examples, outdated: list[ExampleResult]) -> None:
        self._examples, source = examples, examples.source
        self.file = source.own_examples_file()
        self.path = source.files.path_of(self.file)
        self._target = SaveFile(self.path, replace=True)
        data = self.path.read_bytes()
        marked = (name for mark, name in _BY_MARK.items() if data.startswith(mark))
        self._encoding = next(marked, encoding_of(data))
        self.before = data.decode(self._encoding, "replace")
        if normalised(self.before) != self.file.text:
            raise CannotUpdate("it has been changed meanwhile")
        self.renewed: list[str] = []
        self.removed: list[str] = []
        self.left: list[str] = []  # to remove these would lose what the author wrote in them
        self._edits: list[Edit] = []
        root, additions = parse_yaml(self.file, []), _Addition()
        own, new = root, additions
        if self.file is source.tree.span.file:
            key = "add examples" if "add examples" in root else "examples"
            own, new = root[key], additions.under(key)
        names = {one_line(key.text): key.text for key, _ in source.examples()[0].pairs()}
        for result in outdated:
            self._plan(result, own, new, names[result.name])
        self._add(root, additions, None)
        self.after = OriginalText(self.before).edited(self._edits)

    def _plan(self, result: ExampleResult, own: Node, new: _Addition, name: str) -> None:
        if len(result.differences) < len(result.failures):
            self._remove(result, own, new, name)
            return
        example, changed = self._examples.nodes[result.name], {}
        for one in result.differences:
            value, span = tree_from_data(one.actual, "result"), one.written.span
            asked = [key for key, node in example["expect"].pairs() if node is one.written]
            if span.file is self.file:
                self._edits.append((span.start, span.end, in_flow(value)))
            elif asked:
                comment = f"{UPDATED} from {in_flow(one.written)}"
                new.under(name).under("expect").below[asked[0].text] = _Addition(value, comment)
            else:
                changed[one.written] = value
        if changed:  # a list is inherited whole or not at all
            new.under(name).below["moves"] = _Addition(_with(example["moves"], changed), UPDATED)
        self.renewed.append(result.name)

    def _remove(self, result: ExampleResult, own: Node, new: _Addition, name: str) -> None:
        if name in own:
            self.left.append(result.name)
            return
        differing = {one.failure.span for one in result.differences}
        cause = next(one for one in result.failures if one.span not in differing)
        new.below[name] = _Addition(standing_for(cause.span, "remove"), f"# {cause.message}")
        self.removed.append(result.name)

    def _add(self, node: Node, additions: _Addition, owner: Scalar | None) -> None:
        missing = {}
        for key, addition in additions.below.items():
            if isinstance(node, Mapping) and key in node:
                self._add(node[key], addition, node.entries[key][0])
            elif addition.value or addition.below:
                missing[key] = addition
        if not missing:
            return
        if is_blank(node):
            last = owner.span if owner else Span(self.file, 0, len(self.file.text.rstrip()))
            self._add_lines(last, owner.span.column + 1 if owner else 0, missing)
        elif isinstance(node, Mapping) and node.span.text.endswith("}") and _is_in_braces(node):
            pairs = in_flow(_as_node(_Addition(below=missing), node.span))[1:-1]
            opening = self.file.text.index("{", node.span.start) + 1
            self._edits.append((opening, opening, f"{pairs}, " if node.entries else pairs))
        elif isinstance(node, Mapping):
            self._add_lines(node.span, node.head.column - 1, missing)
        else:
            raise CannotUpdate(f"line {node.span.line} has no room for more keys")

    def _add_lines(self, last: Span, indent: int, additions: dict[str, _Addition]) -> None:
        """Adds lines after the last one, and after the comments that go with it."""
        comments = re.compile(rf".*(\n\s*^ {{{indent},}}#.*)*", re.MULTILINE)
        found = comments.match(self.file.text, last.end)
        assert found is not None
        lines = [line for pair in additions.items() for line in _lines(self.file, *pair, indent)]
        gap = "\n" * (0 if not found.end() else 1 if indent else 2)
        self._edits.append((found.end(), found.end(), gap + "\n".join(lines)))

    def write(self, passed: list[str]) -> None:
        """Writes the file, if these examples and the renewed ones pass with it."""
        try:
            data = self.after.encode(self._encoding)
        except UnicodeEncodeError:
            raise CannotUpdate(f"a new result cannot be written in {self._encoding}") from None
        try:
            files = Files({self.path: data})
            examples = Examples(read_ruleset(self._examples.source.reference, files))
            is_sound = not has_errors(examples.diagnostics) and all(
                name in examples.nodes and not examples.run(name).failures
                for name in (*passed, *self.renewed)
            )
        except RulesetError:
            is_sound = False
        if not is_sound:
            raise CannotUpdate("its examples would not pass with these lines, so mend them by hand")
        self._target.write(data)


def _is_in_braces(node: Mapping) -> bool:
    end = node.head.start if node.entries else node.span.end
    return "{" in node.span.file.text[node.span.start : end]


def _with(node: Node, changed: dict[Node, Node]) -> Node:
    return changed.get(node) or with_each_changed(node, lambda child: _with(child, changed))


def _as_node(addition: _Addition, span: Span) -> Node:
    below = {key: _as_node(one, span) for key, one in addition.below.items()}
    return addition.value or made_up(span, below)


def _lines(file: SourceFile, name: str, addition: _Addition, indent: int) -> list[str]:
    nowhere = Span(file, 0, 0)
    key = standing_for(nowhere, name)
    *long_key, head = entry_lines(key, Scalar(nowhere, ""), indent)
    if addition.value is None:
        below = (line for one in addition.below.items() for line in _lines(file, *one, indent + 2))
        return [*long_key, head, *below]
    comment = one_line(addition.comment)
    if len(comment) > _LONGEST_COMMENT:
        comment = comment[: _LONGEST_COMMENT - 3] + "..."
    if comment == UPDATED:  # the moves, which take a line each
        first, *others = entry_lines(key, addition.value, indent)
        return [f"{first}  {comment}", *others]
    return [*long_key, f"{head} {in_flow(addition.value)}  {comment}"]
