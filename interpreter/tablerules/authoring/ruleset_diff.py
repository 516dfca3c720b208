"""Shows how two rulesets differ: the changed lines, under the keys that hold them."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import pairwise

from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.schema import shapes
from tablerules.source.tree import Mapping, Node
from tablerules.source.yaml.misreadings import indentation
from tablerules.source.yaml.writer import to_yaml

_NestedLine = tuple[str, ...]  # a line, after those that it is indented under
_Run = tuple[int, int, int]  # where shared lines start in the old and the new text, and how many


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
    for (i, j, size), (next_i, next_j, _) in pairwise(_kept_runs(old, new)):
        for sign, paths in ("-", old[i + size : next_i]), ("+", new[j + size : next_j]):
            for path in paths:
                for depth, line in enumerate(path[:-1], 1):
                    if shown[:depth] != path[:depth]:
                        yield f"  {line}"
                yield f"{sign} {path[-1]}"
                shown = path


def _kept_runs(old: list[_NestedLine], new: list[_NestedLine]) -> list[_Run]:
    """Keeps the longest shared runs that do not cross, between an empty one at each end.

    difflib finds the same, but searches the rest of both texts again after each run.
    """
    waiting = sorted((-size, i, j) for i, j, size in _shared_runs(old, new))
    kept = [(0, 0, 0), (len(old), len(new), 0)]
    while waiting:
        rank, i, j = heappop(waiting)
        # No kept run is shorter than this one, so what they leave of it lies in one gap.
        gap = bisect(kept, i, key=lambda run: run[0])
        (last_i, last_j, last_size), (next_i, next_j, _) = kept[gap - 1 : gap + 1]
        skipped = max(0, last_i + last_size - i, last_j + last_size - j)
        size = min(-rank, next_i - i, next_j - j) - skipped
        if size == -rank:
            kept.insert(gap, (i, j, size))
        elif size > 0:
            heappush(waiting, (-size, i + skipped, j + skipped))
    return kept


def _shared_runs(old: list[_NestedLine], new: list[_NestedLine]) -> Iterator[_Run]:
    places: dict[_NestedLine, list[int]] = {}
    for j, line in enumerate(new):
        places.setdefault(line, []).append(j)
    for i, line in enumerate(old):
        for j in places.get(line, ()):
            if not (i and j and old[i - 1] == new[j - 1]):
                size, room = 1, min(len(old) - i, len(new) - j)
                while size < room and old[i + size] == new[j + size]:
                    size += 1
                yield i, j, size


def _paths(text: str) -> list[_NestedLine]:
    paths: list[_NestedLine] = []
    path: _NestedLine = ()
    for line in filter(str.strip, text.split("\n")):
        path = (*(outer for outer in path if indentation(outer) < indentation(line)), line)
        paths.append(path)
    return paths
