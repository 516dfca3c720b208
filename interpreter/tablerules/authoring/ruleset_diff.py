"""Shows how two rulesets differ: the changed lines, under the keys that hold them."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.schema import shapes
from tablerules.source.tree import Mapping, Node
from tablerules.source.yaml.misreadings import indentation
from tablerules.source.yaml.writer import to_yaml

_NestedLine = tuple[str, ...]  # a line, after those that it is indented under


def changed_rules(old: RulesetSource, new: RulesetSource) -> Iterator[str]:
    aligned = _in_order_of(new.tree, old.tree, shapes.shape("ruleset"))
    assert isinstance(aligned, Mapping)
    before, after = (to_yaml(one, examples=False) for one in (replace(old, tree=aligned), new))
    return changed_lines(before, after)


def _in_order_of(model: Node, node: Node, wanted: shapes.Shape) -> Node:
    """Orders the language's own keys as in `model`, since their order means nothing."""
    if not isinstance(node, Mapping) or not isinstance(model, Mapping):
        return node
    wanted, names = shapes.branch(wanted, node), list(node.entries)
    if "properties" in wanted and "x-names" not in wanted:
        shared = iter([name for name in model.entries if name in node])
        names = [next(shared) if name in model else name for name in names]
    entries = {}
    for name in names:
        key, value = node.entries[name]
        inner = shapes.under(wanted, name) or shapes.shape("data")
        entries[name] = key, _in_order_of(model[name], value, inner)
    return Mapping(node.span, entries)


def changed_lines(before: str, after: str) -> Iterator[str]:
    """Yields lines that start with `-`, `+`, or a space if they only say where a change is."""
    old, new = _paths(before), _paths(after)
    shown: _NestedLine = ()
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        for sign, paths in ("-", old[a:b]), ("+", new[c:d]):
            for path in paths:
                for depth, line in enumerate(path[:-1], 1):
                    if shown[:depth] != path[:depth]:
                        yield f"  {line}"
                yield f"{sign} {path[-1]}"
                shown = path


def _paths(text: str) -> list[_NestedLine]:
    paths: list[_NestedLine] = []
    path: _NestedLine = ()
    for line in filter(str.strip, text.split("\n")):
        path = (*(outer for outer in path if indentation(outer) < indentation(line)), line)
        paths.append(path)
    return paths
