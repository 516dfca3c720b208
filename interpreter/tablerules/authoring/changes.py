"""Shows how two texts of YAML differ: the changed lines, under the keys that hold them."""

from collections.abc import Iterator
from difflib import SequenceMatcher

Path = tuple[str, ...]  # a line, after those that it is indented under


def changed_lines(before: str, after: str) -> Iterator[str]:
    """Each line starts with `-`, `+`, or a space if it only says where the change is."""
    old, new = _paths(before), _paths(after)
    shown: Path = ()
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for sign, paths in (("-", old[a:b]), ("+", new[c:d])) if kind != "equal" else ():
            for path in paths:
                for depth, line in enumerate(path[:-1], 1):
                    if shown[:depth] != path[:depth]:
                        yield f"  {line}"
                yield f"{sign} {path[-1]}"
                shown = path


def _paths(text: str) -> list[Path]:
    paths: list[Path] = []
    path: Path = ()
    for line in filter(str.strip, text.split("\n")):
        path = (*(outer for outer in path if _indent(outer) < _indent(line)), line)
        paths.append(path)
    return paths


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
